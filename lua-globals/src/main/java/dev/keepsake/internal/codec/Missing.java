package dev.keepsake.internal.codec;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.Failures.Problem;
import java.util.List;
import org.luaj.vm2.LuaValue;

/**
 * Stands for a saved value that today's game cannot supply. No script ever sees one: a load fails
 * if its state still holds any.
 */
public final class Missing extends LuaValue {
  private final String what;
  private final String remedy;

  Missing(String what, String remedy) {
    this.what = what;
    this.remedy = remedy;
  }

  /** For a definition that the scripts no longer have. */
  public static Missing definition(List<String> paths, int type) {
    String name = PathSyntax.display(paths);
    return new Missing(
        "the scripts no longer have the " + TYPE_NAMES[type] + " " + name,
        "Bring it back, or give its name to what replaces it: Permanent("
            + PathSyntax.asLua(name)
            + ", ...).");
  }

  /** Describes the lack, for the value at that path. */
  public Problem at(String path) {
    return new Problem(what + ", which " + path + " needs", remedy);
  }

  @Override
  public int type() {
    return TUSERDATA;
  }

  @Override
  public String typename() {
    return "missing value";
  }
}
