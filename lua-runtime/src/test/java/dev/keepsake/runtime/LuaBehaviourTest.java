package dev.keepsake.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LuaBehaviourTest {
  static Stream<Path> behaviour() throws IOException {
    return Scripts.in("behaviour");
  }

  static Stream<Path> compared() throws IOException {
    return Scripts.in("compared");
  }

  @ParameterizedTest
  @MethodSource("behaviour")
  void theAssertionsInTheScriptHold(Path script) {
    assertThatCode(() -> Scripts.run(script)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @MethodSource("compared")
  void theScriptPrintsWhatItDoesInLua52(Path script) throws Exception {
    assertSameOutput(script);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void generatedProgramsPrintWhatTheyDoInLua52(long seed, @TempDir Path folder) throws Exception {
    ProgramGenerator generator = new ProgramGenerator(new Random(seed));
    StringBuilder script = new StringBuilder();
    for (int i = 0; i < Integer.getInteger("programs", 120); i++) {
      script.append("try [[").append(generator.program()).append("]]\n");
    }
    assertSameOutput(Files.writeString(folder.resolve("generated.lua"), script));
  }

  private static void assertSameOutput(Path script) throws IOException, InterruptedException {
    List<String> expected = Scripts.runInReference(script);
    List<String> actual = Scripts.run(script);
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < Math.min(expected.size(), actual.size()) && differences.size() < 20; i++) {
      if (!expected.get(i).equals(actual.get(i))) {
        differences.add(
            "\nafter %s\n  Lua:  %s\n  ours: %s"
                .formatted(i == 0 ? "" : expected.get(i - 1), expected.get(i), actual.get(i)));
      }
    }
    assertThat(differences).isEmpty();
    assertThat(actual).isNotEmpty().hasSameSizeAs(expected);
  }
}
