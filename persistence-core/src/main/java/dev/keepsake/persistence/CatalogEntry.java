package dev.keepsake.persistence;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.internal.catalog.CachedVariables;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link Catalog} knows about one intact save. */
public final class CatalogEntry {
  /** Strings of more bytes than this are compared, but not kept whole. */
  public static final int MAX_STRING_BYTES = 1024;

  /**
   * A variable that is not nil.
   *
   * @param bytes as in {@link SaveView.Variable}
   * @param shape as in {@link SaveView.Variable}
   * @param value a boolean, a number or a string, and null for anything else or a longer string
   */
  public record Variable(
      String name,
      SaveView.Lifetime lifetime,
      long bytes,
      String shape,
      @Nullable SavedValue value) {}

  private final String slot;
  private final SaveFile.Summary summary;
  private final CachedVariables contents;

  CatalogEntry(String slot, SaveFile.Summary summary, CachedVariables contents) {
    this.slot = slot;
    this.summary = summary;
    this.contents = contents;
  }

  /** The slot that holds the save. */
  public String slot() {
    return slot;
  }

  /** What a load screen shows about the save. */
  public SaveHeader header() {
    return summary.header();
  }

  /** The save as a listing describes it. */
  public SlotInfo info() {
    return new SlotInfo(slot, summary, summary.size(), false, null);
  }

  /** The variables in the order they were saved. */
  public List<Variable> variables() {
    return contents.all().stream().map(CatalogEntry::whole).toList();
  }

  /** The variable of this name, unless the save lacks it or it is nil. */
  public Optional<Variable> variable(String name) {
    return contents.find(name).map(CatalogEntry::whole);
  }

  /** The same for saves whose variables have the same names, lifetimes and shapes. */
  public String shape() {
    return contents.shape();
  }

  CachedVariables contents() {
    return contents;
  }

  /** Hides a string of which only the start was kept. */
  private static Variable whole(Variable kept) {
    return kept.value instanceof SavedValue.Text text && text.bytes().length > MAX_STRING_BYTES
        ? new Variable(kept.name, kept.lifetime, kept.bytes, kept.shape, null)
        : kept;
  }

  @Override
  public String toString() {
    return slot;
  }
}
