package dev.keepsake.persistence.spi;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.number;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.ChildJvm;
import dev.keepsake.persistence.SaveStore;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("FutureReturnValueIgnored") // What a game sees without the future is the point.
class SlotsTest {
  @TempDir Path folder;
  private final CompletableFuture<Void> gate = new CompletableFuture<>();
  private SaveStore store;
  private Slots slots;

  @BeforeEach
  void open() {
    store = SaveStore.folder(folder);
    slots = new Slots(store);
  }

  private Supplier<SaveFile> held(int n) {
    return () -> gate.thenApply(open -> numbered(n)).join();
  }

  /** Shows that a call waits for the gate, then opens it. */
  private void blocks(Runnable call) throws InterruptedException {
    Thread caller = new Thread(call);
    caller.start();
    while (caller.getState() != Thread.State.WAITING) {
      assertThat(caller.isAlive()).isTrue();
      Thread.sleep(1);
    }
    gate.complete(null);
    caller.join();
  }

  @Test
  void savesLandInCallOrder() throws InterruptedException {
    slots.saveAsync("main", held(1), () -> true);
    slots.saveAsync("main", () -> numbered(2), () -> true);
    blocks(() -> slots.save("main", numbered(3), true));
    assertThat(generations(store, "main")).containsExactly(3, 2, 1);
  }

  @Test
  void aLoadWaitsForItsOwnSlotOnly() throws InterruptedException {
    slots.saveAsync("main", held(1), () -> true);
    slots.save("other", numbered(2), true);
    assertThat(number(slots.load("other").read())).isEqualTo(2);
    int[] read = {0};
    blocks(() -> read[0] = number(slots.load("main").read()));
    assertThat(read).containsExactly(1);
  }

  @Test
  void aPendingSaveDoesNotUndoALaterDelete() throws InterruptedException {
    slots.saveAsync("main", held(1), () -> true);
    blocks(() -> slots.delete("main"));
    assertThat(slots.list()).isEmpty();
  }

  @Test
  void closingWaitsEvenForASaveWhoseFutureWasCancelled() throws InterruptedException {
    slots.saveAsync("main", held(1), () -> true).cancel(true);
    blocks(slots::close);
    assertThat(generations(store, "main")).containsExactly(1);
  }

  @Test
  void aGameThatOutrunsTheDiskWaits() throws InterruptedException {
    for (int n = 0; n < SaveQueue.MAX_PENDING; n++) {
      slots.saveAsync("main", held(n), () -> true);
    }
    blocks(() -> slots.saveAsync("main", held(99), () -> true));
    assertThat(number(slots.load("main").read())).isEqualTo(99);
  }

  @Test
  void aFailureReachesItsFutureAndStopsNoOtherSave() {
    Error failure = new OutOfMemoryError();
    CompletableFuture<Void> failed =
        slots.saveAsync(
            "main",
            () -> {
              throw failure;
            },
            () -> true);
    CompletableFuture<Void> refused = slots.saveAsync("", () -> numbered(1), () -> true);
    CompletableFuture<Void> saved = slots.saveAsync("main", () -> numbered(2), () -> true);
    slots.close();
    assertThat(failed.handle((none, e) -> e)).isCompletedWithValue(failure);
    assertThat(refused).isCompletedExceptionally();
    assertThat(saved).isCompleted();
  }

  @Test
  void aCallbackMayUseTheSlots() {
    CompletableFuture<Integer> read =
        slots
            .saveAsync("main", held(1), () -> true)
            .thenApply(none -> number(slots.load("main").read()));
    slots.saveAsync("main", () -> numbered(2), () -> true);
    gate.complete(null);
    assertThat(read.join()).isEqualTo(2);
  }

  @Test
  void aBodyThatFailsToDecodeNamesTheGenerationBefore() {
    slots.save("main", numbered(1), true);
    slots.save("main", numbered(2), true);
    Slots.Load load = slots.load("main");
    load.read();
    assertThat(load.failedToDecode(SaveException.damaged("its body is malformed")))
        .hasMessage(
            """
            Cannot load "main": the save is damaged: its body is malformed.
            The newest intact generation is 1, saved at 2030-01-01T00:00:01Z. \
            Bring it back with SaveStore.restore or `keepsake restore`.""");
  }

  static final class Quitter {
    public static void main(String[] arguments) {
      Slots slots = new Slots(SaveStore.folder(Path.of(arguments[0])));
      CompletableFuture<Void> gate = new CompletableFuture<>();
      CompletableFuture<Void> first =
          slots.saveAsync("main", () -> gate.thenApply(open -> numbered(1)).join(), () -> true);
      slots.saveAsync("main", () -> numbered(2), () -> true);
      if (arguments[1].equals("exit in a callback")) {
        Runtime.getRuntime().addShutdownHook(new Thread(slots::close));
        first.thenRun(() -> System.exit(0));
      }
      gate.complete(null);
      if (arguments[1].equals("exit")) {
        System.exit(0);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"return", "exit", "exit in a callback"})
  void aGameThatQuitsWithoutClosingLosesNothing(String how) throws Exception {
    Process game = ChildJvm.start(Quitter.class, folder, how);
    try {
      assertThat(game.waitFor(50, TimeUnit.SECONDS)).isTrue();
    } finally {
      game.destroyForcibly();
    }
    assertThat(generations(store, "main")).containsExactly(2, 1);
  }
}
