package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.keepsake.spi.Steps;
import dev.keepsake.values.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;
import org.luaj.vm2.Varargs;

/** A record or a plain class, saved as its fields. */
final class FieldsForm extends Form {
  /** One field. */
  static final class Property {
    final String name;
    final Field field;
    private final JavaType type;
    private final Class<?> declared;
    private final LuaValue key;

    /** Whether it is of a game's own class, and so can hold only an object. */
    private final boolean ofObjects;

    private final LuaValue[] formerKeys;

    Property(String name, List<String> formerNames, Field field, JavaType type) {
      this.name = name;
      this.field = field;
      this.type = type;
      declared = type.getRawClass();
      key = LuaValue.valueOf(name);
      ofObjects =
          !(declared.isPrimitive()
              || declared.isInterface()
              || declared.isEnum()
              || declared.getName().startsWith("java.")
              || LuaValue.class.isAssignableFrom(declared)
              || declared == Varargs.class);
      formerKeys = formerNames.stream().map(LuaValue::valueOf).toArray(LuaValue[]::new);
    }

    private LuaValue write(Object object, Writer writer) throws IllegalAccessException {
      if (declared == int.class) {
        return LuaValue.valueOf(field.getInt(object));
      } else if (declared == float.class || declared == double.class) {
        return LuaValue.valueOf(field.getDouble(object));
      } else if (declared == boolean.class) {
        return LuaValue.valueOf(field.getBoolean(object));
      }
      Object value = field.get(object);
      return ofObjects && value != null ? writer.writeObject(value) : writer.write(value, declared);
    }

    /** The usual kinds go without a box. */
    private void set(Object object, LuaValue saved, Reader reader) throws IllegalAccessException {
      if (declared == int.class && saved instanceof LuaInteger number) {
        field.setInt(object, number.v);
      } else if (declared == float.class
          && saved instanceof LuaNumber
          && (float) saved.todouble() == saved.todouble()) {
        field.setFloat(object, (float) saved.todouble());
      } else if (declared == double.class && saved instanceof LuaNumber) {
        field.setDouble(object, saved.todouble());
      } else if (declared == boolean.class && saved instanceof LuaBoolean flag) {
        field.setBoolean(object, flag.v);
      } else {
        field.set(object, reader.read(saved, type, key));
      }
    }
  }

  /** For the keys of a saved table, where each property's value is, or -1. */
  private record Places(
      TableLayout layout, int[] positions, List<String> defaulted, List<String> discarded) {}

  private static final Object[] NO_ARGUMENTS = {};

  private final Property[] properties;
  private final Executable creator;

  /** For each of the creator's parameters, its property, or -1. */
  private final int[] arguments;

  private final boolean isRecord;
  private final JavaMark mark;
  private final TableLayout layout;

  /** Objects of a class nearly always share a few layouts. Threads may race to fill this. */
  private final @Nullable Places[] recent = new Places[16];

  FieldsForm(String name, List<Property> properties, Executable creator, int[] arguments) {
    super(name);
    this.properties = properties.toArray(Property[]::new);
    this.creator = creator;
    this.arguments = arguments;
    isRecord = creator.getDeclaringClass().isRecord();
    mark = JavaMark.object(name, "", "");
    layout = layoutOf(properties.stream().map(each -> each.key).toArray(LuaValue[]::new));
  }

  Stream<JavaType> types() {
    return Stream.of(properties).map(each -> each.type);
  }

