package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.keepsake.runtime.References;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;
import org.luaj.vm2.Tables;

/** How the objects of one class are written to a table, and made of one. */
abstract class Form {
  /** Turns what an object holds into Lua values. */
  interface Writer {
    /** {@code declared} is the class that a reader will know the value to have. */
    LuaValue write(@Nullable Object value, Class<?> declared);

    /** As {@link #write}, for what is known to be no number, text, enum constant or Lua value. */
    default LuaValue writeObject(Object object) {
      return write(object, Object.class);
    }
  }

  /** Turns saved Lua values into what an object holds. */
  interface Reader {
    /**
     * Returns the value for a place of that type.
     *
     * @param key where it is, for an error
     * @throws NotYet if it is an object that has yet to be made
     */
    @Nullable Object read(LuaValue saved, JavaType type, LuaValue key);

    /** Hears of a field that the save lacks, such as {@code Ship.hull}. */
    default void defaulted(String field) {}

    /** Hears of a saved field that the class lacks. */
    default void discarded(String field) {}
  }

  /** Hears of a saved reference that an object will take. */
  interface Visitor {
    void visit(LuaValue key, LuaValue saved, JavaType type);
  }

  /** Thrown through a form, in a cycle, when it asks for an object too early. */
  static final class NotYet extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient LuaValue wanted;

    NotYet(LuaValue wanted) {
      super(null, null, false, false);
      this.wanted = wanted;
    }
  }

  static final JavaType ANY = TypeFactory.unknownType();

  static final LuaValue[] NONE = {};
  static final TableLayout NO_KEYS = layoutOf(NONE);

  /** What saves call the class. */
  final String name;

  Form(String name) {
    this.name = name;
  }

  /** Fills a new table, and gives it its mark. */
  abstract void write(Object object, LuaTable table, Writer writer);

  /** {@code expected} is the type of the place that it is for. */
  abstract Object create(TableImage saved, JavaType expected, Reader reader);

  /** Gives an object the saved contents, as far as it can change. It may be called again. */
  void fill(Object object, TableImage saved, JavaType expected, Reader reader) {}

  /** Visits the references that {@link #create} and {@link #fill} may read. */
  void forEachInside(TableImage saved, JavaType expected, Visitor visitor) {
    References.forEach(
        saved,
        (kind, key, field, target) ->
            visitor.visit(
                Misfit.placeOf(kind, key, field),
                target,
                kind == References.Kind.KEY
                    ? orAny(expected.getKeyType())
                    : orAny(expected.getContentType())));
  }

  /** Whether {@link #create} is given objects, which it may look into or copy. */
  boolean takesContents() {
    return false;
  }

  /**
   * Whether {@link #fill} may hash or compare the objects in that table, and so needs them whole.
   */
  boolean arranges(TableImage saved) {
    return false;
  }

  /** Whether {@link #fill} can change an object. */
  boolean isFillable() {
    return true;
  }

  static JavaType typeOf(Class<?> type) {
    return TypeFactory.defaultInstance().constructType(type);
  }

  static JavaType orAny(@Nullable JavaType type) {
    return type == null ? ANY : type;
  }

  static TableLayout layoutOf(LuaValue[] keys) {
    return Objects.requireNonNull(TableLayout.of(keys, true));
  }

  static void fillTable(
      LuaTable table, JavaMark mark, LuaValue[] items, TableLayout layout, LuaValue[] values) {
    Tables.fill(
        table,
        mark,
        items,
        0,
        layout.forAnotherTable(),
        values,
        anyReference(items) || anyReference(values));
  }

  /** Fills a table with keys that are known only now. Returns false if two of them are one. */
  static boolean fillTable(LuaTable table, JavaMark mark, List<LuaValue> keysAndValues) {
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      if (!table.rawget(keysAndValues.get(i)).isnil()) {
        return false;
      }
      table.rawset(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    table.setmetatable(mark);
    return true;
  }

  private static boolean anyReference(LuaValue[] values) {
    for (LuaValue value : values) {
      if (Tables.isReference(value)) {
        return true;
      }
    }
    return false;
  }
}
