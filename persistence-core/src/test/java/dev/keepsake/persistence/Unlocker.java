package dev.keepsake.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.spi.StoredProfile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.postgresql.ds.PGSimpleDataSource;

/** A process that unlocks one thing after another, and prints each number once it is durable. */
public final class Unlocker {
  private Unlocker() {}

  /**
   * Takes a folder or a JDBC URL, a prefix for the keys, the last number, and a folder for litter.
   */
  public static void main(String[] arguments) throws IOException {
    // A killed process leaves the unpacked zstd library behind.
    System.setProperty("ZstdTempFolder", arguments[3]);
    StoredProfile profile = new StoredProfile(store(arguments[0]), SaveLimits.DEFAULT);
    for (int n = 1; n <= Integer.parseInt(arguments[2]); n++) {
      Unlocks.write(profile, arguments[1], n);
      System.out.println(n);
      if (n == 1) {
        System.in.read(); // Until the test closes it, so that processes overlap.
      }
    }
  }

  private static SaveStore store(String place) {
    if (!place.startsWith("jdbc:")) {
      return SaveStore.folder(Path.of(place));
    }
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(place);
    return SaveStore.postgres(source, "unlocker");
  }

  /** Has two processes write at once, and then kills others at random moments. */
  public static void assertNothingIsLost(String place, Path scratch, int kills) throws Exception {
    List<String> acknowledged = new ArrayList<>();
    List<Process> both =
        List.of(
            ChildJvm.start(Unlocker.class, place, "red", 20, scratch),
            ChildJvm.start(Unlocker.class, place, "blue", 20, scratch));
    for (Process process : both) {
      assertThat(process.inputReader().readLine()).isEqualTo("1");
    }
    for (Process process : both) {
      process.getOutputStream().close();
    }
    for (Process process : both) {
      assertThat(process.waitFor()).isZero();
    }
    acknowledged.addAll(List.of(Unlocks.upTo("red", 20)));
    acknowledged.addAll(List.of(Unlocks.upTo("blue", 20)));
    assertThat(Unlocks.in(store(place))).containsExactlyInAnyOrderElementsOf(acknowledged);

    Random random = new Random(1);
    for (int kill = 0; kill < kills; kill++) {
      String prefix = "kill " + kill + ": ";
      Process process = ChildJvm.start(Unlocker.class, place, prefix, 10_000, scratch);
      process.getOutputStream().close();
      try (BufferedReader output = process.inputReader()) {
        acknowledged.add(prefix + output.readLine());
        LockSupport.parkNanos(random.nextInt(60_000_000));
        process.toHandle().destroyForcibly();
        process.waitFor();
        output.lines().forEach(number -> acknowledged.add(prefix + number));
      }
      assertThat(Unlocks.in(store(place))).containsAll(acknowledged);
    }
  }
}
