package dev.keepsake.values.net;

import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Writer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;

/** The second process of {@link TwoProcessesTest}: it follows a car, then takes it over. */
final class Follower {
  private Follower() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    NamedValues values = new NamedValues();
    var host = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
    try (TcpChannel channel = TcpChannel.connect(host, args[1])) {
      values.replicate(channel);
      do {
        values.engine().endFrame(1 / 60.0);
        values.find("car").ifPresent(car -> answer(values, car));
        Thread.sleep(2);
      } while (values.stats().replication().peers() > 0);
    }
  }

  private static void answer(NamedValues values, Entity car) {
    if (Objects.equals(car.get("rpm"), 3200.0) && car.get("seen") == null) {
      String seen = car.list() + " by " + car.describe().get("rpm").writer();
      values.builtIn().takeOwnership(car);
      car.declare("seen", null, seen, 60.0, Writer.SCRIPT);
      car.declare("id", null, values.builtIn().spawn("own", null).id(), 60.0, Writer.SCRIPT);
    }
  }
}
