package dev.keepsake.qa;

import static dev.keepsake.qa.Studio.caught;
import static dev.keepsake.qa.Studio.passes;
import static dev.keepsake.qa.Studio.says;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.Keepsake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run does with awkward games and inputs, and what it leaves behind. */
class RunTest extends StudioTest {
  private static final String GAME = "GameVar('Gold', 0) function Earn(n) Gold = Gold + n end\n";
  private static final String FAULTY =
      GAME + "local id = 0 function Hire() id = id + 1 Gold = Gold + id end\n";

  @Test
  void whatCouldNotRunIsNotPassed() {
    assertThat(studio.one(GAME).run().toString())
        .isEqualTo(
            """
        Loads            passed   8 trials
        Plays on         not run  it needs --play
        Nothing lost     not run  it needs an old game or --corpus
        Shape            not run  it needs an old game or --corpus
        Still linked     not run  it needs an old game or --corpus
        Stable           passed   8 trials
        Same future      not run  it needs --play
        Forgotten state  not run  it needs --play

        note: No shipped save was tried. Give some with --corpus.
        No fault found, with seed 1.""");
  }

  @Test
  void aGameThatNeverAllowsSavingPassesNothing() {
    Report report =
        studio.one(GAME + "function OnMsg.CanSaveGameQuery(q) q.reason = 'no' end", "Earn").run();
    assertThat(report.results()).allMatch(each -> each.status() == Report.Status.NOT_RUN);
  }

  @Test
  void aVetoAGameOverAndAReloadAreNoFaults() {
    String game =
        GAME
            + """
        function OnMsg.CanSaveGameQuery(q) q.reason = Gold % 2 == 1 and "in combat" or nil end
        function Die() DoneGame() end
        function Patch() ReloadLua() end""";
    passes(studio.two(game, game, "Earn", "Die", "Patch"), Check.SAME_FUTURE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"weak_values_meta", "Weak", "{ __mode = 'v' }"})
  void theDeadEntriesOfAWeakTableAreNoFault(String metatable) {
    String game =
        """
        Weak = { __mode = "v" }
        GameVar("Army", {})
        GameVar("Latest", function() return setmetatable({}, METATABLE) end)
        function Hire(n) Army[#Army + 1] = { hp = n } Latest[n] = Army[#Army] Latest["n" .. n] = Latest[n] end
        function Fire() table.remove(Army, 1) end"""
            .replace("METATABLE", metatable);
    passes(studio.two(game, game, "Hire", "Fire"), Check.SAME_FUTURE);
  }

  @Test
  void aMapThatOnlyOldSavesHaveIsNotEntered() {
    String game =
        "Maps = { cave = { size = 1 } } MapVar('Size', function() return Maps[GetMapName()].size end) function Idle() end";
    Path corpus = studio.ship(game.replace("cave", "pit"), "old", "ChangeMap('pit')");
    passes(studio.one(game, "Idle").corpus(corpus), Check.PLAYS_ON);
  }

  @Test
  void aNewGameThatCanEnterNoMapFails() {
    String old = "MapVar('Size', 1)\n";
    assertThat(
            caught(studio.two(old, old + "function OnMsg.NewMap() error('no') end"), Check.PLAYS_ON)
                .summary())
        .isEqualTo("ChangeMap raises after the load: a handler of NewMap raised: no");
  }

  @Test
  void anActionMayPickFromAnEmptyList() {
    Path play =
        studio.write(
            "own.lua", "return { pick = function(random) assert(({})[random(0)] == nil) end }");
    passes(studio.one(GAME).play(play), Check.PLAYS_ON);
  }

  @Test
  void anActionMayNeedAMap() {
    String game = "MapVar('Units', {}) function Hire(n) Units[#Units + 1] = n end";
    passes(studio.two(game, game, "Hire"), Check.PLAYS_ON);
  }

  @Test
  void anActionThatOnlyTheNewGameHasIsNoted() {
    Report report = studio.two(GAME, GAME + "function Tax() Gold = 0 end", "Earn", "Tax").run();
    assertThat(report.failures()).isEmpty();
    assertThat(report.notes())
        .anyMatch(note -> note.startsWith("The action tax always raises on the old game"));
  }

