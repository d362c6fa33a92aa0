package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.spi.Lua;
import dev.keepsake.values.BuiltInEntities;
import dev.keepsake.values.Entity;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A script's reference to whichever entity has an id. An instance has one for each id. */
final class LuaEntity extends ScriptObject {
  private static final LuaString VALUES = valueOf("values");

  final long id;

  private final ValuesFace face;
  private Entity entity;
  private @Nullable LuaTable values;

  /** The very string by which a script last asked for the values, which spares comparing bytes. */
  private LuaValue valuesKey = VALUES;

  LuaEntity(ValuesFace face, Entity entity) {
    this.face = face;
    this.id = entity.id();
    this.entity = entity;
  }

  /** The entity, which is dead if none has the id. A game or a peer may add the id later. */
  Entity entity() {
    if (!entity.valid()) {
      Entity now = face.store().entity(id);
      entity = now.valid() ? now : entity;
    }
    return entity;
  }

  @Override
  public LuaValue get(LuaValue key) {
    if (key != valuesKey) {
      if (!VALUES.raweq(key)) {
        return super.get(key);
      }
      valuesKey = key;
    }
    if (values == null) {
      values = face.calls.boundTo(this);
    }
    return values;
  }

  @Override
  LuaValue field(String name) {
    Entity now = entity();
    BuiltInEntities builtIn = face.store().builtIn();
    return switch (name) {
      case "id" -> valueOf((double) now.id());
      case "valid" -> valueOf(now.valid());
      case "name" -> now.valid() ? LuaValue.valueOf(now.name()) : NIL;
      case "parent" -> face.entities.orNil(now.parent());
      case "synced" -> now.valid() ? valueOf(now.synced()) : NIL;
      case "component" -> components();
      case "setParent" ->
          Lua.procedure(name, args -> builtIn.setParent(entity(), parent(withoutSelf(args, 1))));
      case "setSynced" ->
          Lua.procedure(
              name,
              args ->
                  builtIn.setSynced(
                      entity(), Lua.flag(withoutSelf(args, 0).arg1(), "setSynced's argument")));
      case "takeOwnership" -> Lua.procedure(name, unused -> builtIn.takeOwnership(entity()));
      case "destroy" -> Lua.procedure(name, unused -> builtIn.destroy(entity()));
      default -> NIL;
    };
  }

  private @Nullable Entity parent(Varargs arguments) {
    return arguments.isnil(1) ? null : face.entities.argument(arguments.arg1(), "The parent");
  }

  private LuaTable components() {
    LuaTable table = new LuaTable();
    table.rawset(
        "add",
        Lua.function("add", args -> addComponent(args.arg1() == table ? args.subargs(2) : args)));
    return table;
  }

  private LuaValue addComponent(Varargs arguments) {
    String type = Lua.text(arguments.arg1(), "A component's type");
    Map<String, Object> fields = Trees.toMap(arguments.arg(2), "The fields of " + type);
    BuiltInEntities.Component added = face.store().builtIn().addComponent(entity(), type, fields);
    face.ifReloadFails(added::remove);
    return new LuaComponent(face, added);
  }

  @Override
  String readOnly() {
    return tojstring() + ": it is read-only.\nKeep a live reading with values.set";
  }

  @Override
  public String tojstring() {
    return entity().toString();
  }
}
