package dev.keepsake.tools.inspector;

import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.Problem;
import dev.keepsake.spi.FolderScripts;
import io.javalin.http.ServiceUnavailableResponse;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A game in this process, whose state is touched only on its own thread, between frames.
 *
 * @param copies starts other instances of it. Without it they get the scripts alone
 */
record RunningGame(Keepsake game, @Nullable GameProvider copies) implements InspectedGame {
  private static final int PATIENCE_SECONDS = 5;

  /** Waits for the work's result. Work that is given up on never starts. */
  <T> T onItsThread(Function<Keepsake, T> work) {
    AtomicBoolean claimed = new AtomicBoolean();
    CompletableFuture<Optional<T>> result =
        game.submit(g -> claimed.getAndSet(true) ? Optional.empty() : Optional.of(work.apply(g)));
    try {
      try {
        return result.get(PATIENCE_SECONDS, TimeUnit.SECONDS).orElseThrow();
      } catch (TimeoutException e) {
        if (claimed.getAndSet(true)) {
          return result.get().orElseThrow();
        }
        result.cancel(false);
        throw new ServiceUnavailableResponse(
            "The game has not ended a frame for %s seconds.\nIt must call endFrame, or deliver while it is paused."
                .formatted(PATIENCE_SECONDS));
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      claimed.set(true);
      Thread.currentThread().interrupt();
      throw new ServiceUnavailableResponse("The game is closing its endpoint.");
    }
  }

  @Override
  public <T> T withAssets(Function<DataAssets, T> work) {
    return onItsThread(running -> work.apply(running.data()));
  }

  @Override
  public void reload() {
    onItsThread(Keepsake::reload);
  }

  /** Its scripts have loaded, so only its assets can have any. */
  @Override
  public List<Problem> problems() {
    return withAssets(DataAssets::problems);
  }

  /** Closing a second instance would close an archive under the first. */
  @Override
  public KeepsakeBuilder builder() {
    if (copies != null) {
      return copies.get();
    } else if (game.probe().scripts() instanceof FolderScripts scripts
        && scripts.folder().getFileSystem() == FileSystems.getDefault()) {
      return Keepsake.builder().scripts(scripts);
    }
    throw new KeepsakeException(
        "This game's scripts are not in a folder.\nGive ToolsEndpoint.open its GameProvider.");
  }
}
