package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;

/** Runs each script of {@code small-heap} in a JVM of its own, whose heap it can fill and weigh. */
final class SmallHeapTest {
  private static final Path SCRIPTS = Path.of("src/test/resources/small-heap");
  private static final int PIECE = 16 << 10;
  private static final List<byte[]> BALLAST = new ArrayList<>(1 << 14);

  @TempDir Path saves;

  @ParameterizedTest
  @ValueSource(strings = {"background", "reload", "blocking", "weight", "long-string"})
  void holds(String script) throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                script,
                saves.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
  }

  public static void main(String[] args) {
    try (Keepsake game =
        Keepsake.builder()
            .scripts(SCRIPTS.resolve(args[0] + ".lua"))
            .saves(Path.of(args[1]))
            .notices(unused -> {})
            .build()) {
      game.globals().set("FillHeap", Lua.procedure("FillHeap", spare -> fill(spare.checkint(1))));
      game.globals().set("FreeHeap", Lua.procedure("FreeHeap", unused -> BALLAST.clear()));
      game.globals().set("UsedHeap", Lua.function("UsedHeap", unused -> LuaValue.valueOf(used())));
      game.run("Test()");
    }
  }

  private static void fill(int spareKilobytes) {
    try {
      while (true) {
        BALLAST.add(new byte[PIECE]);
      }
    } catch (OutOfMemoryError full) {
      for (int i = 0; i < spareKilobytes / (PIECE >> 10); i++) {
        BALLAST.remove(BALLAST.size() - 1);
      }
    }
  }

  private static double used() {
    System.gc();
    return (double) (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
  }
}
