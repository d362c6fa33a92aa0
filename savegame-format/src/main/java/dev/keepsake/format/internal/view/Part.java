package dev.keepsake.format.internal.view;

import dev.keepsake.format.spi.proto.SavedObject;
import java.util.Locale;

/** The tables in which a save keeps a definition that the game holds. */
public enum Part {
  CHANGES(SavedObject.CHANGES_FIELD_NUMBER, ""),
  REMOVED(SavedObject.REMOVED_FIELD_NUMBER, "<removed>"),
  CONTENTS(SavedObject.CONTENTS_FIELD_NUMBER, "<contents>");

  private final int field;

  /** Follows the definition's name in the path of this table. */
  final String step;

  Part(int field, String step) {
    this.field = field;
    this.step = step;
  }

  /** The number of this table, or 0. */
  int of(SavedObject object) {
    return (Integer) object.getField(SavedObject.getDescriptor().findFieldByNumber(field));
  }

  void set(SavedObject.Builder object, int table) {
    object.setField(SavedObject.getDescriptor().findFieldByNumber(field), table);
  }

  /** Its name in an export. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
