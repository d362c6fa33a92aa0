package dev.keepsake;

import dev.keepsake.format.SaveHeader.Kind;
import dev.keepsake.internal.game.Metadata;
import dev.keepsake.internal.game.NewestSave;
import dev.keepsake.internal.game.Parts;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.spi.Failures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * What a game's menus need of its saves: Continue, thumbnails, an autosave on the way out, and
 * metadata on quick, auto and byte saves. Metadata is as for {@link Keepsake#save(String, Map)}.
 */
public final class Saves {
  /**
   * The save that {@link #loadNewest} loaded.
   *
   * @param passedOver the saves that could not load and are newer, or whose date cannot be read
   */
  public record Newest(String slot, LoadReport report, List<PassedOver> passedOver) {
    public Newest {
      passedOver = List.copyOf(passedOver);
    }
  }

  /** A save that could not load, with a message that is fit to show. */
  public record PassedOver(String slot, String problem) {}

  private final Parts game;

  Saves(Parts game) {
    this.game = game;
  }

  /**
   * {@code LoadNewest}: loads the newest save that can load. Each that it passes over is in the
   * result, comes as a {@link Notice}, and stays in its slot.
   *
   * @return empty if there are no saves
   * @throws KeepsakeException if there are saves and none can load. The running game is as it was
   */
  public Optional<Newest> loadNewest() {
    return NewestSave.load(game);
  }

  /** The PNG image of a slot that {@link Keepsake#listSaves} gave, if it has one. */
  public Optional<byte[]> thumbnail(String slot) {
    return Failures.during(
        "Cannot read the thumbnail of \"" + slot + "\"",
        () -> game.settings().store().thumbnail(slot));
  }

  /** Saves to a new slot among this playthrough's quick saves, and returns the slot. */
  public String quickSave(Map<String, ?> metadata) {
    return game.saver().save(Kind.QUICK, null, Metadata.toLua(metadata));
  }

  /** As {@link #quickSave}, in the background as for {@link Keepsake#saveAsync(String)}. */
  public CompletableFuture<String> quickSaveAsync(Map<String, ?> metadata) {
    return game.saver().saveInBackground(Kind.QUICK, null, Metadata.toLua(metadata)).landed();
  }

  /** Saves to a new slot among this playthrough's autosaves, and returns the slot. */
  public String autoSave(Map<String, ?> metadata) {
    return game.saver().save(Kind.AUTO, null, Metadata.toLua(metadata));
  }

  /** As {@link #autoSave}, in the background as for {@link Keepsake#saveAsync(String)}. */
  public CompletableFuture<String> autoSaveAsync(Map<String, ?> metadata) {
    return game.saver().saveInBackground(Kind.AUTO, null, Metadata.toLua(metadata)).landed();
  }

  /**
   * Autosaves if a game is running, for a moment such as the exit, when no caller could handle a
   * failure. A failure or a veto comes as a {@link Notice}.
   *
   * @return the slot, if the save is on disk
   */
  public Optional<String> tryAutoSave() {
    return game.saver().tryAutoSave();
  }

  /** Returns a save file's bytes, for a game that stores them itself. */
  public byte[] saveToBytes(Map<String, ?> metadata) {
    return game.saver().toFile(Metadata.toLua(metadata)).bytes();
  }
}
