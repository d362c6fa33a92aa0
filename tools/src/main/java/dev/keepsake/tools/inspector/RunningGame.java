package dev.keepsake.tools.inspector;

import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.Problem;
import dev.keepsake.qa.spi.LoadTrial;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.tools.data.GameData;
import io.javalin.http.ServiceUnavailableResponse;
import java.nio.file.FileSystems;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game in this process, whose state is touched only on its own thread, between frames. */
final class RunningGame implements InspectedGame {
  private static final int PATIENCE_SECONDS = 5;
  private static final Duration FROZEN_AFTER = Duration.ofSeconds(2);

  private final Keepsake game;

  /** Starts other instances of it. Without it they get the scripts alone. */
  private final @Nullable GameProvider copies;

  private final boolean hasMods;

  /** A task that does nothing, and when it was given to the game. */
  private Future<?> ping = CompletableFuture.completedFuture(true);

  private long pingedAt;

  RunningGame(Keepsake game, @Nullable GameProvider copies) {
    this.game = game;
    this.copies = copies;
    this.hasMods = !game.probe().mods().isEmpty();
  }

  Keepsake game() {
    return game;
  }

  /** Whether the game has left an earlier call's task waiting for too long. It never waits. */
  synchronized boolean isFrozen() {
    if (ping.isDone()) {
      ping = game.submit(unused -> true);
      pingedAt = System.nanoTime();
    }
    return System.nanoTime() - pingedAt > FROZEN_AFTER.toNanos();
  }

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

  /** Its own scripts have loaded, so only its mods and its assets can have any. */
  @Override
  public List<Problem> problems() {
    return onItsThread(
        running ->
            Stream.concat(
                    GameData.problemsOfMods(running.probe()).stream(),
                    running.data().problems().stream())
                .toList());
  }

  @Override
  public Map<String, String> mods() {
    return onItsThread(running -> LoadTrial.modsOf(running.probe()));
  }

  /**
   * Without a provider, only scripts in a plain folder can be shared with a second instance. If
   * they were in a zip or a jar, closing that instance would close the archive for the running game
   * too.
   */
  @Override
  public KeepsakeBuilder builder() {
    if (copies != null) {
      return copies.get();
    } else if (hasMods) {
      throw new KeepsakeException(
          "A copy of this game would lack its mods.\nGive ToolsEndpoint.open its GameProvider.");
    } else if (game.probe().scripts() instanceof FolderScripts scripts
        && scripts.folder().getFileSystem() == FileSystems.getDefault()) {
      return Keepsake.builder().scripts(scripts);
    }
    throw new KeepsakeException(
        "This game's scripts are not in a folder.\nGive ToolsEndpoint.open its GameProvider.");
  }
}
