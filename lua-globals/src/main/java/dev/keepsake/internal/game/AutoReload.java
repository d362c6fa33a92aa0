package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.internal.scripts.SourceFiles;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.FolderScripts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks at a game's files from a thread of its own, and reloads on the game's when they change. */
public final class AutoReload implements Extension {
  private static final long MILLISECONDS_BETWEEN_LOOKS = 200;

  private final Parts game;
  private final @Nullable Path dataFolder;
  private final Function<Supplier<Boolean>, Future<Boolean>> atFrameEnd;
  private volatile @Nullable Future<Boolean> queued;
  private @Nullable ScheduledExecutorService watcher;

  public AutoReload(
      Parts game,
      @Nullable Path dataFolder,
      Function<Supplier<Boolean>, Future<Boolean>> atFrameEnd) {
    this.game = game;
    this.dataFolder = dataFolder;
    this.atFrameEnd = atFrameEnd;
    game.host().extensions().add(this);
  }

  /** Starts or stops, and returns whether any folder is now watched. */
  public boolean set(boolean on) {
    Map<Path, Integer> folders = folders();
    if (!on || game.phase().closed || folders.isEmpty()) {
      close();
    } else if (watcher == null) {
      SourceFiles files = new SourceFiles(folders);
      watcher = Executors.newSingleThreadScheduledExecutor(AutoReload::daemon);
      var unused =
          watcher.scheduleWithFixedDelay(
              () -> look(files),
              MILLISECONDS_BETWEEN_LOOKS,
              MILLISECONDS_BETWEEN_LOOKS,
              TimeUnit.MILLISECONDS);
    }
    return watcher != null;
  }

  private Map<Path, Integer> folders() {
    Map<Path, Integer> depths = new HashMap<>();
    if (game.settings().scripts() instanceof FolderScripts scripts) {
      // A single file may lie in a home folder, which is too much to walk.
      depths.put(scripts.folder(), scripts.isSingleFile() ? 1 : Integer.MAX_VALUE);
    }
    game.variables().mods.loaded.values().forEach(mod -> depths.put(mod.root(), Integer.MAX_VALUE));
    if (dataFolder != null) {
      depths.put(dataFolder, Integer.MAX_VALUE);
    }
    depths.keySet().removeIf(each -> each.getFileSystem().provider().getScheme().equals("jar"));
    return depths;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "keepsake-watcher");
    thread.setDaemon(true);
    return thread;
  }

  private void look(SourceFiles files) {
    Future<Boolean> last = queued;
    if ((last == null || last.isDone()) && files.look()) {
      queued = atFrameEnd.apply(() -> reload(files));
    }
  }

  /** The frame may have ended long after the look, with an editor writing again. */
  private boolean reload(SourceFiles files) {
    if (watcher == null || game.phase().isBusy() || !files.take()) {
      return false;
    }
    try {
      game.reloader().reload();
      return true;
    } catch (KeepsakeException e) {
      String outcome = "\nThe game goes on as it was, and reloads at the next change.";
      game.notices().send(Notice.Kind.WARNING, Failures.describe(e) + outcome);
      return false;
    }
  }

  @Override
  public void close() {
    if (watcher != null) {
      watcher.shutdown();
      watcher = null;
    }
  }
}
