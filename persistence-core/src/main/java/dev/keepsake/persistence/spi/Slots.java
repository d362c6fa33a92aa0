package dev.keepsake.persistence.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.SlotNames;
import dev.keepsake.persistence.internal.StoreErrors;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a game uses its store: this orders background saves, and rotates quick and auto saves. */
public final class Slots implements AutoCloseable {
  private final SaveStore store;
  private final SaveClock clock;
  private final SaveQueue queue = new SaveQueue();

  public Slots(SaveStore store) {
    this(store, SaveClock.SYSTEM);
  }

  Slots(SaveStore store, SaveClock clock) {
    this.store = store;
    this.clock = clock;
  }

  /** Returns the time for a new save's header. */
  public Instant nextTime() {
    return clock.next();
  }

  /** Throws {@link SaveException} if no store would take this name. */
  public static void checkName(String slot) {
    SlotNames.check("slot", slot);
  }

  /** Returns an unused slot for a quick or auto save. Its header decides what it rotates with. */
  public String nextSlot(SaveHeader.Kind kind) {
    return Rotation.freshName(kind);
  }

  /**
   * Saves on this thread, after the pending saves that this one replaces or rotates with.
   *
   * @param displaces whether older quick or auto saves may be deleted to make room. A save that
   *     might not load must not push out one that does
   */
  public void save(String slot, SaveFile file, boolean displaces) {
    boolean rotates = Rotation.rotates(slot, file.header());
    queue.await(pending -> rotates || pending.equals(slot));
    write(slot, file, displaces);
  }

  /**
   * Encodes and saves in the background, in call order. {@code encode} runs exactly once, and what
   * it throws fails the future unchanged. This waits while too many saves are pending.
   *
   * @param displaces as for {@link #save}. It is asked once the save is encoded
   */
  public CompletableFuture<Void> saveAsync(
      String slot, Supplier<SaveFile> encode, BooleanSupplier displaces) {
    return queue.submit(slot, () -> write(slot, encode.get(), displaces.getAsBoolean()));
  }

  private void write(String slot, SaveFile file, boolean displaces) {
    store.write(slot, file);
    if (displaces && Rotation.rotates(slot, file.header())) {
      try {
        Rotation.prune(store, slot, file.header());
      } catch (RuntimeException | OutOfMemoryError e) {
        System.getLogger(Slots.class.getName())
            .log(Level.WARNING, "Saved " + slot + ", but older saves stay until the next one.", e);
      }
    }
  }

  /** Returns the steps of a load of this slot. Nothing is read yet. */
  public Load load(String slot) {
    return new Load(slot);
  }

  /** One load of a slot. The store is told how it ended, unless the game refused the save. */
  public final class Load {
    private final String slot;
    private SaveStore.@Nullable Load begun;

    private Load(String slot) {
      this.slot = slot;
    }

    /** Reads the slot, after its pending saves. */
    public SaveFile read() {
      queue.await(slot::equals);
      begun = store.beginLoad(slot);
      return begun.file();
    }

    /**
     * Tells the store that the save did not decode, and returns the error with the slot's name and
     * its newest intact generation.
     */
    public SaveException failedToDecode(SaveException e) {
      if (e.reason() == SaveException.Reason.DAMAGED) {
        Objects.requireNonNull(begun).foundDamaged();
      }
      return StoreErrors.explain(store, slot, 0, e);
    }

    /**
     * Tells the store that the game plays on from this save. It first waits for any save that the
     * previous game began during the load: otherwise that save would count as following this one,
     * and not as a conflict.
     */
    public void succeeded() {
      queue.await(slot::equals);
      Objects.requireNonNull(begun).succeeded();
    }
  }

  /** Lists the slots, latest first, after all pending saves. */
  public List<SlotInfo> list() {
    queue.await(slot -> true);
    return clock.latestFirst(store.list());
  }

  /** Deletes a slot, after its pending saves. */
  public boolean delete(String slot) {
    queue.await(slot::equals);
    return store.delete(slot);
  }

  /** Waits until every pending save has ended and its future is complete. */
  @Override
  public void close() {
    queue.await(slot -> true);
  }
}
