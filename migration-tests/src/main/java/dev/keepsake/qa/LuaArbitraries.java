package dev.keepsake.qa;

import dev.keepsake.qa.internal.JqwikSaves;
import dev.keepsake.qa.internal.JqwikValues;
import java.nio.file.Path;
import net.jqwik.api.Arbitrary;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Lua values and saves for jqwik properties. All of them shrink. */
public final class LuaArbitraries {
  private LuaArbitraries() {}

  /** Booleans, numbers of every kind, and strings of any bytes. */
  public static Arbitrary<LuaValue> scalars() {
    return JqwikValues.scalars();
  }

  /**
   * Tables that a save can hold: with sequences, holes, keys of any type, shared tables, cycles and
   * metatables.
   */
  public static Arbitrary<LuaTable> graphs() {
    return JqwikValues.graphs();
  }

  /**
   * Saves that no player has made, but could have: each is one of the corpus, with some numbers,
   * strings and booleans swapped for others that its version has at the same place. They shrink to
   * the shipped save. Files that cannot be read are left out.
   *
   * @param corpus a save, or a folder of them
   * @throws dev.keepsake.KeepsakeException if it holds no intact save
   */
  public static Arbitrary<byte[]> savesLike(Path corpus) {
    return JqwikSaves.like(corpus);
  }
}
