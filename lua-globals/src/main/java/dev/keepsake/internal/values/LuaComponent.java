package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.spi.Lua;
import dev.keepsake.values.BuiltInEntities;
import dev.keepsake.values.Voice;
import org.luaj.vm2.LuaValue;

/** A component as scripts see it: its fields as they were given, and an Audio's readings. */
final class LuaComponent extends ScriptObject {
  final BuiltInEntities.Component component;

  private final ValuesFace face;

  LuaComponent(ValuesFace face, BuiltInEntities.Component component) {
    this.face = face;
    this.component = component;
  }

  @Override
  LuaValue field(String name) {
    Voice voice = component.voice();
    if (voice != null && (name.equals("Pitch") || name.equals("Volume"))) {
      return Lua.function(
          name, unused -> valueOf(name.equals("Pitch") ? voice.pitch() : voice.volume()));
    } else if (name.equals("Remove")) {
      return Lua.procedure(name, unused -> component.remove());
    } else if (component.fields().containsKey(name)) {
      return face.trees.toLua(component.fields().get(name));
    }
    return switch (name) {
      case "type" -> LuaValue.valueOf(component.type());
      case "entity" -> face.entities.toLua(component.entity());
      case "valid" -> valueOf(component.valid());
      default -> NIL;
    };
  }

  @Override
  public String tojstring() {
    return component.type() + " on " + component.entity();
  }
}
