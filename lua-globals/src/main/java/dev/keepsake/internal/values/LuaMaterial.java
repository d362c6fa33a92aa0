package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.KeepsakeException;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Entity;
import dev.keepsake.values.bind.Material;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A material, which scripts read for the entity that wears it. */
final class LuaMaterial extends ScriptObject {
  private static final List<String> CHANNELS = List.of("r", "g", "b", "a");

  private final ValuesFace face;
  private final @Nullable String key;
  private final Material material;

  LuaMaterial(ValuesFace face, @Nullable String key, Material material) {
    this.face = face;
    this.key = key;
    this.material = material;
  }

  @Override
  LuaValue field(String name) {
    return switch (name) {
      case "key" -> key == null ? NIL : LuaValue.valueOf(key);
      case "shader" -> face.trees.toLua(material.shader());
      case "Read" -> Lua.function(name, args -> read(withoutSelf(args, 0)));
      default -> NIL;
    };
  }

  private LuaValue read(Varargs arguments) {
    Entity wearer = face.entities.argument(arguments.arg1(), "The material's wearer");
    if (arguments.isnil(2)) {
      LuaTable all = new LuaTable();
      material
          .properties()
          .forEach((n, each) -> all.rawset(LuaValue.valueOf(n), read(each, wearer)));
      return all;
    }
    String name = Lua.text(arguments.arg(2), "A property's name");
    Material.Property property = material.properties().get(name);
    if (property == null) {
      throw new KeepsakeException(
          "Cannot read \"%s\" of %s: it has no such property.\nIt has: %s."
              .formatted(name, tojstring(), String.join(", ", material.properties().keySet())));
    }
    return read(property, wearer);
  }

  private LuaValue read(Material.Property property, Entity wearer) {
    double[] out = new double[CHANNELS.size()];
    property.read(wearer, out);
    Arrays.fill(out, property.channels(), out.length, 0);
    return switch (property.typeFor(wearer)) {
      case BOOL -> valueOf(out[0] != 0);
      case VECTOR -> face.vectors().of(out[0], out[1], out[2], out[3]);
      case COLOR -> {
        LuaTable color = new LuaTable();
        for (int i = 0; i < out.length; i++) {
          color.rawset(CHANNELS.get(i), valueOf(out[i]));
        }
        yield color;
      }
      default -> valueOf(out[0]);
    };
  }

  @Override
  public String tojstring() {
    return key == null ? "a material" : "the material \"" + key + "\"";
  }
}
