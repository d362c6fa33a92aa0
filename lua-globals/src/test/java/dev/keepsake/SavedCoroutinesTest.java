package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaError;

/** Generated coroutines, patches and damage. */
final class SavedCoroutinesTest {
  private static final String OUT =
      "function out(...) local all = table.pack(...) for i = 1, all.n do all[i] = tostring(all[i]) end Out[#Out + 1] = table.concat(all, ',') end\n";
  private static final String STEP =
      "function Step() Turn = Turn + 1 out(assert(coroutine.resume(Co, Turn))) return coroutine.status(Co) == 'dead' end\n";
  private static final String VARIABLES =
      "GameVar('Out', {}) GameVar('Turn', 0) GameVar('Co', function() return coroutine.create(Main) end)\n";

  private static Keepsake start(String script) {
    return Keepsake.builder().scripts(new MemoryScripts(script)).notices(notice -> {}).build();
  }

  private static String program(int seed) {
    return OUT + STEP + new YieldingPrograms(new Random(seed)).program();
  }

  @Test
  void savingAndLoadingAtEveryYieldGivesWhatLuaGivesWithNeither()
      throws IOException, InterruptedException {
    List<String> outputs = new ArrayList<>();
    StringBuilder reference = new StringBuilder();
    for (int seed = 0; seed < 120; seed++) {
      try (Keepsake game = start(program(seed) + VARIABLES)) {
        game.newGame();
        for (int turn = 0; !game.run("return Step()").toboolean(1); turn++) {
          if (turn % 7 == 3) {
            game.reload();
          }
          game.load(game.saveToBytes());
        }
        outputs.add(game.run("return table.concat(Out, ' ')").tojstring(1));
      }
      reference
          .append("do ")
          .append(program(seed))
          .append(
              "Out, Turn, Co = {}, 0, coroutine.create(Main) repeat until Step() print(table.concat(Out, ' ')) end\n");
    }
    assertThat(outputs).containsExactlyElementsOf(runInLua(reference.toString()));
  }

  private static List<String> runInLua(String script) throws IOException, InterruptedException {
    Process lua;
    try {
      lua = new ProcessBuilder("lua5.2", "-").redirectErrorStream(true).start();
    } catch (IOException e) {
      Assumptions.assumeTrue(System.getenv("CI") != null, "lua5.2 is not installed");
      throw e;
    }
    try (OutputStream in = lua.getOutputStream()) {
      in.write(script.getBytes(UTF_8));
    }
    List<String> lines = new String(lua.getInputStream().readAllBytes(), UTF_8).lines().toList();
    assertThat(lua.waitFor()).as("%s", lines).isZero();
    return lines;
  }

  /** A statement of a quest: a wait with some duration, or else a reward. */
  private record Line(int id, int duration, boolean inBranch) {
    boolean waits() {
      return duration > 0;
    }

    String text() {
      String statement = waits() ? "Sleep(" + duration + ")" : "Pay('r" + id + "')";
      return inBranch ? "if Game then " + statement + " end" : statement;
    }
  }

  enum Edit {
    ADD_REWARD,
    REMOVE_REWARD,
    NEW_DURATION,
    ADD_WAIT,
    REMOVE_WAIT,
    MOVE_REWARD,
    INTO_BRANCH
  }

  private static String quest(List<Line> lines) {
    return "GameVar('Paid', '') function Pay(what) Paid = Paid .. what .. ' ' end function Quest()\n"
        + lines.stream().map(Line::text).collect(Collectors.joining("\n"))
        + "\nend";
  }

