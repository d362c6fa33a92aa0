package dev.keepsake.qa;

import dev.keepsake.GameProvider;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.qa.internal.JqwikSteps;
import dev.keepsake.qa.internal.JunitTests;
import dev.keepsake.qa.internal.Plan;
import dev.keepsake.qa.internal.Run;
import dev.keepsake.qa.internal.Wording;
import dev.keepsake.qa.spi.GameBoot;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;

/**
 * Checks that a game's saves keep working.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> oldSavesKeepWorking() {
 *   return Compatibility.of(Path.of("scripts"))
 *       .corpus(Path.of("shipped-saves"))
 *       .allowDiscard("OldTutorial")
 *       .expect("Gold >= 0")
 *       .tests();
 * }
 * }</pre>
 *
 * <p>The kit starts many instances of the game, one at a time. Their slots are kept in memory. An
 * object of this class belongs to one thread.
 */
public final class Compatibility {
  private final Plan plan;

  /** What {@link #verify} has learned of the games. A change of plan drops it. */
  private @Nullable Run learned;

  private Compatibility(Plan plan) {
    this.plan = plan;
  }

  /** Starts a check of today's game: a Lua file, a folder, or a jar with a {@link GameProvider}. */
  public static Compatibility of(Path game) {
    return new Compatibility(new Plan(GameBoot.of(game, List.of())::builder));
  }

  /**
   * Starts a check of a game that boots through Java.
   *
   * @param game such as its {@link GameProvider}. It makes a new builder at each call, with
   *     Java-side state of its own. The kit sets the store, the notices and the seed
   */
  public static Compatibility of(Supplier<KeepsakeBuilder> game) {
    return new Compatibility(new Plan(unused -> game.get()));
  }

  /**
   * The version that players have. Saves are generated on it, and loaded into today's. A jar gets a
   * class loader of its own, so its classes may have the names of today's.
   */
  public Compatibility from(Path oldGame) {
    return change(() -> plan.oldGame = GameBoot.of(oldGame, List.of())::builder);
  }

  /** As {@link #from(Path)}, for a version that boots through Java. See {@link #of(Supplier)}. */
  public Compatibility from(Supplier<KeepsakeBuilder> oldGame) {
    return change(() -> plan.oldGame = unused -> oldGame.get());
  }

  /**
   * Today's mods, in place of any that the builder names. The old game has them too, unless {@link
   * #fromMods} is given.
   */
  public Compatibility mods(Path folder) {
    GameBoot.requireMods(folder);
    return change(() -> plan.mods = folder);
  }

  /** The mods as players have them. With no old game, they run in today's. */
  public Compatibility fromMods(Path folder) {
    GameBoot.requireMods(folder);
    return change(() -> plan.oldMods = folder);
  }

  /** Adds shipped saves: one file, or all that are below a folder. */
  public Compatibility corpus(Path saves) {
    return change(() -> plan.corpus.add(saves));
  }

  /** A Lua file that returns a table of named actions, each a function of {@code random}. */
  public Compatibility play(Path actions) {
    return change(() -> plan.playFile = actions);
  }

  /**
   * Adds an action. One named {@code NewGame} or {@code ChangeMap} replaces the kit's own way of
   * doing that.
   */
  public Compatibility action(String name, Action action) {
    return change(() -> plan.actions.put(name, action));
  }

  /** Adds a Lua expression that must be true once an old save has loaded. */
  public Compatibility expect(String lua) {
    return change(() -> plan.expectations.add(lua));
  }

  /** Names saved keys that today's game may drop. */
  public Compatibility allowDiscard(String... names) {
    return change(() -> plan.allowedDiscards.addAll(List.of(names)));
  }

  /** How many saves to generate: half on each version, if there are two. The default is 300. */
  public Compatibility tries(int count) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "The number of tries must be 1 or more, but is " + count + ".");
    }
    return change(() -> plan.tries = count);
  }

  /** The same seed gives the same run. The default is 1. */
  public Compatibility seed(long seed) {
    return change(() -> plan.seed = seed);
  }

  /** Writes a folder for each failure below this one, with its save and what repeats it. */
  public Compatibility out(Path folder) {
    return change(() -> plan.out = folder);
  }

  private Compatibility change(Runnable change) {
    change.run();
    learned = null;
    return this;
  }

  /**
   * Runs every check.
   *
   * @throws dev.keepsake.KeepsakeException if a game, the corpus or the play file is missing, or if
   *     the play file or an expectation is malformed
   */
  public Report run() {
    return new Run(plan).everything();
  }

  /** Runs only the case in a folder that {@link #out} wrote. */
  public Report replay(Path failure) {
    return Run.replay(plan, failure);
  }

  /**
   * Runs every check, and returns a test for each shipped save and one for each check. A check that
   * could not run is skipped.
   */
  public Stream<DynamicTest> tests() {
    return JunitTests.of(run());
  }

  /** Sequences of the old game's actions, new games and map changes, for {@link #verify(List)}. */
  public Arbitrary<List<Step>> sequences() {
    return JqwikSteps.of(learned().moves());
  }

  /**
   * Plays the steps on the old game, or on the only one, and checks the save.
   *
   * @throws AssertionError with the failures
   */
  public void verify(List<Step> steps) {
    require(learned().failures(steps));
  }

  /**
   * Checks one save, as if it were in the corpus.
   *
   * @throws AssertionError with the failures
   */
  public void verify(byte[] save) {
    require(learned().failures(save));
  }

  private Run learned() {
    if (learned == null) {
      learned = new Run(plan).learn();
    }
    return learned;
  }

  private static void require(List<Failure> failures) {
    if (!failures.isEmpty()) {
      throw new AssertionError(Wording.failures(failures));
    }
  }
}
