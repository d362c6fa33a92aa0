package dev.keepsake.tools.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the real language server makes of the stubs. */
class LanguageServerTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"colony/game", "garage/src/main/resources/garage"})
  void anExampleGameHasNoWarning(String example) throws Exception {
    Path original = Path.of("../examples", example);
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve("game").resolve(original.relativize(file)));
      }
    }
    new Project(folder).ok("stubs", "./game");
    assertThat(LanguageServer.check(folder.resolve("game"), scratch)).isEmpty();
  }

  @Test
  void typesReachThroughEveryKindOfStub() throws Exception {
    String uses = Files.readString(Path.of("src/test/resources/editor/uses.lua"));
    String game =
        """
        DataType("my.Foe", {
          { "speed", "float" }, { "tint", "color" },
          { "drops", "list", of = "struct", fields = { { "count", "int" } } },
        })
        GameVar("Bag", { rope = 1 })
        GameVar("Target", false)
        GameVar("Names", { "Ada" })
        function Wakeup(hour, minute) return hour + minute end
        """;
    new Project(folder)
        .write("game/main.lua", StubsCommandTest.ODD_NAMES + game)
        .write("game/uses.lua", uses)
        .write("game/it's ]] here.aedata", "data version=1 type=\"Größe-2\" {}")
        .write("game/fast.aedata", "data version=1 type=\"Foe\" {}")
        .write("game/waves.aetable", "table version=1 type=\"Foe\" {}")
        .write("game/1.0.retired/main.lua", "function Removed() print(Gone) end")
        .write("releases/1/game/main.lua", "function Removed() print(Gone) end")
        .write("mods/fishing/mod.json", "{ \"id\": \"fishing\", \"version\": \"1\" }")
        .write("mods/fishing/main.lua", "GameVar('Score', 0) function Cast() return Score end")
        .ok("stubs", "./game", "--mods", "./mods", "--to", "./");
    assertThat(LanguageServer.check(folder, scratch))
        .containsExactlyInAnyOrderElementsOf(LanguageServer.expectedIn("uses.lua", uses));
  }
}
