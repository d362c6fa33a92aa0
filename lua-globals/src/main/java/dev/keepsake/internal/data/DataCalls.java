package dev.keepsake.internal.data;

import dev.keepsake.KeepsakeException;
import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.DataRef;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.Value;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.internal.values.Api;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.util.List;
import java.util.function.Function;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code DataType} and {@code data}. */
final class DataCalls {
  private final DataFace face;

  private DataCalls(DataFace face) {
    this.face = face;
  }

  static LuaValue declaring(DataFace face) {
    return Lua.procedure(
        "DataType", args -> face.declare(TypeReader.read(new FieldValues(face.views()), args)));
  }

  /** Returns the table {@code data}. Only the game's becomes a global here. */
  static LuaTable install(ExtensionHost host, DataFace face) {
    DataCalls calls = new DataCalls(face);
    if (face.mod.isEmpty() && host.vm().globals().rawget("DataType").isnil()) {
      host.vm().globals().rawset("DataType", declaring(face));
    }
    return (face.mod.isEmpty() ? Api.global(host, "data") : new Api(host, "data"))
        .function("asset", reporting(host, args -> calls.read(calls.record(args.arg1()))))
        .function("table", reporting(host, args -> calls.read(calls.table(args.arg1()))))
        .function("exists", args -> LuaValue.valueOf(calls.exists(args.arg1())))
        .function("tune", reporting(host, calls::tune))
        .function("tuning", args -> calls.tuning())
        .procedure(
            "keepTuning",
            args -> {
              if (host.vm().stranger() != null) {
                throw Vm.refusalToStranger("write data assets");
              }
              face.assetsInMode().keepTuning();
            })
        .procedure("discardTuning", args -> face.assetsInMode().discardTuning())
        .table();
  }

  /** Lets an error start with its code, {@code AES6004}, by putting the script's line last. */
  static Function<Varargs, Varargs> reporting(ExtensionHost host, Function<Varargs, Varargs> body) {
    return arguments -> {
      try {
        return body.apply(arguments);
      } catch (DataException e) {
        if (e.reason() != DataException.Reason.MISSING) {
          throw e;
        }
        String where = host.vm().where();
        throw new LuaError(e.getMessage() + (where.isEmpty() ? "" : " (" + where + ")"), 0);
      }
    };
  }

  private FieldValues literals() {
    return new FieldValues(face.views());
  }

  private LuaValue read(AssetRef file) {
    return face.views().require(face.views().of(file)).table;
  }

  private DataRef<?> record(LuaValue argument) {
    AssetRef given = face.referenceIn(argument);
    if (given instanceof TableRef) {
      throw new KeepsakeException(
          "Expected a data asset, but \"" + given.path() + "\" is a data table.");
    }
    return given instanceof DataRef<?> record
        ? record
        : face.assets().asset(Lua.text(argument, "An asset's path or id"));
  }

  private TableRef<?> table(LuaValue argument) {
    return face.referenceIn(argument) instanceof TableRef<?> table
        ? table
        : face.assets().table(Lua.text(argument, "A data table's path or id"));
  }

  private boolean exists(LuaValue argument) {
    View view = face.viewOf(argument);
    if (view != null) {
      return !face.isGone(view);
    }
    String name = Lua.text(argument, "An asset's path or id");
    DataAssets assets = face.assets();
    return assets.findAsset(name, name).isPresent() || assets.findTable(name, name).isPresent();
  }

  private Varargs tune(Varargs arguments) {
    View view = face.viewOf(arguments.arg1());
    if (view != null && face.views().require(view).file instanceof TableRef) {
      throw new KeepsakeException("Cannot tune " + view + ": tables are read-only in play.");
    }
    DataRef<?> record = record(arguments.arg1());
    String field = Lua.text(arguments.arg(2), "The field to tune");
    FieldType type = record.type().struct();
    for (String name : field.split("\\.", -1)) {
      type = FieldValues.typeOf(type, name);
    }
    Value value = literals().fromLua(arguments.arg(3), type, "The tuning of " + field);
    // A script's vector does not say whether its last zeros count, so the field's own size stands.
    if (value instanceof Value.Vector v
        && record.values().find(field).orElse(null) instanceof Value.Vector old) {
      int size = Math.max(old.components().size(), v.w() != 0 ? 4 : v.z() != 0 ? 3 : 2);
      value = new Value.Vector(List.of(v.x(), v.y(), v.z(), v.w()).subList(0, size));
    }
    face.enterMode();
    record.tune(field, value);
    return LuaValue.NONE;
  }

  private LuaValue tuning() {
    LuaTable list = new LuaTable();
    for (DataAssets.Change change : face.assets().tuning()) {
      String origin = View.describe(false, change.asset().path(), List.of(change.field()));
      LuaTable entry = new LuaTable();
      entry.rawset("asset", face.views().of(change.asset()).table);
      entry.rawset("path", LuaValue.valueOf(change.asset().path()));
      entry.rawset("field", LuaValue.valueOf(change.field()));
      entry.rawset("before", literals().toLua(change.before(), face.vectors, origin));
      entry.rawset("after", literals().toLua(change.after(), face.vectors, origin));
      list.insert(0, entry);
    }
    return list;
  }
}
