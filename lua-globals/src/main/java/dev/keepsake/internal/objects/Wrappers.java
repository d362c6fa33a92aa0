package dev.keepsake.internal.objects;

import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.values.Writer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/** Records how userdata wraps its object, in the object's table or in one of its own. */
final class Wrappers {
  static final LuaValue OBJECT = LuaValue.valueOf("object");
  private static final LuaValue PLAIN = LuaValue.valueOf("(metatable)");
  private static final LuaValue COERCED = LuaValue.valueOf("(coerced metatable)");

  /** The form of a table that stands for userdata around its {@link #OBJECT}. */
  static final Form FORM =
      new Form("userdata") {
        @Override
        void write(Object object, LuaTable table, Writer writer) {
          throw new UnsupportedOperationException("See tableFor.");
        }

        @Override
        Object create(
            TableImage saved, com.fasterxml.jackson.databind.JavaType expected, Reader reader) {
          Object object =
              saved.get(OBJECT).isnil() ? null : reader.read(saved.get(OBJECT), ANY, LuaValue.NIL);
          if (object instanceof Missing missing) {
            throw new Misfit(missing.problem(), "");
          } else if (object == null) {
            throw Misfit.damaged("a userdata has no object");
          }
          return object;
        }

        @Override
        void forEachInside(
            TableImage saved, com.fasterxml.jackson.databind.JavaType expected, Visitor visitor) {
          visitor.visit(LuaValue.NIL, saved.get(OBJECT), ANY);
        }
      };

  /** How an object is wrapped. */
  record Style(boolean coerced, @Nullable LuaValue metatable) {
    /** What a table that says nothing stands for. */
    static final Style USUAL = new Style(true, null);

    static Style of(LuaUserdata wrapper, Moment moment) {
      return new Style(Userdata.isCoerced(wrapper), Userdata.metatableOf(wrapper, moment));
    }

    static Style in(TableImage table) {
      LuaValue plain = table.get(PLAIN);
      LuaValue metatable = plain.isnil() ? table.get(COERCED) : plain;
      return new Style(plain.isnil(), metatable.istable() ? metatable : null);
    }

    void writeTo(LuaTable table) {
      table.rawset(
          coerced ? COERCED : PLAIN,
          metatable != null ? metatable : coerced ? LuaValue.NIL : LuaValue.FALSE);
    }
  }

  private Wrappers() {}

  static boolean isKey(LuaValue key) {
    return PLAIN.raweq(key) || COERCED.raweq(key);
  }

  static LuaTable tableFor(LuaValue object, Style style) {
    LuaTable table = Tables.unshared(new LuaTable());
    table.rawset(OBJECT, object);
    style.writeTo(table);
    table.setmetatable(JavaMark.WRAPPER);
    return table;
  }
}
