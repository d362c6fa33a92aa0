package dev.keepsake.data;

import dev.keepsake.data.internal.AssetIdentity;
import dev.keepsake.data.internal.Contents;
import dev.keepsake.data.internal.Draft;
import dev.keepsake.data.internal.TableCsv;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A reference to an {@code .aetable}. Rows are built when they are asked for, so a page of a large
 * table costs only that page.
 *
 * @param <T> a registered Java record, or {@link Value.Struct} for any type
 */
public final class TableRef<T> extends AssetRef {
  private final Class<T> readAs;
  private final Map<String, T> rows = new HashMap<>();
  private @Nullable Contents rowsOf;

  TableRef(AssetIdentity handle, Class<T> readAs) {
    super(handle);
    this.readAs = readAs;
  }

  /** Returns this table read as another class, and throws if its type does not match. */
  public <R extends Record> TableRef<R> as(Class<R> record) {
    if (exists()) {
      handle.library().javaTypes().check(handle, record);
    }
    return new TableRef<>(handle, record);
  }

  /** Returns the data type of the rows. */
  public DataType type() {
    return handle.contents().type();
  }

  /** Returns the ids in the file's order. It is the same object until the table changes. */
  public List<String> rowIds() {
    return handle.contents().rowIds();
  }

  /** Returns whether a row has this id. */
  public boolean has(String id) {
    return handle.contents().rows().containsKey(id);
  }

  /** Returns a row, or throws an error that starts with {@code AES6004}. */
  public T row(String id) {
    Contents contents = handle.contents();
    if (contents != rowsOf) {
      rows.clear();
      rowsOf = contents;
    }
    return rows.computeIfAbsent(id, unused -> convert(values(id), readAs));
  }

  /** Returns all rows in the file's order. */
  public List<T> rows() {
    return rowIds().stream().map(this::row).toList();
  }

  /** Returns every field of a row: the defaults, then what the row sets. */
  public Value.Struct values(String id) {
    return handle.contents().row(path(), id);
  }

  /** Returns only the fields that a row sets. */
  public Value.Struct ownValues(String id) {
    return handle.contents().ownRow(path(), id);
  }

  /** Returns a token for the file's bytes as they were last read or written. */
  public String revision() {
    return handle.revision();
  }

  /**
   * Starts an edit of the file. Saving rewrites the whole file, so put many changes in one edit.
   *
   * @param revision the {@link #revision} that the user was shown
   * @throws DataException in play, or if the file has changed
   */
  public Edit edit(String revision) {
    return new Edit(new Draft(handle, revision));
  }

  /**
   * Returns the table as UTF-8 CSV: {@code id}, then each bool, number, string, enum and asset
   * field, blank where a row does not set it. Text that a spreadsheet would take for a formula, or
   * whose digits it would alter, gets a leading apostrophe; text that is empty or has spaces at an
   * end gets visible quotes. Import removes both.
   */
  public byte[] toCsv() {
    return new TableCsv(handle).export();
  }

  /** Writes {@link #toCsv} to {@code TABLE.csv} beside the table, and returns that file. */
  public Path exportCsv() {
    return new TableCsv(handle).exportFile();
  }

  /** Imports {@code TABLE.csv} from beside the table. See {@link #importCsv(String, byte[])}. */
  public Imported importCsv() {
    return new TableCsv(handle).importFile();
  }

  /** Imports a {@code TABLE.csv} that is in another encoding, as Excel's plain CSV is. */
  public Imported importCsv(Charset encoding) {
    return new TableCsv(handle).importFile(encoding);
  }

  /**
   * Makes the table's rows those of a CSV file, in its order. Fields without a column are kept, and
   * if nothing differs the table's file is not touched. An asset cell holds an id or a path; a file
   * that is named by path and has no id gets one.
   *
   * @param name what to call the CSV file in problems
   * @throws DataException with every bad cell, unknown column and repeated id in its {@link
   *     DataException#problems}; also in play, or if the table's file has changed since it was
   *     read. No file then changes
   */
  public Imported importCsv(String name, byte[] csv) {
    return new TableCsv(handle).importBytes(name, csv);
  }

  /**
   * Returns what {@link #importCsv(String, byte[])} would do, or throws as it would. No file
   * changes.
   */
  public Preview previewCsv(String name, byte[] csv) {
    return new TableCsv(handle).preview(name, csv);
  }

  /** What an import would do, with each cell that it would change in a row that stays. */
  public record Preview(Imported rows, List<Cell> cells) {
    /** One cell, spelled as an export has it: blank if the field is not set. */
    public record Cell(String row, String field, String before, String after) {}

    public Preview {
      cells = List.copyOf(cells);
    }
  }

  /**
   * What an import did, by row id.
   *
   * @param changed the fields that changed in each row
   * @param reordered whether the rows that stayed are in another order
   */
  public record Imported(
      List<String> added,
      Map<String, List<String>> changed,
      List<String> removed,
      boolean reordered) {
    public Imported {
      added = List.copyOf(added);
      changed = Collections.unmodifiableMap(new LinkedHashMap<>(changed));
      removed = List.copyOf(removed);
    }

    /** Returns whether the table is as it was. */
    public boolean changedNothing() {
      return added.isEmpty() && changed.isEmpty() && removed.isEmpty() && !reordered;
    }
  }

  /** Changes to one table. Each is checked when it is made, and none applies until saved. */
  public static final class Edit {
    private final Draft draft;

    private Edit(Draft draft) {
      this.draft = draft;
    }

    /** Adds a row at the end, which sets no field. */
    public Edit add(String row) {
      draft.add(row);
      return this;
    }

    /** Removes a row. If the file repeats its id, the next such row takes its place. */
    public Edit remove(String row) {
      draft.remove(row);
      return this;
    }

    /** Sets a field or a path through structs. A struct sets just the fields that it has. */
    public Edit set(String row, String field, Value value) {
      draft.set(row, field, value);
      return this;
    }

    /** Gives a field its default again. */
    public Edit revert(String row, String field) {
      draft.set(row, field, null);
      return this;
    }

    /** Writes the file. Refused for the same reasons as {@link TableRef#edit}. */
    public void save() {
      draft.save();
    }
  }
}
