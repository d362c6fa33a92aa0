package dev.keepsake.persistence.internal.folder;

import static dev.keepsake.persistence.internal.ProfileErrors.NAME;

import dev.keepsake.files.Retry.Step;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.ProfileStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.ProfileErrors;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps the profile as the one slot of a folder of its own, inside the folder of saves. */
final class FolderProfile implements ProfileStore {
  private final Layout layout;
  private final FolderStore files;
  private final FolderWriter writer;

  FolderProfile(Path saves) {
    layout = new Layout(saves.resolve(NAME));
    files = new FolderStore(layout.root());
    writer = new FolderWriter(layout);
  }

  @Override
  public SaveFile read(int generation) {
    return attempt("read", () -> SaveFiles.read(files.locate(NAME, generation)));
  }

  @Override
  public List<Generation> history() {
    return attempt("list the generations of", () -> files.check(NAME));
  }

  @Override
  public List<SlotInfo> listSetAside() {
    return attempt("list the generations of", () -> files.setAside(NAME));
  }

  @Override
  public void update(Supplier<Optional<Replacement>> change) {
    attempt("write", () -> ownWriter().update(NAME, change));
  }

  @Override
  public boolean delete() {
    return attempt("delete", () -> ownWriter().delete(NAME));
  }

  private FolderWriter ownWriter() {
    FolderWriter.refuseLink(layout.root());
    return writer;
  }

  private <T> T attempt(String verb, Step<T> step) {
    return ProfileErrors.attempt(verb, this, () -> FolderStore.run(step));
  }

  @Override
  public String toString() {
    return "the profile in " + layout.root();
  }
}
