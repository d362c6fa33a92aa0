package dev.keepsake.garage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keepsake.Keepsake;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Writer;
import dev.keepsake.values.net.TcpChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class GarageTest {
  private static final String SECRET = "a test's secret";

  @TempDir Path folder;

  private static void driveUntil(Drive drive, BooleanSupplier done) {
    for (int frame = 0; !done.getAsBoolean(); frame++) {
      assertThat(frame).as("frames").isLessThan(3_600);
      drive.frame(Main.FRAME);
    }
  }

  private static double number(Entity entity, String name) {
    return entity.numberHandle(name).orElse(0);
  }

  @Test
  void theWheelsPublishForcesThatCarryAndTurnTheCar() {
    try (Keepsake game = Main.open(folder)) {
      Drive drive = new Drive(game);
      driveUntil(drive, () -> number(drive.car, "vehicle.heading") > 2.8);
      double before = number(drive.car, "vehicle.heading");
      drive.frame(Main.FRAME);
      double yawRate = (number(drive.car, "vehicle.heading") - before) / Main.FRAME;
      List<Entity> wheels =
          game.values().entities().stream().filter(e -> e.parent() == drive.car).toList();
      assertThat(wheels).hasSize(4);
      for (Entity wheel : wheels) {
        assertThat(wheel.describe().values()).allMatch(value -> value.writer() == Writer.ENGINE);
        assertThat(wheel.list().keySet())
            .map(name -> name.replaceFirst("^wheel\\.", ""))
            .containsExactlyInAnyOrder(
                "compression",
                "angularVelocity",
                "skid",
                "slipRatio",
                "slipAngle",
                "roadSpeed",
                "load",
                "forwardForce",
                "sideForce",
                "grounded");
      }
      assertThat(wheels.stream().mapToDouble(wheel -> number(wheel, "wheel.load")).sum())
          .isCloseTo(Vehicle.MASS * Vehicle.GRAVITY, withinPercentage(1));
      assertThat(wheels.stream().mapToDouble(wheel -> number(wheel, "wheel.sideForce")).sum())
          .isCloseTo(
              Vehicle.MASS * number(drive.car, "vehicle.speed") * yawRate, withinPercentage(5));
      assertThat(number(wheels.get(1), "wheel.compression"))
          .as("the outer wheel")
          .isGreaterThan(number(wheels.get(0), "wheel.compression"));
    }
  }

  @Test
  void theLampLightsUnderBrakingAndOnlyTheLapsAreSaved() {
    try (Keepsake game = Main.open(folder)) {
      Drive drive = new Drive(game);
      driveUntil(drive, () -> Objects.equals(drive.car.get("brake"), true));
      assertThat(Display.of(game, drive.car))
          .matches(
              "lamp 3.2 \\| pitch [34]\\.\\d+ \\| lap 1 \\|  5\\d km/h \\| 3\\d+ rpm \\| BRAKE");
      driveUntil(drive, () -> drive.laps() == 2);
      drive.save();
    }
    try (Keepsake game = Main.open(folder)) {
      Drive drive = new Drive(game);
      assertThat(Display.of(game, drive.car)).isEqualTo("lamp 0.2 | pitch 1.00 | lap 3 |  | ");
    }
  }

  @Test
  void aSecondProcessShowsWhatTheDriverSees() throws Exception {
    Process follower = null;
    Path output = folder.resolve("follower.txt");
    try (Keepsake game = Main.open(folder)) {
      try (TcpChannel channel = TcpChannel.listen(0, SECRET)) {
        game.values().replicate(channel);
        ProcessBuilder command =
            new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "follow",
                Integer.toString(channel.address().getPort()));
        command.environment().put("GARAGE_SECRET", SECRET);
        follower = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
        Drive drive = new Drive(game);
        driveUntil(drive, () -> drive.laps() == 1 && Objects.equals(drive.car.get("brake"), true));
        String seen = Display.of(game, drive.car);
        while (follower.isAlive() && !Files.readString(output).contains(seen)) {
          game.endFrame(Main.FRAME);
          Thread.sleep(10);
        }
        assertThat(Files.readAllLines(output)).contains(seen);
      }
      assertThat(follower.waitFor()).isZero();
    } finally {
      if (follower != null) {
        follower.destroyForcibly();
      }
    }
  }
}
