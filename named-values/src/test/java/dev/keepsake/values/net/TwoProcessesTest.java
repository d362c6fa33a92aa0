package dev.keepsake.values.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.values.Engine;
import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Writer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TwoProcessesTest {
  @Test
  @Timeout(60)
  void aSecondProcessFollowsAndTakesOver() throws Exception {
    NamedValues values = new NamedValues();
    Entity car = values.builtIn().spawnSynced("car");
    values.builtIn().takeOwnership(car);
    car.declare("rpm", null, 800, 20.0, Writer.ENGINE);
    car.set("private", 1, Writer.ENGINE);
    Process follower = null;
    try {
      try (TcpChannel channel = TcpChannel.listen(0, "a test's secret")) {
        values.replicate(channel);
        follower =
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-cp",
                    System.getProperty("java.class.path"),
                    Follower.class.getName(),
                    Integer.toString(channel.address().getPort()),
                    "a test's secret")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        while (car.get("id") == null && follower.isAlive()) {
          if (values.stats().replication().sent() > 0) {
            car.set("rpm", Math.min(3200, (Double) car.get("rpm") + 100), Writer.ENGINE);
          }
          values.engine().endFrame(1 / 60.0);
          Thread.sleep(2);
        }
      }
      assertThat(car.get("seen")).isEqualTo("{rpm=3200.0} by remote");
      assertThat(car.owner()).isEqualTo(new Engine.Owner.Peer(1));
      assertThat(Math.abs((Double) car.get("id") - car.id())).isGreaterThan(1000);
      assertThat(follower.waitFor()).isZero();
    } finally {
      if (follower != null) {
        follower.destroyForcibly();
      }
    }
  }
}
