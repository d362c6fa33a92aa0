package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.KeepsakeException;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Kind;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Writer;
import dev.keepsake.values.bind.WidgetBinding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** The calls that exist both as {@code values.get(car, name)} and {@code car.values.get(name)}. */
final class StoreCalls {
  private static final String ENTITY = "The first argument";
  private static final int LONGEST_CACHED = 256;

  private final ValuesFace face;
  private final Texts texts = new Texts();
  private final Map<String, BiFunction<Entity, Varargs, LuaValue>> calls = new LinkedHashMap<>();

  StoreCalls(ValuesFace face) {
    this.face = face;
    calls.put("get", (entity, args) -> face.trees.toLua(entity.get(name(args.arg1()))));
    calls.put("list", (entity, args) -> list(entity));
    calls.put("remove", (entity, args) -> set(entity, args.arg1(), NIL));
    calls.put("declare", (entity, args) -> declare(entity, name(args.arg1()), args.arg(2)));
    calls.put("describe", (entity, args) -> describe(entity));
    calls.put("subscribe", this::subscribe);
    calls.put("bind", this::bind);
  }

  void addTo(Api values) {
    values.add("set", new SetOnAny());
    calls.forEach(
        (name, call) ->
            values.function(
                name,
                args -> call.apply(face.entities.argument(args.arg1(), ENTITY), args.subargs(2))));
  }

  /** Makes an entity's {@code values}, whose calls take a dot or a colon. */
  LuaTable boundTo(LuaEntity owner) {
    LuaTable table = new LuaTable();
    table.rawset("set", new SetOnOne(owner, table));
    calls.forEach(
        (name, call) ->
            table.rawset(
                name,
                Lua.function(
                    name,
                    args ->
                        call.apply(
                            owner.entity(), args.arg1() == table ? args.subargs(2) : args))));
    Tables.setReadOnly(
        table,
        key ->
            "Cannot assign to %s of an entity's values.\nCall values.set instead."
                .formatted(Steps.literal(key)));
    return table;
  }

  /** The interpreter calls the overload for its number of arguments, so a write packs none. */
  private final class SetOnOne extends VarArgFunction {
    private final LuaEntity owner;
    private final LuaTable self;

    SetOnOne(LuaEntity owner, LuaTable self) {
      this.name = "set";
      this.owner = owner;
      this.self = self;
    }

    @Override
    public LuaValue call(LuaValue key, LuaValue value) {
      return key == self
          ? StoreCalls.this.set(owner.entity(), value, NIL)
          : StoreCalls.this.set(owner.entity(), key, value);
    }

    @Override
    public Varargs invoke(Varargs args) {
      return args.arg1() == self ? call(args.arg(2), args.arg(3)) : call(args.arg1(), args.arg(2));
    }
  }

  private final class SetOnAny extends VarArgFunction {
    SetOnAny() {
      this.name = "set";
    }

    @Override
    public LuaValue call(LuaValue entity, LuaValue key, LuaValue value) {
      return StoreCalls.this.set(face.entities.argument(entity, ENTITY), key, value);
    }

    @Override
    public Varargs invoke(Varargs args) {
      return call(args.arg1(), args.arg(2), args.arg(3));
    }
  }

  private LuaValue set(Entity entity, LuaValue key, LuaValue value) {
    String name = name(key);
    if (value instanceof LuaNumber number) {
      entity.set(name, number.todouble(), Writer.SCRIPT);
    } else if (value instanceof LuaBoolean flag) {
      entity.set(name, flag.v, Writer.SCRIPT);
    } else {
      entity.set(name, storable("set", entity, name, value), Writer.SCRIPT);
    }
    return NIL;
  }

  private String name(LuaValue key) {
    if (key instanceof LuaString name) {
      return text(name);
    }
    throw Lua.wrongType("A value's name", "a string", key);
  }

  private String text(LuaString string) {
    return string.m_length <= LONGEST_CACHED ? texts.cached(string) : Texts.toJava(string);
  }

  private @Nullable Object storable(String verb, Entity entity, String name, LuaValue value) {
    if (value instanceof LuaString string) {
      return text(string);
    } else if (value instanceof LuaVector vector && vector.parts().w() != 0) {
      throw refuse(verb, entity, name, "its vector has 4 components, and the limit is 3");
    } else if (Tables.isReference(value) && !(value instanceof LuaVector)) {
      String found = Steps.literal(value);
      throw refuse(
          verb, entity, name, "expected a number, boolean, string or vector, but found " + found);
    }
    return value.isnil() ? null : Trees.toJava(value);
  }

  private LuaValue list(Entity entity) {
    face.subscriptions.bookmark();
    return face.trees.toLua(entity.list());
  }

  private LuaValue declare(Entity entity, String name, LuaValue given) {
    String what = "The declaration of \"" + name + "\"";
    if (!(given instanceof LuaTable options)) {
      throw Lua.wrongType(what, "a table", given);
    }
    Api.onlyKeys(options, what, List.of("type", "default", "replicate"));
    LuaValue type = options.rawget("type");
    Kind kind = Kind.named(type.tojstring()).orElse(null);
    if (kind == null && !type.isnil()) {
      String kinds = "its type must be number, boolean, string or vector, not ";
      throw refuse("declare", entity, name, kinds + Steps.literal(type));
    }
    LuaValue rate = options.rawget("replicate");
    if (rate.toboolean() && !(rate instanceof LuaNumber)) {
      String rates = "replicate must be a rate above 0 and up to %s Hz, not %s";
      throw refuse(
          "declare", entity, name, rates.formatted(NamedValues.MAX_RATE, Steps.literal(rate)));
    }
    entity.declare(
        name,
        kind,
        storable("declare", entity, name, options.rawget("default")),
        rate.toboolean() ? rate.todouble() : null,
        Writer.SCRIPT);
    return NIL;
  }

  private LuaValue describe(Entity entity) {
    Map<String, Map<String, @Nullable Object>> all = new LinkedHashMap<>();
    entity
        .describe()
        .forEach(
            (name, state) -> {
              Map<String, @Nullable Object> fields = new LinkedHashMap<>();
              fields.put("value", state.value());
              fields.put("type", state.type());
              fields.put("writer", state.writer());
              fields.put("revision", state.revision());
              fields.put("replicate", state.replicate());
              all.put(name, fields);
            });
    return face.trees.toLua(all);
  }

  private LuaValue subscribe(Entity entity, Varargs arguments) {
    String name = arguments.isnil(1) ? null : name(arguments.arg1());
    return face.subscriptions.subscribe(entity, name, arguments.subargs(2));
  }

  private LuaValue bind(Entity entity, Varargs arguments) {
    String name = name(arguments.arg1());
    Map<String, Object> options = Trees.toMap(arguments.arg(2), "The options of \"" + name + "\"");
    return new LuaBinding(new WidgetBinding(entity, name, options));
  }

  private static KeepsakeException refuse(String verb, Entity entity, String name, String why) {
    return new KeepsakeException("Cannot %s \"%s\" on %s: %s.".formatted(verb, name, entity, why));
  }
}
