package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveHeader.Kind;
import dev.keepsake.internal.codec.Snapshot;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.spi.Slots;
import dev.keepsake.spi.Failures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Saves, at once or in the background, and tells the game on its own thread how each went. */
public final class Saver {
  /** A background save. Its outcome is null for success, and is never an exception itself. */
  public record Pending(
      String slot, Snapshot snapshot, CompletableFuture<@Nullable KeepsakeException> outcome) {
    /** Gives the slot once the save is on disk, or fails as the save does. */
    public CompletableFuture<String> landed() {
      return outcome.thenApply(
          failure -> {
            if (failure != null) {
              throw failure;
            }
            return slot;
          });
    }
  }

  /**
   * How many saves in a row the handlers hear of, when each is started by a handler of the last.
   */
  private static final int MAX_RETRIES = 4;

  private final Deque<Pending> pending = new ArrayDeque<>();

  /** How many handlers of {@code SaveGameFailed} are running, one inside another. */
  private int failuresBeingHandled;

  private final Phase phase;
  private final Notices notices;
  private final Messages messages;
  private final Loading loading;
  private final Capturer capturer;
  private final Slots slots;

  Saver(
      Phase phase,
      Notices notices,
      Messages messages,
      Loading loading,
      Capturer capturer,
      Slots slots) {
    this.phase = phase;
    this.notices = notices;
    this.messages = messages;
    this.loading = loading;
    this.capturer = capturer;
    this.slots = slots;
  }

  Capturer capturer() {
    return capturer;
  }

  /** Whether no background save is under way. */
  boolean isIdle() {
    return pending.isEmpty();
  }

  public SaveFile toFile(LuaValue metadata) {
    phase.requireIdle("SaveGame");
    String action = "Cannot save";
    SaveFile file =
        announcing(
            "",
            () -> {
              Capture capture = take(action, "", Kind.MANUAL, metadata, false);
              SaveFile encoded = Failures.during(action, capture::encode);
              capturer.warnings().ofSave(capture.snapshot().findings());
              return encoded;
            });
    messages.send("SaveGameDone", LuaValue.NONE);
    return file;
  }

  /** Saves to {@code slot}, or for a quick or auto save to a new one, and returns the slot. */
  public String save(Kind kind, @Nullable String slot, LuaValue metadata) {
    String name = begin(kind, slot);
    Capture capture = capture(kind, name, metadata, false);
    announcing(
        name,
        () ->
            Failures.during(
                action(name),
                () -> {
                  slots.save(name, capture.encode(), capture.isSureToLoad());
                  return name;
                }));
    capturer.warnings().ofSave(capture.snapshot().findings());
    deliverFinished();
    messages.send("SaveGameDone", LuaValue.valueOf(name));
    return name;
  }

  /** Autosaves if a game is running, and makes a notice of a failure. */
  public Optional<String> tryAutoSave() {
    if (phase.closed || capturer.progress().game == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(save(Kind.AUTO, null, LuaValue.NIL));
    } catch (KeepsakeException e) {
      notices.send(Notice.Kind.SAVE_FAILED, Failures.describe(e));
      return Optional.empty();
    }
  }

  /** As {@link #save}, but it returns once the snapshot is taken. */
  public Pending saveInBackground(Kind kind, @Nullable String slot, LuaValue metadata) {
    String name = begin(kind, slot);
    Capture capture = capture(kind, name, metadata, true);
    CompletableFuture<@Nullable KeepsakeException> outcome =
        submit(name, capture)
            .handle((unused, failure) -> failure == null ? null : explain(name, failure));
    Pending save = new Pending(name, capture.snapshot(), outcome);
    pending.add(save);
    return save;
  }

  private CompletableFuture<Void> submit(String slot, Capture capture) {
    try {
      return slots.saveAsync(slot, capture::encode, capture::isSureToLoad);
    } catch (RuntimeException | Error e) {
      capture.snapshot().close();
      throw e;
    }
  }