  @Override
  void write(Object object, LuaTable table, Writer writer) {
    LuaValue[] values = new LuaValue[properties.length];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = properties[i].write(object, writer);
      }
    } catch (IllegalAccessException e) {
      throw Misfit.of("reading " + name, e);
    }
    fillTable(table, mark, NONE, layout, values);
  }

  private Places placesIn(TableImage saved) {
    int cell =
        saved.layout().isShared()
            ? System.identityHashCode(saved.layout()) & (recent.length - 1)
            : 0;
    Places known = recent[cell];
    if (known != null && known.layout == saved.layout() && saved.fields() == saved.positions()) {
      return known;
    }
    int[] positions = new int[properties.length];
    BitSet taken = new BitSet();
    List<String> defaulted = new ArrayList<>(0);
    for (int i = 0; i < positions.length; i++) {
      positions[i] = -1;
      // A definition may have both: play's change under the old name, the scripts' value under the
      // new.
      for (int k = -1; k < properties[i].formerKeys.length; k++) {
        int at = saved.position(k < 0 ? properties[i].key : properties[i].formerKeys[k]);
        if (at >= 0) {
          positions[i] = at;
          taken.set(at);
        }
      }
      if (positions[i] < 0) {
        defaulted.add(name + Steps.to(properties[i].key));
      }
    }
    List<String> discarded = new ArrayList<>(0);
    for (int at = taken.nextClearBit(0); at < saved.positions(); at = taken.nextClearBit(at + 1)) {
      if (saved.value(at) != null && !Wrappers.isKey(saved.key(at))) {
        discarded.add(name + Misfit.stepTo(saved.key(at)));
      }
    }
    Places places = new Places(saved.layout(), positions, defaulted, discarded);
    recent[cell] =
        saved.layout().isShared() && saved.fields() == saved.positions() ? places : known;
    return places;
  }

  @Override
  void forEachInside(TableImage saved, JavaType expected, Visitor visitor) {
    int[] positions = placesIn(saved).positions;
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0 && saved.value(positions[i]) instanceof LuaTable table) {
        visitor.visit(properties[i].key, table, properties[i].type);
      }
    }
  }

  @Override
  Object create(TableImage saved, JavaType expected, Reader reader) {
    @Nullable Object[] values = new Object[arguments.length];
    for (int i = 0; i < values.length; i++) {
      Places places = placesIn(saved);
      if (arguments[i] >= 0 && places.positions[arguments[i]] >= 0) {
        values[i] = read(saved, places, arguments[i], reader);
      } else if (creator.getParameterTypes()[i].isPrimitive()) {
        values[i] = ClassUtil.defaultValue(creator.getParameterTypes()[i]);
      }
    }
    return construct(values);
  }

  /** For a class that does not {@linkplain #takesContents take contents}. */
  Object createEmpty() {
    return construct(NO_ARGUMENTS);
  }

  private Object construct(@Nullable Object[] values) {
    try {
      return Objects.requireNonNull(
          creator instanceof Constructor<?> constructor
              ? constructor.newInstance(values)
              : ((Method) creator).invoke(null, values));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      throw Misfit.of("the constructor of " + name, e);
    }
  }

  private @Nullable Object read(TableImage saved, Places places, int property, Reader reader) {
    return reader.read(
        Objects.requireNonNull(saved.value(places.positions[property])),
        properties[property].type,
        properties[property].key);
  }

  /** In a cycle it sets all that it can, since a hash code may need that. */
  @Override
  void fill(Object object, TableImage saved, JavaType expected, Reader reader) {
    Places places = placesIn(saved);
    if (!places.defaulted.isEmpty() || !places.discarded.isEmpty()) {
      places.defaulted.forEach(reader::defaulted);
      places.discarded.forEach(reader::discarded);
    }
    NotYet lacking = null;
    for (int i = 0; i < properties.length && !isRecord; i++) {
      try {
        if (places.positions[i] >= 0) {
          properties[i].set(
              object, Objects.requireNonNull(saved.value(places.positions[i])), reader);
        }
      } catch (NotYet e) {
        lacking = e;
      } catch (IllegalAccessException e) {
        throw Misfit.of("filling " + name, e);
      }
    }
    if (lacking != null) {
      throw lacking;
    }
  }

  @Override
  boolean takesContents() {
    return arguments.length > 0;
  }

  @Override
  boolean isFillable() {
    return !isRecord;
  }
}
