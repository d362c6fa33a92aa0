package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.keepsake.spi.Steps;
import dev.keepsake.values.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;

/** A record or a plain class, saved as its fields. */
final class FieldsForm extends Form {
  /** For the keys of a saved table, where each property's value is, or -1. */
  private record Places(
      TableLayout layout, int[] positions, List<String> defaulted, List<String> discarded) {
    void report(Reader reader) {
      if (!defaulted.isEmpty() || !discarded.isEmpty()) {
        defaulted.forEach(reader::defaulted);
        discarded.forEach(reader::discarded);
      }
    }
  }

  private static final Object[] NO_ARGUMENTS = {};

  private final Property[] properties;
  private final Executable creator;

  /** For each of the creator's parameters, its property, or -1. */
  private final int[] arguments;

  private final boolean isRecord;

  /** The positions of the properties that can be set: all, or for a record none. */
  private final int[] settable;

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
    settable = IntStream.range(0, isRecord ? 0 : properties.size()).toArray();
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

  @Override
  void fill(Object object, TableImage saved, JavaType expected, Reader reader) {
    fill(object, saved, settable, reader);
  }

  /** Sets some fields. In a cycle it sets all that it can, since a hash code may need that. */
  void fill(Object object, TableImage saved, int[] fields, Reader reader) {
    Places places = placesIn(saved);
    places.report(reader);
    NotYet lacking = null;
    for (int i : fields) {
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

  /** Tells a reader which fields a table lacks, and which the class does. */
  void report(TableImage saved, Reader reader) {
    placesIn(saved).report(reader);
  }

  /**
   * Fills objects a field at a time, and reports nothing. Returns the fields that it could not set
   * in all of them, for {@link #fill(Object, TableImage, int[], Reader)}.
   *
   * @param rows for each object, the values of a table that has the keys of {@code like}
   * @param unfinished gets the places of the objects that have a field left to set
   */
  int[] fillAll(
      @Nullable Object[] objects,
      TableImage like,
      LuaValue[][] rows,
      Reader reader,
      BitSet unfinished) {
    int[] positions = placesIn(like).positions;
    BitSet left = new BitSet();
    for (int i : settable) {
      if (positions[i] >= 0
          && !properties[i].setAll(objects, rows, positions[i], reader, unfinished)) {
        left.set(i);
      }
    }
    return left.stream().toArray();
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