  /** A list of the values that cannot be saved is whole as it is. */
  private static KeepsakeException explain(String slot, Throwable failure) {
    return failure instanceof KeepsakeException refusal
        ? refusal
        : Failures.of(action(slot), failure);
  }

  String begin(Kind kind, @Nullable String slot) {
    phase.requireIdle("SaveGame");
    deliverFinished();
    return Failures.during(
        "Cannot save",
        () -> {
          String name = slot == null ? slots.nextSlot(kind) : slot;
          Slots.checkName(name);
          return name;
        });
  }

  private Capture capture(Kind kind, String slot, LuaValue metadata, boolean inBackground) {
    String shown =
        switch (kind) {
          case MANUAL -> slot;
          case QUICK -> "Quick save";
          case AUTO -> "Autosave";
        };
    return announcing(slot, () -> take(action(slot), shown, kind, metadata, inBackground));
  }

  /** One walk runs at a time, so that of the save before must end first. */
  private Capture take(
      String action, String shown, Kind kind, LuaValue metadata, boolean inBackground) {
    capturer.definitions().finishWalk.run();
    try {
      return capturer.take(action, shown, kind, metadata, inBackground);
    } catch (OutOfMemoryError e) {
      throw Failures.of(action, e);
    }
  }

  private static String action(String slot) {
    return "Cannot save \"" + slot + "\"";
  }

  private <T> T announcing(String slot, Supplier<T> step) {
    try {
      return step.get();
    } catch (KeepsakeException e) {
      announceFailure(slot, e);
      throw e;
    }
  }

  private void announceFailure(String slot, KeepsakeException failure) {
    if (failuresBeingHandled == MAX_RETRIES) {
      return;
    }
    failuresBeingHandled++;
    try {
      LuaValue message = LuaValue.valueOf(Failures.describe(failure));
      messages.send("SaveGameFailed", LuaValue.varargsOf(LuaValue.valueOf(slot), message));
    } finally {
      failuresBeingHandled--;
    }
  }

  public List<SlotInfo> list() {
    return Failures.during("Cannot list the saves", slots::list).stream()
        .map(this::asTheseScriptsSeeIt)
        .toList();
  }

  private SlotInfo asTheseScriptsSeeIt(SlotInfo slot) {
    SaveHeader header = slot.header();
    String problem = header == null || slot.problem() != null ? null : loading.tooNew(header);
    return problem == null
        ? slot
        : new SlotInfo(slot.slot(), slot.summary(), slot.size(), false, problem);
  }

  public boolean delete(String slot) {
    return Failures.during("Cannot delete \"" + slot + "\"", () -> slots.delete(slot));
  }

  /** Sends the messages for the background saves that have ended, in the order of their calls. */
  void deliverFinished() {
    if (pending.isEmpty()) {
      return;
    }
    for (Pending save : List.copyOf(pending)) {
      if (!phase.isBusy() && save == pending.peek() && save.outcome.isDone()) {
        deliver(pending.remove());
      }
    }
  }

  /** Waits for a background save and for those before it, and sends their messages. */
  void await(Pending save) {
    while (pending.contains(save)) {
      deliver(pending.remove());
    }
  }

  /**
   * Waits for every background save, those that their handlers start too. A handler may start one
   * each time that it hears of one, so after a few rounds the saves end with no message.
   */
  void finishAll() {
    try {
      for (int round = 0; round < MAX_RETRIES && !pending.isEmpty(); round++) {
        await(pending.getLast());
      }
      while (!pending.isEmpty()) {
        KeepsakeException failure = pending.remove().outcome.join();
        if (failure != null) {
          notices.send(Notice.Kind.SAVE_FAILED, Failures.describe(failure));
        }
      }
    } finally {
      slots.close();
    }
  }

  private void deliver(Pending save) {
    KeepsakeException failure = save.outcome.join();
    if (failure == null) {
      capturer.warnings().ofSave(save.snapshot.findings());
      messages.send("SaveGameDone", LuaValue.valueOf(save.slot));
    } else {
      notices.send(Notice.Kind.SAVE_FAILED, Failures.describe(failure));
      announceFailure(save.slot, failure);
    }
  }
}
