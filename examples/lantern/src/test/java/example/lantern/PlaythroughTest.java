package example.lantern;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.Vector2;
import dev.keepsake.Keepsake;
import dev.keepsake.Notice;
import example.lantern.world.Actor;
import example.lantern.world.Engine;
import example.lantern.world.World;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays the game with no window, steering as the keys do. */
final class PlaythroughTest {
  private static final double FRAME = 1 / 60.0;

  private static final Path MODS = Path.of("mods");

  @TempDir Path saves;
  private final Engine engine = new Engine();
  private final List<Notice> notices = new ArrayList<>();
  private Keepsake game;

  @BeforeEach
  void start() {
    game = engine.builder().saves(saves).seed(1).notices(notices::add).build();
    game.newGame();
  }

  @AfterEach
  void nothingWentWrong() {
    game.close();
    assertThat(notices).isEmpty();
  }

  private void quitAndContinue() {
    quitAndContinueWith(List.of());
  }

  private void quitAndContinueWith(List<String> newVariables) {
    assertThat(game.saves().tryAutoSave()).isPresent();
    game.close();
    game = engine.builder().build();
    assertThat(game.saves().loadNewest().orElseThrow().report().defaulted())
        .isEqualTo(newVariables);
  }

  @Test
  void theQuestCanBeWonAcrossRestartsAndReloads() {
    playUntil("Goal:find('Fetch')");
    quitAndContinue();
    playUntil("Oil == 1");
    assertThat(game.mapName()).contains("cave");
    game.reload();
    playUntil("Oil == 2");
    quitAndContinue();
    playUntil("Lit");
    quitAndContinue();
    game.endFrame(4);

    assertThat(game.globals().get("Goal")).hasToString("The ship is home. The end.");
    assertThat(engine.world(game).find("lamp")).isNotNull();
    assertThat(engine.world(game).find("ship").position.x).isBetween(3f, 4f);
  }

  @Test
  void aLoadedGamePlaysOnAsTheSavedOneDid() {
    playUntil("Oil == 1");
    byte[] save = game.saveToBytes();
    game.endFrame(5);
    List<String> played = positions();
    game.load(save);
    assertThat(positions()).isNotEqualTo(played);
    game.endFrame(5);
    assertThat(positions()).isEqualTo(played);
  }

  @Test
  void theThirdWoundSendsTheHeroHome() {
    game.run("Travel('cave', '@')");
    for (int hearts = 3; hearts > 0; hearts--) {
      assertThat(game.run("return Hearts, GetMapName()")).hasToString("(" + hearts + ",cave)");
      game.run("Msg('Touched', World:find('bat'))");
      game.endFrame(1.3);
    }
    assertThat(game.run("return Hearts, GetMapName()")).hasToString("(3,shore)");
  }

  @Test
  void aPlainChangeOfMapPlacesTheHero() {
    game.run("Travel('shore', '<')");
    game.changeMap("cave");
    assertThat(engine.world(game).find("hero")).isNotNull();
  }

  @Test
  void theCaveStaysAsItWasLeft() {
    playUntil("Oil == 1");
    List<String> left = positions();
    game.run("Travel('shore', '<')");
    game.endFrame(5);
    quitAndContinue();
    game.run("Travel('cave', '@')");
    assertThat(positions()).hasSameSizeAs(left).endsWith("hero(3.5,3.5)");
    left.removeIf(actor -> actor.startsWith("hero"));
    assertThat(positions()).containsAll(left);
  }

  @Test
  void optionsOutliveLoadsAndRestarts() {
    byte[] before = game.saveToBytes();
    game.run("Msg('ToggleOption', 'slow_text')");
    game.load(before);
    quitAndContinue();
    game.run("Remark('Ahoy')");
    game.endFrame(5);
    assertThat(holds("Speech == 'Ahoy'")).isTrue();
  }

  @Test
  void theModCanBeTurnedOffAndOn() {
    engine.builder().mods(MODS);
    quitAndContinueWith(List.of("second-wind:Found"));
    game.run("Travel('cave', '@') Msg('Touched', World:find('heart'))");
    assertThat(holds("Hearts == 4")).isTrue();

    engine.builder().mods(MODS, List.of());
    quitAndContinue();
    assertThat(game.mods().missingFrom(game.listSaves().get(0))).containsExactly("second-wind");

    engine.builder().mods(MODS);
    quitAndContinue();
    game.run("Travel('shore', '<') Travel('cave', '@')");
    assertThat(engine.world(game).find("heart")).isNull();
  }

  private List<String> positions() {
    List<String> positions = new ArrayList<>();
    engine.world(game).actors.forEach(actor -> positions.add(actor.kind + actor.position));
    return positions;
  }

  private boolean holds(String condition) {
    return game.run("return " + condition).toboolean(1);
  }

  private void playUntil(String condition) {
    for (int frame = 0; !holds(condition); frame++) {
      assertThat(frame).as("frames until %s", condition).isLessThan(20_000);
      boolean needsOil = holds("Goal:find('Fetch')");
      boolean inCave = holds("GetMapName() == 'cave'");
      walkTowards(inCave ? (needsOil ? "flask" : "ladder") : (needsOil ? "door" : "keeper"));
      game.endFrame(FRAME);
    }
  }

  /** Steers for the middle of the next tile on the shortest way. */
  private void walkTowards(String kind) {
    World world = engine.world(game);
    Actor target = world.find(kind);
    if (target == null) {
      return;
    }
    GridPoint2 goal = new GridPoint2((int) target.position.x, (int) target.position.y);
    Map<GridPoint2, GridPoint2> next = new HashMap<>(Map.of(goal, goal));
    for (Queue<GridPoint2> open = new ArrayDeque<>(List.of(goal)); !open.isEmpty(); ) {
      GridPoint2 tile = open.remove();
      for (int[] step : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        GridPoint2 beside = tile.cpy().add(step[0], step[1]);
        if (!world.isSolid(beside.x, beside.y) && next.putIfAbsent(beside, tile) == null) {
          open.add(beside);
        }
      }
    }
    Vector2 hero = world.find("hero").position;
    GridPoint2 to = next.get(new GridPoint2((int) hero.x, (int) hero.y));
    engine.steer(game, to.x + 0.5f - hero.x, to.y + 0.5f - hero.y);
  }
}
