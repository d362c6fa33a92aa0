package dev.keepsake.internal.code;

import dev.keepsake.format.SaveException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/**
 * The keys and words in the tables of saved closures and coroutines. No local's name can clash with
 * the keys of a frame.
 */
final class Keys {
  static final LuaValue FUNCTION = LuaValue.valueOf("function");
  static final LuaValue EXTRAS = LuaValue.valueOf("...");
  static final LuaValue PROGRESS = LuaValue.valueOf("(progress)");
  static final LuaValue HANDLER = LuaValue.valueOf("handler");
  static final LuaValue COROUTINE = LuaValue.valueOf("coroutine");
  static final LuaValue STATUS = LuaValue.valueOf("status");
  static final LuaValue GIVEN = LuaValue.valueOf("given");
  static final LuaValue NEW = LuaValue.valueOf("new");
  static final LuaValue SUSPENDED = LuaValue.valueOf("suspended");
  static final LuaValue DEAD = LuaValue.valueOf("dead");
  static final String ENVIRONMENT = "_ENV";
  private static final LuaValue COUNT = LuaValue.valueOf("n");

  /** No call passes more values than this. */
  private static final int MAX_VALUES = 1_000_000;

  private Keys() {}

  /** By register, the keys of a frame's locals and pending values. */
  static List<LuaValue> ofRegisters(List<String> locals, int temporaries) {
    return Stream.concat(
            locals.stream(), IntStream.rangeClosed(1, temporaries).mapToObj(i -> "(" + i + ")"))
        .<LuaValue>map(LuaValue::valueOf)
        .toList();
  }

  /**
   * A local's name in the source. Its saved name has a suffix, as in {@code i#1/2}, if names
   * repeat.
   */
  static String sourceName(String local) {
    return local.replaceFirst("#.*", "");
  }

  static LuaValue pack(Varargs values) {
    return values.narg() == 0 ? LuaValue.NIL : Tables.unshared(new LuaTable(values));
  }

  static Varargs unpack(LuaValue list, UnaryOperator<LuaValue> replacement) {
    if (list.isnil()) {
      return LuaValue.NONE;
    }
    int count = list.istable() && list.rawget(COUNT).isinttype() ? list.rawget(COUNT).toint() : -1;
    require(count >= 0 && count <= MAX_VALUES, "a list of arguments has no count");
    return LuaValue.varargsOf(
        IntStream.rangeClosed(1, count)
            .mapToObj(list::rawget)
            .map(replacement)
            .toArray(LuaValue[]::new));
  }

  static void require(boolean sound, String otherwise) {
    if (!sound) {
      throw SaveException.damaged(otherwise);
    }
  }
}
