package dev.keepsake.internal.data;

import static java.util.Objects.requireNonNull;
import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.Value;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.spi.Lua;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/** The metatables of the views, and the methods that scripts call on them. */
final class Methods {
  final LuaTable ofStruct = metatable();
  final LuaTable ofTable = metatable();
  final LuaTable ofRows = metatable();

  /** For a view that shows nothing. Each use tries again, and raises if it still cannot. */
  final LuaTable ofHidden = metatable();

  private final ExtensionHost host;
  private final Views views;

  /** The names that scripts have read though they are no fields. Each gets one warning. */
  private final Set<String> misspelt = new HashSet<>();

  Methods(ExtensionHost host, Views views) {
    this.host = host;
    this.views = views;
    LuaValue copy = method("Copy", (view, args) -> copy(views.require(view)));
    ofStruct.rawset(LuaValue.INDEX, method("__index", (view, args) -> absent(view, args, copy)));

    LuaTable table = new LuaTable();
    table.rawset("Copy", copy);
    table.rawset("Has", method("Has", (v, args) -> LuaValue.valueOf(file(v).has(id(args)))));
    table.rawset("Len", method("Len", (v, args) -> LuaValue.valueOf(file(v).rowIds().size())));
    table.rawset("Row", method("Row", (v, args) -> views.row(table(v), id(args)).table));
    table.rawset("Rows", method("Rows", (v, args) -> views.rows(table(v)).table));
    ofTable.rawset(LuaValue.INDEX, table);
    ofTable.rawset(LuaValue.LEN, table.rawget("Len"));

    ofRows.rawset(LuaValue.INDEX, ofStruct.rawget(LuaValue.INDEX));
    ofRows.rawset(LuaValue.CALL, method("__call", (view, args) -> nextRow(view, args.arg(2))));

    ofHidden.rawset(LuaValue.INDEX, retry("__index", (shown, args) -> shown.get(args.arg1())));
    ofHidden.rawset(LuaValue.LEN, retry("__len", (shown, args) -> shown.len()));
    ofHidden.rawset(LuaValue.CALL, retry("__call", LuaValue::invoke));
    for (String name : List.of("pairs", "ipairs")) {
      LuaValue iterate = host.vm().globals().rawget(name);
      ofHidden.rawset("__" + name, retry(name, (shown, args) -> iterate.invoke(shown)));
    }
    LuaValue text = method("__tostring", (view, args) -> LuaValue.valueOf(view.toString()));
    List.of(ofStruct, ofTable, ofRows, ofHidden)
        .forEach(metatable -> metatable.rawset(LuaValue.TOSTRING, text));
  }

  private static LuaTable metatable() {
    LuaTable metatable = new LuaTable();
    metatable.rawset(LuaValue.METATABLE, LuaValue.valueOf("data"));
    return metatable;
  }

  private LuaValue retry(String name, BiFunction<LuaValue, Varargs, Varargs> use) {
    return method(name, (view, args) -> use.apply(views.require(view).table, args));
  }

  private LuaValue method(String name, BiFunction<View, Varargs, Varargs> body) {
    return Lua.function(
        name,
        DataCalls.reporting(
            host,
            args -> {
              View view = views.find(args.arg1());
              if (view == null) {
                throw new KeepsakeException(
                    "%s needs a data asset, table or row.\nCall it with a colon, as in x:%s()."
                        .formatted(name, name));
              }
              return body.apply(view, args.subargs(2));
            }));
  }

  /** What a key reads as that is no field. */
  private LuaValue absent(View view, Varargs arguments, LuaValue copy) {
    String key = arguments.arg1() instanceof LuaString name ? name.tojstring() : "";
    if (key.equals("id") && view.isRow()) {
      return FieldValues.key(view.step);
    }
    if (key.equals("Copy")) {
      return copy;
    }
    boolean hasFields = view.shown instanceof Value.Struct || view.shown instanceof Value.Color;
    if (hasFields && !key.isEmpty() && misspelt.add(key)) {
      warnOfMisspelling(view, key);
    }
    return NIL;
  }

  private void warnOfMisspelling(View view, String key) {
    String where = host.vm().where();
    String fields =
        Stream.of(view.table.keys()).map(LuaValue::tojstring).collect(Collectors.joining(", "));
    host.notices()
        .send(
            Notice.Kind.WARNING,
            "%s%s has no field \"%s\", so it reads as nil.\nIts fields are %s."
                .formatted(where.isEmpty() ? "" : where + ": ", view, key, fields));
  }

  private View table(View view) {
    if (view.parent != null || !(view.file instanceof TableRef)) {
      throw new KeepsakeException("Cannot look for rows in " + view + ": it is no data table.");
    }
    return view;
  }

  private TableRef<?> file(View view) {
    return (TableRef<?>) requireNonNull(table(view).file);
  }

  private static String id(Varargs arguments) {
    LuaValue id = arguments.arg1();
    return id instanceof LuaNumber ? id.tojstring() : Lua.text(id, "A row's id");
  }

  /** Lets the list of rows be the iterator of {@code for id, row in loot:Rows()}. */
  private Varargs nextRow(View rows, LuaValue lastId) {
    Object last =
        lastId.isnil() ? (Object) 0 : ((Map<?, ?>) requireNonNull(rows.shown)).get(id(lastId));
    View next = last instanceof Integer at ? views.find(rows.table.rawget(at + 1)) : null;
    return next == null ? NIL : LuaValue.varargsOf(FieldValues.key(next.step), next.table);
  }

  /** What is within the view is copied. What it refers to stays a reference. */
  private LuaValue copy(View view) {
    LuaTable copy = new LuaTable();
    if (view.parent == null && view.file instanceof TableRef<?> table) {
      table.rowIds().forEach(id -> copy.rawset(LuaValue.valueOf(id), copy(views.row(view, id))));
    } else {
      Tables.forEach(
          view.table,
          (key, value) -> {
            View inner = views.find(value);
            copy.rawset(key, inner != null && inner.parent != null ? copy(inner) : value);
          });
    }
    return copy;
  }
}
