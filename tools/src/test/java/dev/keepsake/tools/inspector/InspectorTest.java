package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keepsake.Keepsake;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.tools.live.Http;
import dev.keepsake.tools.live.http.LocalServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the page relies on, without a browser. */
class InspectorTest {
  @TempDir Path folder;
  private Arena arena;

  @BeforeEach
  void open() throws IOException {
    arena = new Arena(folder);
  }

  @AfterEach
  void close() throws Exception {
    arena.close();
  }

  @Test
  void noRequestReachesOutsideTheGamesFolder() throws IOException {
    Files.copy(arena.game.resolve("enemies/goblin.aedata"), folder.resolve("outside.aedata"));
    Files.writeString(folder.resolve("outside.png"), "");
    URI page = arena.inspect().page();
    assertThat(Http.get(page, "/api/record?file=../outside.aedata").error())
        .isEqualTo("The game has no asset \"../outside.aedata\".");
    assertThat(Http.get(page, "/files/x/Inspector.class").status()).isEqualTo(404);

    String record = "/api/record?file=enemies/runner.aedata";
    String edit =
        """
        {"revision": %s, "set": {"loot": "../outside.png"}, "revert": []}"""
            .formatted(Http.get(page, record).json().get("revision"));
    assertThat(Http.post(page, record, edit).error())
        .isEqualTo("missing asset: no file has the id or path \"../outside.png\"");
    assertThat(folder.resolve("outside.png.meta")).doesNotExist();
  }

  @Test
  void aTicketOpensThePageOnce() throws IOException {
    LocalServer server = arena.inspect();
    URI ticket = server.ticket();
    assertThat(Http.get(ticket, "/?" + ticket.getQuery()).head())
        .contains("Location: /?" + server.page().getQuery());
    assertThat(Http.get(ticket, "/?" + ticket.getQuery()).status()).isEqualTo(401);
  }

  @Test
  void aLargeTableIsSentAPageAtATime() throws IOException {
    Files.writeString(
        arena.game.resolve("loot.aetable"),
        IntStream.range(0, 1000)
            .mapToObj(i -> "row \"r%d\" { price=%d }\n".formatted(i, i))
            .collect(Collectors.joining("", "table type=\"Loot\" {\n", "}")));
    JsonNode answer =
        Http.get(
                arena.inspect().page(),
                "/api/table/rows?file=loot.aetable&sort=price&direction=desc&page=1")
            .json();
    assertThat(answer.get("rows")).hasSize(200);
    assertThat(answer.at("/rows/0/id").asText()).isEqualTo("r799");
    assertThat(answer.get("total").asInt()).isEqualTo(1000);
  }

  @Test
  void aGenerationIsRestoredWhereverItHasMovedUntilItIsDropped() throws IOException {
    arena.play("Gold = 1 SaveGame('a')");
    SaveFile shown = arena.saves.read("a");
    String body = "{\"slot\": \"a\", \"stamp\": \"" + StoredSaves.stamp(shown.summary()) + "\"}";
    URI page = arena.inspect().page();
    arena.play("for i = 2, 3 do Gold = i SaveGame('a') end");
    assertThat(Http.post(page, "/api/slots/restore", body).status()).isEqualTo(200);
    assertThat(arena.saves.read("a").bytes()).isEqualTo(shown.bytes());

    arena.play("for i = 4, 7 do Gold = i SaveGame('a') end");
    assertThat(Http.post(page, "/api/slots/restore", body).error())
        .startsWith("That save is no longer kept");
  }

  /** The answer to the Load report of a save, with this in the game's LoadGame handler. */
  private JsonNode tryLoading(String handler) throws Exception {
    arena.play("SaveGame('a')");
    arena.add("ProfileVar('Loads', 0) function OnMsg.LoadGame() " + handler + " end");
    URI page =
        arena.start(
            () -> Keepsake.builder().scripts(arena.game).saves(arena.saves).allowEverything());
    String id = Http.get(page, "/api/save?slot=a").json().get("id").asText();
    return Http.post(page, "/api/save/" + id + "/load", "").json();
  }

  @Test
  void aTrialLoadWritesNoFileAndNoProfile() throws Exception {
    Path file = folder.resolve("written");
    JsonNode answer =
        tryLoading(
            "io.open([[%s]], 'w'):write('x'):close() Loads = 1 SaveProfile() error('at the end')"
                .formatted(file));
    assertThat(answer.get("notices")).anyMatch(each -> each.asText().contains("at the end"));
    assertThat(file).doesNotExist();
    assertThat(arena.saves.profile().history())
        .noneMatch(
            each ->
                SaveView.of(arena.saves.profile().read(each.number()))
                    .get("Loads")
                    .equals(new SavedValue.Num(1)));
  }

  @Test
  void aGameWithModsIsNotTriedWithoutThem() throws Exception {
    arena.addMod("fishing", "GameVar('Score', 0)");
    arena.play("SaveGame('a')");
    URI page = arena.start();
    String id = Http.get(page, "/api/save?slot=a").json().get("id").asText();
    assertThat(Http.post(page, "/api/save/" + id + "/load", "").error())
        .startsWith("A copy of this game would lack its mods.");
  }

  @ParameterizedTest
  @CsvSource({"pcall(os.exit), called os.exit", "while true do end, ran too long"})
  void aTrialLoadThatExitsOrLoopsIsStopped(String handler, String error) throws Exception {
    assertThat(tryLoading(handler).get("error").asText()).startsWith("main.lua:").contains(error);
    assertThat(arena.lua("return Gold")).isEqualTo("125");
  }

  @Test
  void aTrialLoadLeavesTheRunningGameAndItsSlotsAlone() throws Exception {
    arena.play("Gold = 1 SaveGame('a')");
    arena.replace(
        "main.lua", "Fighter = {}", "Fighter = {} function OnMsg.LoadGame() DeleteSave('b') end");
    URI page = arena.start();
    arena.lua("SaveGame('b')");
    String id = Http.get(page, "/api/save?slot=a").json().get("id").asText();
    assertThat(Http.post(page, "/api/save/" + id + "/load", "").json().at("/report/restored"))
        .map(JsonNode::asText)
        .contains("Gold", "Party");
    assertThat(arena.lua("return Gold")).isEqualTo("125");
    assertThat(arena.saves.list()).hasSize(2);
  }

  @Test
  void aChangeThatWaitedInVainForAFrameNeverHappens() throws Exception {
    URI page = arena.start();
    arena.stopFrames();
    assertThat(Http.post(page, "/api/live/mode", "{\"play\": false}").error())
        .isEqualTo(
            "The game has not ended a frame for 5 seconds.\nIt must call endFrame, or deliver while it is paused.");
    assertThat(arena.lua("engine.step(0) return engine.mode()")).isEqualTo("play");
  }
}
