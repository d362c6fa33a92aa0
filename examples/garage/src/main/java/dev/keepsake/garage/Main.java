package dev.keepsake.garage;

import dev.keepsake.Keepsake;
import dev.keepsake.values.Entity;
import dev.keepsake.values.net.TcpChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Drives the car, or follows one that another process drives. */
public final class Main {
  static final double FRAME = 1 / 60.0;

  private static final int FRAMES_PER_LINE = 30;
  private static final int LAPS = 2;

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    String secret = System.getenv("GARAGE_SECRET");
    if (secret == null || !String.join(" ", args).matches("(drive|follow) \\d{1,5}")) {
      System.err.println("Set GARAGE_SECRET, and run: garage drive PORT, or garage follow PORT");
      System.exit(2);
      return;
    }
    int port = Integer.parseInt(args[1]);
    try (Keepsake game = open(Path.of("saves"))) {
      if (args[0].equals("drive")) {
        drive(game, port, secret);
      } else {
        follow(game, port, secret);
      }
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("Cannot use port " + port + ": " + e.getMessage());
      System.exit(1);
    }
  }

  static Keepsake open(Path saves) {
    return Keepsake.builder().scriptsFromClasspath("garage").saves(saves).build();
  }

  private static void drive(Keepsake game, int port, String secret)
      throws IOException, InterruptedException {
    try (TcpChannel channel = TcpChannel.listen(port, secret)) {
      game.values().replicate(channel);
      Drive drive = new Drive(game);
      for (int frame = 0, goal = drive.laps() + LAPS; drive.laps() < goal; frame++) {
        drive.frame(FRAME);
        show(game, drive.car, frame);
      }
      drive.save();
    }
  }

  /** Runs no vehicle system. The car and its values arrive, and the bindings do the rest. */
  private static void follow(Keepsake game, int port, String secret)
      throws IOException, InterruptedException {
    var host = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    try (TcpChannel channel = TcpChannel.connect(host, secret)) {
      game.values().replicate(channel);
      Entity car = null;
      int frame = 0;
      do {
        game.endFrame(FRAME);
        if (car == null) {
          car = game.values().find("car").orElse(null);
          if (car != null) {
            game.globals().get("Dress").call(game.toLua(car));
          }
        }
        show(game, car, frame++);
      } while (game.values().stats().replication().peers() > 0);
    }
  }

  private static void show(Keepsake game, @Nullable Entity car, int frame)
      throws InterruptedException {
    if (car != null && frame % FRAMES_PER_LINE == 0) {
      System.out.println(Display.of(game, car));
    }
    Thread.sleep((long) (1000 * FRAME));
  }
}
