package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataException;
import dev.keepsake.data.DataType;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import java.util.HashMap;
import java.util.Map;

/** The Java records that a game has registered, and the names of their data types. */
public final class JavaTypes {
  /** Makes the typed reference that a record's component holds. */
  @FunctionalInterface
  public interface References {
    Object to(FileKind kind, Value.Asset link, Class<?> record);
  }

  private record Registered(DataType type, JavaShape shape) {}

  private final Map<Class<?>, Registered> byClass = new HashMap<>();

  public DataType register(AssetLibrary library, String name, Class<? extends Record> record) {
    JavaShape shape = new RecordShapes().of(record);
    DataType type = new DataType(name, (FieldType.StructOf) shape.type());
    Registered earlier = byClass.get(record);
    if (earlier != null && !earlier.type().equals(type)) {
      throw Refusals.invalid(
          record.getSimpleName() + " is already registered as " + earlier.type().name() + ".");
    }
    library.register(type);
    byClass.put(record, new Registered(type, shape));
    return type;
  }

  /** Throws unless the asset can be read as this class. */
  public void check(AssetIdentity handle, Class<?> as) {
    if (as == Value.Struct.class) {
      return;
    }
    String headline = "Cannot read " + handle.file() + " as " + as.getSimpleName();
    Registered registered = byClass.get(as);
    if (registered == null) {
      throw Refusals.invalid(
          headline + ": call register(name, " + as.getSimpleName() + ".class) first.");
    }
    String actual = handle.contents().type().name();
    if (!actual.equals(registered.type().name())) {
      throw Refusals.invalid(
          headline + ": its type is " + actual + ", not " + registered.type().name() + ".");
    }
  }

  public <T> T convert(
      AssetIdentity handle, Value.Struct values, Class<T> as, References references) {
    if (as == Value.Struct.class) {
      return as.cast(values);
    }
    check(handle, as);
    try {
      return as.cast(requireNonNull(byClass.get(as)).shape().reader().apply(values, references));
    } catch (IllegalArgumentException e) {
      DataException refusal =
          Refusals.invalid(
              "Cannot read %s as %s: %s"
                  .formatted(handle.file(), as.getSimpleName(), e.getMessage()));
      refusal.initCause(e);
      throw refusal;
    }
  }
}
