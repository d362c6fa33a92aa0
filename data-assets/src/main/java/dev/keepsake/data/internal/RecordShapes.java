package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataException;
import dev.keepsake.data.DataField;
import dev.keepsake.data.DataRef;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.FieldType.Scalar;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.AssetParser;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives a schema from a Java record and its annotations. */
final class RecordShapes {
  private static final Map<Class<?>, JavaShape> SCALARS =
      Map.of(
          Boolean.class, JavaShape.of(Scalar.BOOL, value -> ((Value.Bool) value).value()),
          Long.class, JavaShape.of(Scalar.INT, value -> ((Value.Int) value).value()),
          Integer.class, new JavaShape(Scalar.INT, (value, references) -> narrow(value), true),
          Double.class, JavaShape.of(Scalar.FLOAT, value -> ((Value.Real) value).value()),
          Float.class, JavaShape.of(Scalar.FLOAT, value -> (float) ((Value.Real) value).value()),
          String.class, JavaShape.of(Scalar.STRING, value -> ((Value.Text) value).value()),
          Value.Color.class, JavaShape.of(Scalar.COLOR, value -> value),
          Value.Vector.class, JavaShape.of(Scalar.VECTOR, value -> value),
          Value.Asset.class, JavaShape.of(Scalar.ASSET, value -> value));

  /** The records whose components are being read. */
  private final Set<Class<?>> open = new HashSet<>();

  JavaShape of(Type type) {
    if (type instanceof Class<?> plain) {
      JavaShape scalar = SCALARS.get(MethodType.methodType(plain).wrap().returnType());
      if (scalar != null) {
        return scalar;
      } else if (plain.isEnum()) {
        return enumeration(plain);
      } else if (plain.isRecord()) {
        return record(plain);
      }
    } else if (type instanceof ParameterizedType generic) {
      Type raw = generic.getRawType();
      Type argument = generic.getActualTypeArguments()[0];
      if (raw.equals(List.class)) {
        return list(of(argument));
      } else if (raw.equals(DataRef.class) || raw.equals(TableRef.class)) {
        FileKind kind = raw.equals(DataRef.class) ? FileKind.RECORD : FileKind.TABLE;
        Class<?> target = argument instanceof Class<?> named ? named : Value.Struct.class;
        return new JavaShape(
            Scalar.ASSET, (value, refs) -> refs.to(kind, (Value.Asset) value, target), false);
      }
    }
    throw Refusals.invalid(
        "A data field cannot be a "
            + type.getTypeName()
            + ". Use boolean, int, long, float, double, String, an enum, a record, List,"
            + " DataRef, TableRef, Value.Color, Value.Vector or Value.Asset.");
  }

  private static Object narrow(Value value) {
    long number = ((Value.Int) value).value();
    if (number != (int) number) {
      throw new IllegalArgumentException(number + " does not fit in a Java int.");
    }
    return (int) number;
  }

  private static JavaShape list(JavaShape item) {
    return new JavaShape(
        new FieldType.ListOf(item.type()),
        (value, references) ->
            ((Value.Items) value)
                .items().stream().map(each -> item.reader().apply(each, references)).toList(),
        item.narrow());
  }

  private static JavaShape enumeration(Class<?> type) {
    Map<String, DataField> notes = new HashMap<>();
    for (java.lang.reflect.Field field : type.getFields()) {
      notes.put(field.getName(), field.getAnnotation(DataField.class));
    }
    List<Object> constants = List.<Object>of(type.getEnumConstants());
    List<String> words = new ArrayList<>();
    for (Object constant : constants) {
      String name = ((Enum<?>) constant).name();
      boolean capitals = name.equals(name.toUpperCase(Locale.ROOT));
      words.add(nameIn(notes.get(name), capitals ? name.toLowerCase(Locale.ROOT) : name));
    }
    return JavaShape.of(
        new FieldType.EnumOf(words),
        value -> constants.get(words.indexOf(((Value.Text) value).value())));
  }

  private JavaShape record(Class<?> type) {
    if (!open.add(type)) {
      throw Refusals.invalid(type.getSimpleName() + " contains itself. Hold it through a DataRef.");
    }
    List<Field> fields = new ArrayList<>();
    List<JavaShape> shapes = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      try {
        JavaShape shape = of(component.getGenericType());
        shapes.add(shape);
        fields.add(field(component, shape));
      } catch (DataException e) {
        throw Refusals.invalid(
            type.getSimpleName() + "." + component.getName() + ": " + e.getMessage());
      }
    }
    open.remove(type);
    Constructor<?> constructor = constructor(type);
    return new JavaShape(
        new FieldType.StructOf(fields),
        (value, references) -> {
          Object[] arguments = new Object[fields.size()];
          for (int i = 0; i < arguments.length; i++) {
            Value part = requireNonNull(((Value.Struct) value).fields().get(fields.get(i).name()));
            arguments[i] = shapes.get(i).reader().apply(part, references);
          }
          return create(constructor, arguments);
        },
        false);
  }

  private static Field field(RecordComponent component, JavaShape shape) {
    DataField note = component.getAnnotation(DataField.class);
    Field field = Field.of(nameIn(note, component.getName()), shape.type());
    if (shape.narrow()) {
      field = field.withMin(Integer.MIN_VALUE).withMax(Integer.MAX_VALUE);
    }
    if (note == null) {
      return field;
    }
    field =
        field
            .withMin(Math.max(field.min(), note.min()))
            .withMax(Math.min(field.max(), note.max()))
            .withLive(note.live());
    String text = note.defaultValue();
    return text.isEmpty()
        ? field
        : withDefault(field, shape.type() == Scalar.STRING ? AssetLiterals.quote(text) : text);
  }

  /** Sets a default that is spelled as in a file. */
  static Field withDefault(Field field, String text) {
    ProblemSink refuse =
        (at, message) -> {
          throw Refusals.invalid("Bad default: " + message + ".");
        };
    Node node = requireNonNull(AssetParser.parseValue(text, refuse));
    Binder binder = new Binder(refuse, new ArrayList<>());
    return field.withDefault(requireNonNull(binder.value(node, field, field.name())));
  }

  private static String nameIn(@Nullable DataField note, String otherwise) {
    return note == null || note.name().isEmpty() ? otherwise : note.name();
  }

  private static Constructor<?> constructor(Class<?> type) {
    Class<?>[] parameters =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      if (!constructor.trySetAccessible()) {
        throw Refusals.invalid("Open the package of " + type.getName() + " to Keepsake's module.");
      }
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("Every record has a canonical constructor", e);
    }
  }

  private static Object create(Constructor<?> constructor, Object[] arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new IllegalArgumentException("its constructor threw " + cause, cause);
    }
  }
}