  @Test
  void anActionThatAlwaysRaisesIsSaidTo() {
    says(
        caught(
            studio.one(GAME + "function Boom() error('boom') end", "Earn", "Boom"), Check.PLAYS_ON),
        """
        error[Plays on]: the action boom raises after the load: boom
          --> new.lua:2
          steps: NewGame
                 save, and load after a fresh start
                 boom (random gave 1)
          fix:   It raises without the save and the load too. Mend the game, or guard the action.
        """);
  }

  @Test
  void aPlayFileCanStartGamesAndMapsItsOwnWay() {
    String game =
        "GameVar('Tax', function() return Game.tax + 0 end) MapVar('Size', function() return #GetMapName() end)";
    Path play =
        studio.write(
            "own.lua",
            """
        return {
          NewGame = function(random) NewGame{ tax = random(3) } end,
          ChangeMap = function() ChangeMap("cave") end,
        }""");
    passes(
        studio.two(game, game).play(play).expect("Tax > 0 and (not Size or Size == 4)"),
        Check.SAME_FUTURE);
  }

  @Test
  void anActionThatNeverEndsIsStopped() {
    says(
        caught(
            studio.one(
                GAME + "function Spin() while Gold > 0 do pcall(math.abs, 1) end end",
                "Earn",
                "Spin"),
            Check.PLAYS_ON),
        """
        error[Plays on]: the action spin does not end
          --> new.lua:2
          It ran too long, and was stopped.
          steps: NewGame
                 save, and load after a fresh start
                 earn (random gave 1)
                 spin (random gave 1)
          fix:   Look for an endless loop.
        """);
  }

  @Test
  void scriptsThatNeverEndAreStopped() {
    Report report = studio.one("while true do end").run();
    says(
        report.failures().get(0),
        """
        error[Loads]: the scripts do not finish loading
          --> new.lua:1
          It ran too long, and was stopped.
          fix:   Look for an endless loop.
        """);
    assertThat(report.status(Check.STABLE)).isEqualTo(Report.Status.NOT_RUN);
  }

  @Test
  void aFixupThatNeverEndsIsStopped() {
    assertThat(
            caught(
                    studio.two(
                        GAME, GAME + "function SavegameFixups.Spin() repeat until false end"),
                    Check.LOADS)
                .summary())
        .isEqualTo("the load does not end");
  }

  @Test
  void exitingEndsOnlyTheScript() {
    assertThat(caught(studio.one("pcall(os.exit, 0)"), Check.LOADS).summary())
        .isEqualTo("the scripts do not start: the script called os.exit, which would end the game");
  }

  @Test
  void scriptsChangeNoFiles() throws IOException {
    Path kept = studio.write("kept.txt", "kept");
    String game =
        GAME
            + """
        function Wreck()
          local f = io.open([[FILE]], "w") f:write("x") f:close()
          os.remove([[FILE]])
          SaveGame("under-test") SaveGameAsync("under-test") AutoSave()
        end"""
                .replace("FILE", kept.toString());
    Path scripts = studio.write("wrecker.lua", game);
    passes(
        Compatibility.of(() -> Keepsake.builder().scripts(scripts).allowEverything())
            .action("wreck", (running, random) -> running.run("Wreck()"))
            .tries(10),
        Check.SAME_FUTURE);
    assertThat(Files.readString(kept)).isEqualTo("kept");
    assertThat(Path.of("saves")).doesNotExist();
  }

  @Test
  void aDamagedSaveIsOneFailureAndTheRunGoesOn() throws IOException {
    Path corpus = studio.ship(GAME, "good", "Gold = 1");
    byte[] bytes = Files.readAllBytes(corpus.resolve("good.sav"));
    Files.write(corpus.resolve("upload-7"), bytes);
    bytes[bytes.length - 3] ^= 1;
    Path damaged = Files.write(corpus.resolve("bad.sav"), bytes);
    studio.write("corpus/README.txt", "Saves from the beta.");
    Report report = studio.one(GAME, "Earn").corpus(corpus).run();
    assertThat(report.corpus())
        .containsExactly(damaged, corpus.resolve("good.sav"), corpus.resolve("upload-7"));
    assertThat(report.failures())
        .singleElement()
        .satisfies(
            failure ->
                assertThat(failure.message())
                    .isEqualTo(
                        """
        error[Loads]: FILE cannot be read
          the save is damaged: its body does not match its checksum.
          saves: FILE
          fix:   Use a backup or another copy of it."""
                            .replace("FILE", damaged.toString())));
    assertThat(report.status(Check.SHAPE)).isEqualTo(Report.Status.PASSED);
  }