  /** Each wait has a reward on each side, so the rewards that follow show where it resumed. */
  @Property(tries = 400, seed = "15")
  void aPatchedWaitResumesAtTheRightPlaceOrIsRefused(@ForAll Edit edit, @ForAll Random random) {
    List<Line> before =
        IntStream.range(0, 3 + 2 * random.nextInt(4))
            .mapToObj(id -> new Line(id, id % 2 * 100 * (1 + random.nextInt(2)), false))
            .toList();
    int at = 1 + 2 * random.nextInt(before.size() / 2);
    List<Line> after = new ArrayList<>(before);
    int wait = 1 + 2 * random.nextInt(before.size() / 2);
    int reward = 2 * random.nextInt(before.size() / 2 + 1);
    switch (edit) {
      case ADD_REWARD -> after.add(random.nextInt(after.size() + 1), new Line(99, 0, false));
      case REMOVE_REWARD -> after.remove(reward);
      case NEW_DURATION -> after.set(wait, new Line(wait, 100 * (1 + random.nextInt(3)), false));
      case ADD_WAIT -> after.add(random.nextInt(after.size() + 1), new Line(99, 700, false));
      case REMOVE_WAIT -> after.remove(wait);
      case MOVE_REWARD -> after.add(random.nextInt(after.size()), after.remove(reward));
      case INTO_BRANCH -> after.set(wait, new Line(wait, before.get(wait).duration, true));
    }
    byte[] save;
    try (Keepsake game = start(quest(before))) {
      game.run("NewGame() GameThread(Quest)");
      game.endFrame((before.subList(0, at).stream().mapToInt(Line::duration).sum() + 1) / 1000.0);
      game.run("Paid = ''");
      save = game.saveToBytes();
    }
    int now = after.stream().map(Line::id).toList().indexOf(at);
    boolean fits =
        now >= 0
            && !after.get(now).inBranch
            && IntStream.range(0, after.size())
                .allMatch(i -> after.get(i).id == 99 || i < now == after.get(i).id < at);
    try (Keepsake game = start(quest(after))) {
      if (!fits) {
        assertThatThrownBy(() -> game.load(save), "%s became %s", before, after)
            .hasMessageContaining("does not fit");
        return;
      }
      game.load(save);
      game.endFrame(60);
      assertThat(game.globals().get("Paid").tojstring())
          .isEqualTo(
              after.stream()
                  .skip(now)
                  .filter(each -> !each.waits())
                  .map(each -> "r" + each.id + " ")
                  .collect(Collectors.joining()));
    }
  }

  /** {@code -Dfuzz.rounds} makes a longer run of it. */
  @Test
  void anEditedSaveGivesOurOwnErrorsOrPlaysOn() throws Exception {
    Random random = new Random(15);

    int loaded = 0;
    for (int round = 0; round < Integer.getInteger("fuzz.rounds", 20); round++) {
      try (Keepsake game =
          start(
              program(round)
                  + VARIABLES
                  + "function Nap(...) while true do pcall(WaitMsg, 'x', 5) end end GameRepeat('r', 9, function() end)")) {
        game.run(
            "NewGame() GameThread(Nap, 1) engine.step(0.01) for _ = 1, "
                + random.nextInt(6)
                + " do if Step() then break end end");
        byte[] save = game.saveToBytes();
        for (int i = 0; i < 100; i++) {
          loaded += loadAndPlay(game, () -> SaveEdits.mutate(save, random, List.of())) ? 1 : 0;
        }
      }
    }
    assertThat(loaded).isPositive();
  }

  @Test
  void aFunctionWhoseNameWasEditedAwayIsMissing() throws Exception {
    try (Keepsake game = start(program(0) + VARIABLES)) {
      game.newGame();
      String json = SaveEdits.json(game.saveToBytes());
      assertThat(loadAndPlay(game, () -> SaveEdits.save(json.replace("[\"Main\"]", "[\"\"]"))))
          .isFalse();
    }
  }

  private static boolean loadAndPlay(Keepsake game, Callable<byte[]> edited) throws Exception {
    try {
      game.load(edited.call());
      game.probe().vm().runLimited(100_000, () -> game.run("pcall(Step) engine.step(0.02)"));
      game.saveToBytes();
      return true;
    } catch (SaveException | KeepsakeException | LuaError e) {
      assertThat(e.getMessage()).doesNotContain("java.");
      return false;
    }
  }
}
