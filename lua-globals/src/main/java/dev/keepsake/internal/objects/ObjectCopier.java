package dev.keepsake.internal.objects;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Userdata;

/** Copies Java objects deeply, by writing them to tables and making new ones of those. */
public final class ObjectCopier {
  private final Function<LuaValue, @Nullable TableImage> contents;
  private final ObjectFolder folder;
  private final Map<Object, LuaTable> objects = new IdentityHashMap<>();
  private final Map<LuaValue, LuaValue> wrappers = new IdentityHashMap<>();
  private final Set<LuaValue> metatables = Lua.identitySet();
  private final Deque<LuaTable> unlinked = new ArrayDeque<>();

  /**
   * Prepares to copy.
   *
   * @param contents what the copy of some userdata is to hold, or null if it is to stay itself
   * @param lua gives what a copy is to hold in place of a table
   */
  public ObjectCopier(
      JavaObjects game,
      Function<LuaValue, @Nullable TableImage> contents,
      UnaryOperator<LuaValue> lua) {
    this.contents = contents;
    folder =
        game.folder(
            table -> metatables.contains(table) ? table : lua.apply(table), (standIn, table) -> {});
  }

  public LuaValue copy(LuaUserdata original) {
    LuaValue table = tableFor(original);
    while (!unlinked.isEmpty()) {
      References.replace(unlinked.remove(), this::tableFor);
    }
    LuaValue copy = folder.replacement(table);
    if (copy instanceof Missing missing) {
      Failures.Problem problem = missing.at("a copy");
      throw new KeepsakeException(problem.what() + ".\n" + problem.remedy());
    }
    return copy;
  }

  private LuaValue tableFor(LuaValue value) {
    if (!(value instanceof LuaUserdata wrapper)) {
      return value;
    }
    LuaTable table = objects.get(wrapper.m_instance);
    if (table == null) {
      TableImage image = contents.apply(wrapper);
      if (image == null || !(image.metatable() instanceof JavaMark)) {
        return value;
      }
      table = new LuaTable();
      image.copyInto(table);
      objects.put(wrapper.m_instance, table);
      unlinked.add(table);
    }
    if (wrapper instanceof Userdata.Unwrapped) {
      return table;
    }
    Wrappers.Style style = Wrappers.Style.of(wrapper, Moment.NOW);
    metatables.add(Objects.requireNonNullElse(style.metatable(), LuaValue.NIL));
    LuaTable object = table;
    return wrappers.computeIfAbsent(wrapper, unused -> Wrappers.tableFor(object, style));
  }
}
