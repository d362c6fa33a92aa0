package dev.keepsake.tools.inspector;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import io.javalin.http.BadRequestResponse;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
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

  /** Stands for a variable that is nil, which a table could not hold. */
  private static final LuaValue UNSET = LuaValue.userdataOf("nil");

  /** A longer key is named by its hash, to keep addresses short. */
  private static final int LONGEST_KEY = 64;

  TreeLine.Batch children(String at, int offset) {
    LuaValue opened = follow(at);
    if (opened instanceof LuaString text) {
      return TreeLine.Batch.ofText(Steps.literal(text), offset);
    } else if (!(inside(opened) instanceof LuaTable table)) {
      return TreeLine.Batch.of(Stream.empty());
    } else if (at.isEmpty()) {
      Map<String, String> notes = notes();
      return TreeLine.Batch.of(entries(table).skip(offset).map(e -> variable(e, notes)));
    } else {
      return TreeLine.Batch.of(
          entries(table)
              .skip(offset)
              .map(e -> node(key(e.arg1()), e, opened.isuserdata(), "", at + "/")));
    }
  }

  /** The variables, the mods' and the profile's too, and the maps that are put aside. */
  private LuaTable roots() {
    LuaTable roots = tableOf(probe.variables());
    LuaTable maps = new LuaTable();
    probe.keptMaps().forEach((name, map) -> maps.rawset(LuaValue.valueOf(name), tableOf(map)));
    if (!maps.next(LuaValue.NIL).isnil(1)) {
      roots.rawset(OwnCodecs.MAPS, maps);
    }
    return roots;
  }

  private static LuaTable tableOf(Map<String, LuaValue> variables) {
    LuaTable table = new LuaTable();
    variables.forEach(
        (name, value) -> table.rawset(LuaValue.valueOf(name), value.isnil() ? UNSET : value));
    return table;
  }

  private Map<String, String> notes() {
    Map<String, String> notes = new HashMap<>(TreeLine.OWN_VARIABLES);
    for (Declaration<LuaValue> each : probe.declarations()) {
      notes.put(
          each.name(),
          switch (each.lifetime()) {
            case GAME -> "GameVar";
            case MAP -> "MapVar";
            case PROFILE -> "ProfileVar";
          });
    }
    return notes;
  }

  private TreeLine variable(Varargs entry, Map<String, String> notes) {
    String name = entry.arg1().tojstring();
    return node(name, entry, false, notes.getOrDefault(name, ""), "");
  }

  private static Stream<Varargs> entries(LuaTable table) {
    return Stream.iterate(table.next(LuaValue.NIL), e -> !e.isnil(1), e -> table.next(e.arg1()));
  }

  /** A key that cannot be written down, such as a table, goes by its identity. */
  private static String step(LuaValue key) {
    if (key instanceof LuaString text) {
      return text.length() <= LONGEST_KEY
          ? "s" + HEX.formatHex(Lua.bytes(text))
          : "h" + UUID.nameUUIDFromBytes(Lua.bytes(text));
    }
    return key instanceof LuaNumber ? "n" + key.todouble() : "r" + identity(key);
  }

  private static String identity(LuaValue value) {
    return Integer.toHexString(
        System.identityHashCode(value.isuserdata() ? value.touserdata() : value));
  }

  private LuaValue follow(String path) {
    LuaValue value = roots();
    for (String step : path.isEmpty() ? new String[0] : path.split("/", -1)) {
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
            entries(table)
                .filter(e -> step(e.arg1()).equals(step))
                .findFirst()
                .orElse(LuaValue.NONE)
                .arg(2);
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

  private TreeLine node(String key, Varargs entry, boolean inJava, String note, String above) {
    LuaValue value = entry.arg(2) == UNSET ? LuaValue.NIL : entry.arg(2);
    GameProbe.JavaObject object = probe.fieldsOf(value);
    LuaValue shown = object == null ? value : object.fields();
    boolean opens =
        shown instanceof LuaTable table
            ? !table.next(LuaValue.NIL).isnil(1)
            : shown instanceof LuaString string && string.length() > TreeLine.SHORT_STRING;
    String text =
        object == null
            ? preview(value, inJava && !value.istable())
            : object.className() + " " + preview(shown, true);
    String id = step(entry.arg1());
    String type = object == null ? value.typename() : "table";
    return new TreeLine(id, key, text, type, note, opens ? above + id : null, null, null);
  }

  /** Keys that look alike, as objects of one class do, are told apart by their identities. */
  private String key(LuaValue key) {
    if (key.isuserdata() || key.istable()) {
      return "[" + brief(key, false) + " @" + identity(key) + "]";
    }
    return key.isstring() ? PathSyntax.first(Steps.to(key)) : "[" + key.tojstring() + "]";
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
      return items == 0 ? "{…}" : "{" + Literals.count(items, "item") + "}";
    } else if (inJava && value instanceof LuaNumber) {
      return new SavedValue.Num(value.todouble()).asInJava();
    } else if (value.isuserdata() && probe.savesContentsOf(value)) {
      return value.touserdata().getClass().getSimpleName() + " {…}";
    }
    return value instanceof LuaString ? Steps.literal(value) : value.tojstring();
  }
}
