package dev.keepsake.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.luaj.vm2.Varargs;

/** Runs test scripts, after the prelude, here and in the reference Lua. */
final class Scripts {
  static final Path RESOURCES = Path.of("src/test/resources");
  private static final Path PRELUDE = RESOURCES.resolve("prelude.lua").toAbsolutePath();

  private Scripts() {}

  static Stream<Path> in(String folder) throws IOException {
    try (Stream<Path> files = Files.list(RESOURCES.resolve(folder))) {
      return files.sorted().toList().stream();
    }
  }

  /** Returns the lines that the script prints. */
  static List<String> run(Path script) throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Vm vm = Vm.create();
    vm.globals().STDOUT = new PrintStream(printed, true, UTF_8);
    vm.load(Files.readAllBytes(PRELUDE), PRELUDE.toString()).call();
    vm.load(Files.readAllBytes(script), script.getFileName().toString()).call();
    return printed.toString(ISO_8859_1).lines().toList();
  }

  static List<String> runInReference(Path script) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
            "lua5.2", "-e", "dofile [[" + PRELUDE + "]]", script.getFileName().toString());
    Process lua;
    try {
      lua = command.directory(script.getParent().toFile()).redirectErrorStream(true).start();
    } catch (IOException e) {
      org.junit.jupiter.api.Assumptions.assumeTrue(
          System.getenv("CI") != null, "lua5.2 is not installed");
      throw e;
    }
    String printed = new String(lua.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(lua.waitFor()).as(printed.substring(Math.max(0, printed.length() - 500))).isZero();
    return printed.lines().toList();
  }

  static Varargs eval(Vm vm, String source) {
    return vm.load(source.getBytes(UTF_8), "game.lua").invoke();
  }
}
