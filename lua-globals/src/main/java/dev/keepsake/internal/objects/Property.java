package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** One field of a {@link FieldsForm}. */
final class Property {
  final String name;
  final Field field;
  final JavaType type;
  private final Class<?> declared;
  final LuaValue key;

  /** Whether it is of a game's own class, and so can hold only an object. */
  private final boolean ofObjects;

  final LuaValue[] formerKeys;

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

  LuaValue write(Object object, Form.Writer writer) throws IllegalAccessException {
    if (declared == int.class) {
      return LuaValue.valueOf(field.getInt(object));
    } else if (declared == float.class || declared == double.class) {
      double number = field.getDouble(object);
      if (Double.compare(number, -0d) != 0) {
        return LuaValue.valueOf(number);
      }
    } else if (declared == boolean.class) {
      return LuaValue.valueOf(field.getBoolean(object));
    }
    Object value = field.get(object);
    return ofObjects && value != null ? writer.writeObject(value) : writer.write(value, declared);
  }

  void set(Object object, LuaValue saved, Form.Reader reader) throws IllegalAccessException {
    if (!setUnboxed(object, saved)) {
      field.set(object, reader.read(saved, type, key));
    }
  }

  /** The usual kinds go without a box. Returns whether this was one. */
  private boolean setUnboxed(Object object, LuaValue saved) throws IllegalAccessException {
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
      return false;
    }
    return true;
  }

  /**
   * Sets the field of many objects, each from one position of its row. Returns whether it could set
   * all, and adds the places of the others to {@code unfinished}.
   */
  boolean setAll(
      @Nullable Object[] objects,
      LuaValue[][] rows,
      int at,
      Form.Reader reader,
      BitSet unfinished) {
    boolean all = true;
    for (int i = 0; i < objects.length; i++) {
      Object object = objects[i];
      try {
        if (object != null && !setUnboxed(object, rows[i][at])) {
          field.set(object, reader.read(rows[i][at], type, key));
        }
      } catch (Form.NotYet | Misfit | IllegalAccessException later) {
        unfinished.set(i);
        all = false;
      }
    }
    return all;
  }
}
