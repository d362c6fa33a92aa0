package dev.keepsake.data;

import dev.keepsake.data.internal.AssetIdentity;
import dev.keepsake.data.internal.Draft;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A reference to an {@code .aedata} record. Keep the reference and call {@link #get} when needed:
 * the record that it returns is a snapshot.
 *
 * @param <T> a registered Java record, or {@link Value.Struct} for any type
 */
public final class DataRef<T> extends AssetRef {
  private final Class<T> readAs;
  private Value.@Nullable Struct lastValues;
  private @Nullable T lastRecord;

  DataRef(AssetIdentity handle, Class<T> readAs) {
    super(handle);
    this.readAs = readAs;
  }

  /** Returns the record as it is now. Until it changes, this allocates nothing. */
  public T get() {
    Value.Struct values = values();
    if (lastRecord == null || values != lastValues) {
      lastRecord = convert(values, readAs);
      lastValues = values;
    }
    return lastRecord;
  }

  /** Returns this asset read as another class, and throws if its type does not match. */
  public <R extends Record> DataRef<R> as(Class<R> record) {
    if (exists()) {
      handle.library().javaTypes().check(handle, record);
    }
    return new DataRef<>(handle, record);
  }

  /** Returns the data type that the file names. */
  public DataType type() {
    return handle.contents().type();
  }

  /**
   * Returns every field: the defaults, then the bases, the file and tuning, with structs overlaid
   * field by field. It is the same object until one of those changes, so a cache can compare it by
   * identity. A value outside its range reads as written, and one of the wrong kind as not set.
   */
  public Value.Struct values() {
    return handle.values();
  }

  /** Returns only the fields, and the fields of structs, that the file sets. */
  public Value.Struct ownValues() {
    return handle.contents().own();
  }

  /** Returns what the fields would be if this asset set none: its base's values or the defaults. */
  public Value.Struct inheritedValues() {
    return handle.inherited();
  }

  /** Returns the record that this one is based on. */
  public Optional<DataRef<T>> base() {
    return handle.base().map(base -> new DataRef<>(base, readAs));
  }

  /**
   * Changes a live field in play, here and in every asset that inherits it from here. No record
   * changes on disk until {@link DataAssets#keepTuning}.
   *
   * @param field a name, or a path through structs such as {@code knockback.force}
   * @throws DataException outside play, or if the field is not live, or the value is of the wrong
   *     kind or outside the range. Nothing then changes
   */
  public void tune(String field, Value value) {
    handle.library().play().tune(handle, field, value);
  }

  /** Tunes an {@code int} or {@code float} field. See {@link #tune(String, Value)}. */
  public void tune(String field, double value) {
    tune(field, new Value.Real(value));
  }

  /** Tunes an {@code int} or {@code float} field. See {@link #tune(String, Value)}. */
  public void tune(String field, long value) {
    tune(field, new Value.Int(value));
  }

  /**
   * Drops the tuning of a field, which then follows its file or its base again. Tuning it to the
   * value that it had would hold it there when the base changes.
   */
  public void untune(String field) {
    handle.library().play().untune(handle, field);
  }

  /** Returns a token for the file's bytes as they were last read or written. */
  public String revision() {
    return handle.revision();
  }

  /**
   * Starts an edit of the file.
   *
   * @param revision the {@link #revision} that the user was shown
   * @throws DataException in play, while tuning awaits keep or discard, or if the file has changed
   */
  public Edit edit(String revision) {
    return new Edit(new Draft(handle, revision));
  }

  /** Changes to one record. Each is checked when it is made, and none applies until saved. */
  public static final class Edit {
    private final Draft draft;

    private Edit(Draft draft) {
      this.draft = draft;
    }

    /** Sets a field or a path through structs. A struct sets just the fields that it has. */
    public Edit set(String field, Value value) {
      draft.set(field, value);
      return this;
    }

    /** Makes a field follow the base, or the default, again. */
    public Edit revert(String field) {
      draft.set(field, null);
      return this;
    }

    /**
     * Writes the fields that differ from the base, and keeps any that the type does not know.
     * Refused for the same reasons as {@link DataRef#edit}.
     */
    public void save() {
      draft.save();
    }
  }
}
