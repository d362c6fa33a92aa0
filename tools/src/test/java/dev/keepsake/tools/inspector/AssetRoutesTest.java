package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keepsake.tools.live.Http;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The assets of a running game, without a browser. */
class AssetRoutesTest {
  private static final String LOOT = "?file=loot.aetable";

  @TempDir Path folder;
  private Arena arena;
  private URI page;

  @BeforeEach
  void open() throws Exception {
    arena = new Arena(folder);
    page = arena.start();
  }

  @AfterEach
  void close() throws Exception {
    arena.close();
  }

  @Test
  void aChangeOnDiskIsReadOutOfPlayAndNeverExportedStale() throws Exception {
    arena.replace("loot.aetable", "weight=9", "weight=11");
    assertThat(Http.get(page, "/api/table/csv" + LOOT).status()).isEqualTo(409);
    assertThat(Http.get(page, "/api/table" + LOOT).json().get("stale").asBoolean()).isTrue();
    arena.lua("engine.setMode('edit')");
    assertThat(Http.get(page, "/api/table/rows" + LOOT).json().at("/rows/1/values/weight").asText())
        .isEqualTo("11");
    assertThat(arena.lua("return data.table('loot'):Row('lamp').weight")).isEqualTo("11");
  }

  @Test
  void undoLeavesAnotherProgramsWorkAlone() throws Exception {
    arena.lua("engine.setMode('edit')");
    String edit =
        """
        {"revision": %s, "add": ["gem"], "remove": [], "rows": [], "set": {}, "revert": []}""";
    Http.post(page, "/api/table" + LOOT, edit.formatted(revision()));
    String undo = "{\"revision\": %s, \"redo\": false}";
    String early = undo.formatted(revision());
    arena.replace("loot.aetable", "weight=9", "weight=11");
    assertThat(Http.post(page, "/api/table/undo" + LOOT, early).status()).isEqualTo(409);
    assertThat(Http.post(page, "/api/table/undo" + LOOT, undo.formatted(revision())).error())
        .isEqualTo("There is nothing to undo.");
    assertThat(arena.read("loot.aetable")).contains("gem", "weight=11");
  }

  @Test
  void aFieldTunedBackLeavesNoTuningAndKeepTakesTheCurrentFile() throws Exception {
    String tune = "/api/record/tune?file=enemies/runner.aedata";
    Http.post(page, tune, "{\"field\": \"tint\", \"value\": \"#5c9e4aff\"}");
    Http.post(page, tune, "{\"field\": \"speed\", \"value\": \"7\"}");
    arena.lua("data.tune('enemies/goblin', 'tint', '#ff0000ff') engine.setMode('edit')");
    arena.replace("enemies/runner.aedata", "Goblin runner", "Scout");
    Http.post(page, "/api/tuning", "{\"keep\": true}");
    assertThat(arena.read("enemies/runner.aedata"))
        .contains("Scout", "speed=7")
        .doesNotContain("tint");
  }

  private JsonNode revision() throws IOException {
    return Http.get(page, "/api/table" + LOOT).json().at("/state/revision");
  }
}