  @Test
  void aFaultThatManySavesShowIsReportedOnce() throws IOException {
    Path corpus = studio.ship("GameVar('Money', 1)", "save", "");
    for (int i = 0; i < 120; i++) {
      Files.copy(corpus.resolve("save.sav"), corpus.resolve("copy" + i + ".sav"));
    }
    Failure failure = caught(studio.one(GAME).corpus(corpus), Check.NOTHING_LOST);
    assertThat(failure.saves()).hasSize(121);
    assertThat(failure.message()).contains("and 116 more");
  }

  @Test
  void theSameSeedGivesTheSameRunAndFiles() throws IOException {
    String game =
        FAULTY + "function Boom() if math.random(9) == 1 then error(tostring({})) end end";
    List<String> reports = new ArrayList<>();
    for (String out : List.of("a", "b")) {
      reports.add(
          studio
              .one(game, "Earn", "Hire", "Boom")
              .seed(5)
              .out(studio.folder().resolve(out))
              .run()
              .toString());
    }
    assertThat(reports.get(0)).isEqualTo(reports.get(1));
    for (String file : List.of("case.lua", "save.sav", "failure.txt")) {
      assertThat(studio.folder().resolve("a/01-plays-on/" + file))
          .hasSameBinaryContentAs(studio.folder().resolve("b/01-plays-on/" + file));
    }
  }

  @Test
  void aWrittenFailureReplaysUntilItIsMended() {
    Path out = studio.folder().resolve("out");
    Failure failure = caught(studio.one(FAULTY, "Earn", "Hire").out(out), Check.SAME_FUTURE);
    Path folder = out.resolve("01-same-future");
    assertThat(folder.resolve("failure.txt")).hasContent(failure.message());
    assertThat(studio.one(FAULTY, "Earn", "Hire").replay(folder).failures()).contains(failure);
    passesOnReplay(FAULTY.replace("local id = 0", "GameVar('id', 0)"), folder);
  }

  private void passesOnReplay(String game, Path folder) {
    Report report = studio.one(game, "Earn", "Hire").replay(folder);
    assertThat(report.failures()).isEmpty();
    assertThat(report.status(Check.SAME_FUTURE)).isEqualTo(Report.Status.PASSED);
  }

  @Test
  void theXmlIsWellFormedWhateverTheText() throws Exception {
    Report report =
        studio
            .one(
                GAME
                    + "function OnMsg.LoadGame() error('<a> & ]]> \\0\\27\\255 \\239\\191\\191 \"') end")
            .run();
    Path file = studio.folder().resolve("reports/compat.xml");
    report.writeJunitXml(file);
    var suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(file.toFile())
            .getDocumentElement();
    assertThat(List.of("tests", "failures", "skipped").stream().map(suite::getAttribute))
        .containsExactly("8", "1", "5");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains("<a> & ]]>");
  }

  @Test
  void badInputIsRefusedWithTheRemedy() {
    Path play = studio.write("list.lua", "return { function() end }");
    assertThatThrownBy(studio.one(GAME).play(play)::run)
        .hasMessage(
            "Cannot use the play file "
                + play
                + ": it has a function under the key 1.\nEnd it with named functions, as in: return { build = function(random) ... end }");
    assertThatThrownBy(studio.one(GAME).expect("Gold >=")::run)
        .hasMessageStartingWith("The expectation Gold >= is not Lua: ");
    assertThatThrownBy(studio.one(GAME).corpus(Path.of("nowhere"))::run)
        .hasMessage("There is no corpus at nowhere.\nGive a folder of saves.");
    assertThatThrownBy(Compatibility.of(Path.of("nowhere"))::run)
        .hasMessageStartingWith("There is no game at nowhere.");
  }
}
