package dev.keepsake.qa.internal;

import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.qa.Action;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a {@link Compatibility} has gathered. */
public final class Plan {
  /** Makes a builder of one version. Its argument is the Lua files that are no part of the game. */
  public interface Boot extends Function<List<Path>, KeepsakeBuilder> {}

  final Boot game;
  public @Nullable Boot oldGame;
  public @Nullable Path mods;
  public @Nullable Path oldMods;
  public @Nullable Path playFile;
  public @Nullable Path out;
  public final List<Path> corpus = new ArrayList<>();
  public final Map<String, Action> actions = new TreeMap<>();
  public final List<String> expectations = new ArrayList<>();
  public final Set<String> allowedDiscards = new HashSet<>();
  public int tries = 300;
  public long seed = 1;

  public Plan(Boot game) {
    this.game = game;
  }

  boolean hasActions() {
    return playFile != null || !actions.isEmpty();
  }
}
