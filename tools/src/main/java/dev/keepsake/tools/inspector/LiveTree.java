package dev.keepsake.tools.inspector;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import io.javalin.http.BadRequestResponse;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * A running game's variables as lines of a tree. It reads raw, so looking runs no script, and it
 * must be used on the game's thread.
 *
 * <p>A table is asked for by the keys that lead to it, so the page follows whatever stands there.
 */
record LiveTree(GameProbe probe) {
  private static final HexFormat HEX = HexFormat.of();

  TreeLine.Batch children(String at, int offset) {
    if (at.isEmpty()) {
      return TreeLine.Batch.of(
          probe.variables().entrySet().stream().skip(offset).map(this::variable));
    } else if (!(inside(follow(at)) instanceof LuaTable table)) {
      return TreeLine.Batch.of(Stream.empty());
    } else {
      boolean inJava = follow(at).isuserdata();
      AtomicInteger position = new AtomicInteger(offset);
      return TreeLine.Batch.of(
          entries(table)
              .skip(offset)
              .map(
                  e ->
                      node(
                          key(e.arg1()),
                          e.arg(2),
                          inJava,
                          "",
                          at + "/" + step(e.arg1(), position.getAndIncrement()))));
    }
  }

  private TreeLine variable(Map.Entry<String, LuaValue> variable) {
    String note =
        probe.declarations().stream()
            .filter(each -> each.name().equals(variable.getKey()))
            .map(each -> each.lifetime() == Lifetime.MAP ? "MapVar" : "GameVar")
            .findFirst()
            .orElse("");
    return node(
        variable.getKey(),
        variable.getValue(),
        false,
        note,
        step(LuaText.of(variable.getKey()), 0));
  }

  private static Stream<Varargs> entries(LuaTable table) {
    return Stream.iterate(table.next(LuaValue.NIL), e -> !e.isnil(1), e -> table.next(e.arg1()));
  }

  /** A key that cannot be written down, such as a table, goes by its position. */
  private static String step(LuaValue key, int position) {
    if (key instanceof LuaString text) {
      return "s" + HEX.formatHex(Lua.bytes(text));
    }
    return key instanceof LuaNumber ? "n" + key.todouble() : "p" + position;
  }

  private LuaValue follow(String path) {
    LuaValue value = probe.vm().globals();
    for (String step : path.split("/", -1)) {
      value = inside(value) instanceof LuaTable table ? take(table, step) : LuaValue.NIL;
    }
    return value;
  }

  private static LuaValue take(LuaTable table, String step) {
    try {
      String rest = step.substring(1);
      return switch (step.charAt(0)) {
        case 's' -> table.rawget(LuaString.valueOf(HEX.parseHex(rest)));
        case 'n' -> table.rawget(LuaValue.valueOf(Double.parseDouble(rest)));
        default ->
            entries(table).skip(Integer.parseInt(rest)).findFirst().orElse(LuaValue.NONE).arg(2);
      };
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new BadRequestResponse("The path is not one that the tree gave.");
    }
  }

  /** The fields of a Java object, and any other value itself. */
  private LuaValue inside(LuaValue value) {
    GameProbe.JavaObject object = probe.fieldsOf(value);
    return object == null ? value : object.fields();
  }

  private TreeLine node(String key, LuaValue value, boolean inJava, String note, String at) {
    GameProbe.JavaObject object = probe.fieldsOf(value);
    LuaValue shown = object == null ? value : object.fields();
    boolean opens = shown instanceof LuaTable table && !table.next(LuaValue.NIL).isnil(1);
    String text =
        object == null
            ? preview(value, inJava && !value.istable())
            : object.className() + " " + preview(shown, true);
    return new TreeLine(
        key,
        text,
        object == null ? value.typename() : "table",
        note,
        opens ? at : null,
        null,
        null);
  }

  private String key(LuaValue key) {
    return key.isuserdata() ? "[" + brief(key, false) + "]" : PathSyntax.first(Steps.to(key));
  }

  private String preview(LuaValue value, boolean inJava) {
    if (!(value instanceof LuaTable table) || table.rawlen() > 0) {
      return brief(value, inJava);
    }
    List<String> fields =
        entries(table)
            .limit(TreeLine.PREVIEWED + 1)
            .map(e -> key(e.arg1()) + " = " + brief(e.arg(2), inJava))
            .toList();
    return TreeLine.preview(
        fields.subList(0, Math.min(TreeLine.PREVIEWED, fields.size())), fields.size());
  }

  private String brief(LuaValue value, boolean inJava) {
    if (value instanceof LuaTable table) {
      int items = table.rawlen();
      return items == 0 ? "{…}" : "{" + items + (items == 1 ? " item}" : " items}");
    } else if (inJava && value instanceof LuaNumber) {
      return new SavedValue.Num(value.todouble()).asInJava();
    } else if (value.isuserdata() && probe.savesContentsOf(value)) {
      return value.touserdata().getClass().getSimpleName() + " {…}";
    }
    return value instanceof LuaString ? Steps.literal(value) : value.tojstring();
  }
}
