package dev.keepsake.qa.internal;

import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.qa.internal.checks.Discards;
import dev.keepsake.qa.internal.checks.Shapes;
import dev.keepsake.qa.internal.play.Actions;
import dev.keepsake.qa.internal.play.Version;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The versions under test, and the checks that learn from one trial for the next. */
final class Subject {
  final Plan plan;
  final Version game;
  final @Nullable Version oldGame;
  final Shapes shapes;
  final Discards discards;

  /** What limited the run. */
  final Set<String> notes = new LinkedHashSet<>();

  Subject(Plan plan) {
    this.plan = plan;
    Actions actions = new Actions(plan.playFile, plan.actions);
    List<Path> others = plan.playFile == null ? List.of() : List.of(plan.playFile);
    Plan.Boot old = plan.oldGame == null && plan.oldMods != null ? plan.game : plan.oldGame;
    Path oldMods = plan.oldMods == null ? plan.mods : plan.oldMods;
    Set<String> endless = new HashSet<>();
    game =
        new Version(
            () -> withMods(plan.game.apply(others), plan.mods),
            actions,
            endless,
            plan.allowedDiscards);
    oldGame =
        old == null
            ? null
            : new Version(
                () -> withMods(old.apply(others), oldMods), actions, endless, plan.allowedDiscards);
    shapes = new Shapes(game, oldGame);
    discards = new Discards(game, oldGame, shapes, plan.allowedDiscards);
  }

  private static KeepsakeBuilder withMods(KeepsakeBuilder builder, @Nullable Path folder) {
    return folder == null ? builder : builder.mods(folder);
  }

  Version maker(Trial.Origin origin) {
    return origin == Trial.Origin.OLD_GAME ? Objects.requireNonNull(oldGame) : game;
  }

  /** The origin of the generated saves that stand for those of players. */
  Trial.Origin playersOrigin() {
    return oldGame == null ? Trial.Origin.NEW_GAME : Trial.Origin.OLD_GAME;
  }

  /**
   * Whether expectations are tested on saves that today's game made. They are about players' saves,
   * so that is only when there is no old game, and either no corpus or some play.
   */
  boolean expectsOfOwnSaves() {
    return oldGame == null && (plan.corpus.isEmpty() || plan.hasActions());
  }
}
