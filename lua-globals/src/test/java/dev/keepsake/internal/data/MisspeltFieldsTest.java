package dev.keepsake.internal.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MisspeltFieldsTest {
  private static final String SCRIPT =
      """
      DataType("Loot", { { "weight", "int" }, { "tags", "list", of = "string" } })
      function Weigh(id) return data.table("loot"):Row(id).wieght end
      """;

  @TempDir Path folder;

  private final List<String> warnings = new ArrayList<>();

  private Keepsake start(String fields) throws IOException {
    Files.writeString(folder.resolve("main.lua"), SCRIPT);
    Files.writeString(
        folder.resolve("loot.aetable"),
        "table type=\"Loot\" {\nrow \"a\" { %1$s }\nrow \"b\" { %1$s }\n}".formatted(fields));
    return Keepsake.builder()
        .scripts(folder)
        .saves(folder.resolve("saves"))
        .notices(notice -> warnings.add(notice.message()))
        .build();
  }

  @Test
  void oneInAScriptWarnsOnce() throws IOException {
    try (Keepsake game = start("weight=1")) {
      game.run(
          "local a = data.table('loot'):Row('a') return a.id, a.tags[1], a:Copy(), rawget(a, 'x')");
      assertThat(warnings).isEmpty();
      game.run("assert(Weigh('a') == nil and Weigh('a') == nil and Weigh('b') == nil)");
    }
    assertThat(warnings)
        .containsExactly(
            """
            main.lua:2: the row "a" of the data table "loot" has no field "wieght", so it reads as nil.
            Its fields are weight, tags.""");
  }

  @Test
  void oneInAFileWarnsOnce() throws IOException {
    try (Keepsake game = start("wieght=1")) {
      game.run("ReloadLua() engine.setMode('edit') engine.setMode('play')");
    }
    assertThat(warnings)
        .containsExactly(
            "loot.aetable:2:11: unknown field \"wieght\"; the fields are weight, tags (2 times in this file)");
  }
}
