package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.internal.threads.SavedThreads;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.runtime.Vm;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;

/** The running game's state, apart from the values of its variables. */
public final class GameProgress {
  /**
   * A game from its start, through any saves and loads.
   *
   * @param earlier the time played before {@code sinceNanos}
   * @param fixups the names of the fixups that have run for it, or that it never needed
   * @param unclaimed saved sections that this program has no reader for, which are carried along
   * @param carried the mods whose state it holds only to pass it on
   * @param dormant the ids of the carried mods, and of any other that it does without
   */
  record Playthrough(
      String id,
      Duration earlier,
      long sinceNanos,
      List<String> fixups,
      List<Section> unclaimed,
      List<SaveHeader.Mod> carried,
      Set<String> dormant) {
    Playthrough withMods(List<String> fixupsDone, List<SaveHeader.Mod> stillCarried) {
      return new Playthrough(id, earlier, sinceNanos, fixupsDone, unclaimed, stillCarried, dormant);
    }

    /** It stops at the most that a save can hold. */
    Duration playTime() {
      Duration longest = Duration.ofMillis(Long.MAX_VALUE);
      Duration played = earlier.plusNanos(System.nanoTime() - sinceNanos);
      return played.compareTo(longest) > 0 ? longest : played;
    }
  }

  public final RandomStreams random;
  public final Scheduler threads;
  final SavedThreads savedThreads;

  @Nullable Playthrough game;
  @Nullable LuaString map;

  /** See {@link OwnCodecs#MAPS}. A game that ends or is loaded gets another table. */
  LuaTable keptMaps = new LuaTable();

  GameProgress(long seed, Vm vm, Notices notices) {
    threads =
        new Scheduler(
            vm,
            each -> (each == Lifetime.GAME ? game : map) != null,
            text -> notices.send(Notice.Kind.CALLBACK_FAILED, text));
    savedThreads = new SavedThreads(threads);
    random = new RandomStreams(seed);
  }

  public @Nullable LuaString map() {
    return map;
  }

  /** Returns what puts all this back as it is now. */
  Runnable checkpoint() {
    Playthrough gameThen = game;
    LuaString mapThen = map;
    LuaTable keptThen = keptMaps;

    long randomThen = random.state();
    Runnable threadsThen = savedThreads.checkpoint();
    return () -> {
      threadsThen.run();
      game = gameThen;
      map = mapThen;
      keptMaps = keptThen;

      random.setState(randomThen);
    };
  }
}
