package dev.keepsake.persistence.internal.folder;

import dev.keepsake.files.Retry;
import dev.keepsake.files.Retry.Step;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.ProfileStore;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.Stamped;
import dev.keepsake.persistence.internal.StoreErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.StreamSupport;

/** Keeps each slot in a file, and nothing in memory: what is in the folder is the truth. */
public final class FolderStore implements SaveStore, Stamped {
  /** So many slots are listed on several threads, which mostly overlaps waits for the disk. */
  private static final int MANY = 500;

  private final Layout layout;
  private final FolderWriter writer;

  public FolderStore(Path folder) {
    this.layout = new Layout(folder.toAbsolutePath());
    this.writer = new FolderWriter(layout);
  }

  @Override
  public void write(String slot, SaveFile file) {
    Step<SaveFile> write =
        () -> {
          writer.write(slot, file.bytes());
          return file;
        };
    StoreErrors.attempt("save", slot, () -> run(write));
  }

  @Override
  public SaveFile read(String slot) {
    return read(slot, 0);
  }

  @Override
  public SaveFile read(String slot, int generation) {
    return StoreErrors.loading(
        this, slot, generation, () -> run(() -> SaveFiles.read(locate(slot, generation))));
  }

  Path locate(String slot, int generation) throws IOException {
    if (generation == 0) {
      return layout.file(slot);
    }
    List<Path> files = generations(slot);
    if (generation < 0 || generation >= files.size()) {
      throw StoreErrors.missing();
    }
    return files.get(generation);
  }

  private List<Path> generations(String slot) throws IOException {
    Path current = layout.file(slot);
    List<Path> files = new ArrayList<>(List.of(current));
    files.addAll(new History(layout.history(slot)).earlier(current));
    return files;
  }

  @Override
  public List<SlotInfo> list() {
    return StoreErrors.listing(() -> run(() -> glance(layout.slots())));
  }

  @Override
  public Map<String, String> stamps() {
    Map<String, String> stamps = new HashMap<>();
    StoreErrors.listing(() -> run(layout::slots))
        .forEach((slot, file) -> SaveFiles.stamp(file).ifPresent(stamp -> stamps.put(slot, stamp)));
    return stamps;
  }

  private static List<SlotInfo> glance(Map<String, Path> slots) {
    Retry retry = new Retry();
    return StreamSupport.stream(slots.entrySet().spliterator(), slots.size() >= MANY)
        .map(slot -> SaveFiles.glance(slot.getKey(), slot.getValue(), retry))
        .filter(Objects::nonNull)
        .sorted(SlotInfo.NEWEST_FIRST)
        .toList();
  }

  @Override
  public List<Generation> history(String slot) {
    return StoreErrors.attempt("list the generations of", slot, () -> run(() -> check(slot)));
  }

  List<Generation> check(String slot) throws IOException {
    List<Path> files = generations(slot);
    Retry retry = new Retry();
    List<Generation> history = new ArrayList<>();
    for (int number = 0; number < files.size(); number++) {
      SlotInfo info = SaveFiles.check(slot, files.get(number), retry);
      if (info != null) {
        history.add(new Generation(number, info));
      }
    }
    return List.copyOf(history);
  }

  @Override
  public List<SlotInfo> listSetAside(String slot) {
    return StoreErrors.attempt("list the generations of", slot, () -> run(() -> setAside(slot)));
  }

  List<SlotInfo> setAside(String slot) throws IOException {
    Retry retry = new Retry();
    return new History(layout.history(slot))
        .setAside(layout.file(slot)).stream()
            .map(file -> SaveFiles.check(slot, file, retry))
            .filter(Objects::nonNull)
            .toList();
  }

  @Override
  public List<SlotInfo> listLost() {
    return StoreErrors.listing(() -> run(this::lost));
  }

  private List<SlotInfo> lost() throws IOException {
    Map<String, Path> present = layout.slots();
    List<SlotInfo> lost = new ArrayList<>();
    for (String slot : layout.slotsWithHistory()) {
      if (!present.containsKey(slot) && generations(slot).size() > 1) {
        lost.add(
            new SlotInfo(slot, null, 0, false, "its file is gone, but earlier generations remain"));
      }
    }
    return List.copyOf(lost);
  }

  @Override
  public boolean delete(String slot) {
    return StoreErrors.attempt("delete", slot, () -> run(() -> writer.delete(slot)));
  }

  @Override
  public ProfileStore profile() {
    return new FolderProfile(layout.root());
  }

  /**
   * Runs a step with the thread's interrupt put off until afterwards. File channels fail on an
   * interrupted thread, and a game that is told to stop must still be able to save.
   */
  static <T> T run(Step<T> step) {
    boolean interrupted = Thread.interrupted();
    try {
      return step.run();
    } catch (IOException e) {
      throw SaveFiles.failure(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public String toString() {
    return layout.root().toString();
  }
}
