package dev.keepsake.persistence.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A game's door to its store: it orders background saves, and rotates quick and auto saves. */
public final class Slots implements AutoCloseable {
  private final SaveStore store;
  private final SaveQueue queue = new SaveQueue();

  public Slots(SaveStore store) {
    this.store = store;
  }

  /** Throws {@link SaveException} if no store would take this name. */
  public static void checkName(String slot) {
    SlotNames.check("slot", slot);
  }

  /** Returns an unused slot for a quick or auto save. Its header decides what it rotates with. */
  public String nextSlot(SaveHeader.Kind kind) {
    return Rotation.freshName(kind);
  }

  /** Saves on this thread, after the pending saves that this one replaces or rotates with. */
  public void save(String slot, SaveFile file) {
    boolean rotates = Rotation.rotates(slot, file.header());
    queue.await(pending -> rotates || pending.equals(slot));
    write(slot, file);
  }

  /**
   * Encodes and saves in the background, in call order. {@code encode} runs exactly once, and what
   * it throws fails the future unchanged. This waits while too many saves are pending.
   */
  public CompletableFuture<Void> saveAsync(String slot, Supplier<SaveFile> encode) {
    return queue.submit(slot, () -> write(slot, encode.get()));
  }

  private void write(String slot, SaveFile file) {
    store.write(slot, file);
    if (Rotation.rotates(slot, file.header())) {
      try {
        Rotation.prune(store, slot, file.header());
      } catch (SaveException e) {
        System.getLogger(Slots.class.getName())
            .log(Level.WARNING, "Saved " + slot + ", but older saves stay until the next one.", e);
      }
    }
  }

  /** Reads a slot, after its pending saves. */
  public SaveFile read(String slot) {
    queue.await(slot::equals);
    return store.read(slot);
  }

  /** Words a failure to decode what {@link #read} returned as the store words its own. */
  public SaveException explain(String slot, SaveException e) {
    return Failures.explain(store, slot, 0, e);
  }

  /** Lists the slots, after all pending saves. */
  public List<SlotInfo> list() {
    queue.await(slot -> true);
    return store.list();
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
