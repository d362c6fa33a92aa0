package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;

/** An immutable vector. Only those of data assets and materials have a {@code w} other than 0. */
public final class LuaVector extends ScriptObject {
  /** Its four numbers, with negative zero as zero. */
  public record Parts(double x, double y, double z, double w) {
    public Parts {
      x += 0.0;
      y += 0.0;
      z += 0.0;
      w += 0.0;
    }
  }

  private final Parts parts;

  LuaVector(Parts parts) {
    this.parts = parts;
  }

  public Parts parts() {
    return parts;
  }

  @Override
  public LuaValue get(LuaValue key) {
    if (key instanceof LuaString name) {
      return name.m_length == 1 ? part("xyzw".indexOf(name.luaByte(0))) : NIL;
    }
    return key.isinttype() ? part(key.toint() - 1) : NIL;
  }

  @Override
  LuaValue field(String name) {
    return get(LuaValue.valueOf(name));
  }

  private LuaValue part(int index) {
    return switch (index) {
      case 0 -> valueOf(parts.x);
      case 1 -> valueOf(parts.y);
      case 2 -> valueOf(parts.z);
      case 3 -> valueOf(parts.w);
      default -> NIL;
    };
  }

  @Override
  String readOnly() {
    return "a vector: it is immutable.\nMake another with vector.create";
  }

  @Override
  public String tojstring() {
    return Stream.of(parts.x, parts.y, parts.z, parts.w)
        .limit(parts.w == 0 ? 3 : 4)
        .map(NumberText::of)
        .collect(Collectors.joining(", "));
  }
}
