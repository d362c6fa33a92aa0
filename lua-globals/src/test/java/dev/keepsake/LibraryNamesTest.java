package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How saves and declarations treat what Lua 5.2 keeps for Lua 5.1. */
final class LibraryNamesTest {
  private static byte[] save(String scripts, String play) {
    try (Keepsake game = MemoryScripts.game(scripts).build()) {
      game.newGame();
      game.run(play);
      return game.saveToBytes();
    }
  }

  private static String afterLoading(byte[] save, String scripts, String expression) {
    try (Keepsake game = MemoryScripts.game(scripts).build()) {
      game.load(save);
      return game.globals().load("return " + expression).call().tojstring();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"unpack", "loadstring", "module"})
  void aGameMayDeclareAVariableOfThatName(String name) {
    String scripts = "GameVar('%s', 1)".formatted(name);
    assertThat(afterLoading(save(scripts, name + " = 7"), scripts, name)).isEqualTo("7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unpack", "loadstring", "module", "table.maxn", "math.log10"})
  void aGameMayDefineAFunctionOfThatName(String name) {
    String scripts = "GameVar('F') function %s() return 'mine' end".formatted(name);
    assertThat(afterLoading(save(scripts, "F = " + name), scripts, "F()")).isEqualTo("mine");
  }

  @ParameterizedTest
  @CsvSource({"unpack, table.unpack", "table.maxn, table.maxn", "math.log10, math.log10"})
  void aSavedLibraryFunctionStaysTheLibrarys(String saved, String loaded) {
    byte[] save = save("GameVar('F')", "F = " + saved);
    assertThat(afterLoading(save, "GameVar('F') function unpack() end", "F == " + loaded))
        .isEqualTo("true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unpack", "table.maxn", "math.log10"})
  void aSavedStandInBecomesTheLibrarysFunction(String name) {
    byte[] save = save("GameVar('F') function %s() end".formatted(name), "F = " + name);
    assertThat(afterLoading(save, "GameVar('F')", "F == " + name)).isEqualTo("true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"loadstring", "module", "package.seeall", "package.loaders", "io.stdout"})
  void whatReachesBeyondTheGameHasNoName(String name) {
    assertThatThrownBy(() -> save("GameVar('F') Kept = " + name, "F = Kept"))
        .isInstanceOf(KeepsakeException.class)
        .hasMessageStartingWith("Cannot save F");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", package.seeall"})
  void theFunctionsOfAnOldStyleModuleAreSavedByName(String options) {
    String scripts = "GameVar('F') module('ai.plans'" + options + ") function go() return %d end";
    byte[] save = save(scripts.formatted(1), "F = ai.plans.go");
    assertThat(afterLoading(save, scripts.formatted(2), "F()")).isEqualTo("2");
  }
}
