package dev.keepsake.internal.definitions;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/** Lets a definition that is a Java object be read and written as if it were a table. */
public interface ObjectAccess {
  /** Whether a value is userdata whose object has contents that a save can hold. */
  boolean hasContents(LuaValue value);

  /** Those contents, in an image that lasts. {@code like} is one that it will be compared with. */
  TableImage imageOf(LuaValue value, @Nullable TableImage like);

  boolean has(LuaValue value, TableImage contents);

  boolean isOfOneClass(TableImage a, TableImage b);

  /**
   * Gives an object some contents, and returns it. If it cannot change, returns a new one.
   *
   * @param name for an error
   */
  LuaValue become(LuaValue value, TableImage contents, Supplier<String> name);
}
