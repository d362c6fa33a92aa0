package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Saves;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** A save's header fields, between Lua tables and plain Java values. */
public final class Metadata {
  private static final byte[] PNG = HexFormat.of().parseHex("89504e470d0a1a0a");
  private static final String THUMBNAIL = "thumbnail";

  /** Shared tables are written once for each place, so a few could otherwise stand for billions. */
  private int allowance = SaveLimits.HEADER_BYTES;

  private Metadata() {}

  /** Takes a PNG image out of the metadata. Returns no bytes if it has none. */
  static byte[] takeThumbnail(LuaTable metadata) {
    byte[] image = metadata.rawget(THUMBNAIL) instanceof LuaString text ? Lua.bytes(text) : PNG;
    if (image.length <= PNG.length || !Arrays.equals(image, 0, PNG.length, PNG, 0, PNG.length)) {
      return new byte[0];
    }
    metadata.rawset(THUMBNAIL, LuaValue.NIL);
    return image;
  }

  static Map<String, Object> toJava(LuaTable metadata) {
    return new Metadata().fields(metadata, "metadata", 1);
  }

  private Map<String, Object> fields(LuaTable table, String path, int depth) {
    Map<String, Object> fields = new LinkedHashMap<>();
    Tables.forEach(
        table,
        (key, value) -> {
          if (!(key instanceof LuaString name && name.isValidUtf8())) {
            throw refused(path + " has the key " + Steps.literal(key));
          }
          fields.put(key.tojstring(), toJava(value, path + Steps.to(key), depth));
        });
    return fields;
  }

  private Object toJava(LuaValue value, String path, int depth) {
    if (depth > SaveLimits.METADATA_DEPTH || --allowance < 0) {
      throw refused(path + " is nested too deep, or in too much, for a header");
    } else if (value instanceof LuaBoolean) {
      return value.toboolean();
    } else if (value instanceof LuaNumber) {
      return value.todouble();
    } else if (value instanceof LuaString text) {
      return text.isValidUtf8() ? text.tojstring() : Lua.bytes(text);
    }
    if (!(value instanceof LuaTable table)) {
      throw refused(path + " is " + Steps.literal(value));
    } else if (table.rawlen() == 0 || table.rawlen() != table.keyCount()) {
      return fields(table, path, depth + 1);
    }
    List<Object> items = new ArrayList<>();
    for (int i = 1; i <= table.rawlen(); i++) {
      items.add(toJava(table.rawget(i), path + "[" + i + "]", depth + 1));
    }
    return items;
  }

  private static KeepsakeException refused(String problem) {
    return new KeepsakeException(
        problem
            + ".\nMetadata holds booleans, numbers, strings, lists, and tables whose keys are UTF-8 strings.");
  }

  /** Converts a Lua value, boolean, number, string, byte array, or list or map of those. */
  public static LuaValue toLua(@Nullable Object value) {
    return toLua(value, 0);
  }

  private static LuaValue toLua(@Nullable Object value, int depth) {
    if (value == null) {
      return LuaValue.NIL;
    } else if (value instanceof LuaValue lua) {
      return lua;
    } else if (value instanceof Boolean flag) {
      return LuaValue.valueOf(flag);
    } else if (value instanceof Number number) {
      return LuaValue.valueOf(number.doubleValue());
    } else if (value instanceof String text) {
      return LuaValue.valueOf(text);
    } else if (value instanceof byte[] bytes) {
      return LuaString.valueOf(bytes);
    }
    LuaTable table = new LuaTable();
    if (value instanceof List<?> items && depth <= SaveLimits.METADATA_DEPTH) {
      items.forEach(item -> table.insert(0, toLua(item, depth + 1)));
    } else if (value instanceof Map<?, ?> fields && depth <= SaveLimits.METADATA_DEPTH) {
      fields.forEach((key, item) -> table.rawset(toLua(key, depth + 1), toLua(item, depth + 1)));
    } else {
      throw new KeepsakeException(
          "Cannot give a "
              + value.getClass().getName()
              + " to Lua here.\nUse a LuaValue, or booleans, numbers, strings, and lists or maps nested at most "
              + SaveLimits.METADATA_DEPTH
              + " deep.");
    }
    return table;
  }

  static LuaTable toLua(LoadReport report) {
    LuaTable table = new LuaTable();
    table.rawset("restored", Lua.list(report.restored()));
    table.rawset("defaulted", Lua.list(report.defaulted()));
    table.rawset("discarded", Lua.list(report.discarded()));
    table.rawset("fixups", Lua.list(report.fixups()));
    table.rawset("copied", Lua.list(report.copied()));
    table.rawset("retired", Lua.list(report.retired()));
    table.rawset("overridden", Lua.list(report.overridden()));
    table.rawset("unclaimed", Lua.list(report.unclaimed()));
    table.rawset("missing_mods", Lua.list(report.missingMods()));
    table.rawset("missed_fixups", Lua.list(report.missedFixups()));
    return table;
  }

  /** The result of {@code LoadNewest}: the report, and which saves it concerns. */
  static LuaTable toLua(Saves.Newest newest) {
    LuaTable passedOver = new LuaTable();
    for (Saves.PassedOver save : newest.passedOver()) {
      LuaTable entry = new LuaTable();
      entry.rawset("slot", LuaValue.valueOf(save.slot()));
      entry.rawset("problem", LuaValue.valueOf(save.problem()));
      passedOver.insert(0, entry);
    }
    LuaTable table = toLua(newest.report());
    table.rawset("slot", LuaValue.valueOf(newest.slot()));
    table.rawset("passed_over", passedOver);
    return table;
  }

  /** An entry of {@code ListSaves}. */
  static LuaValue describe(SlotInfo slot, ModState mods) {
    Map<String, @Nullable Object> entry = new LinkedHashMap<>();
    entry.put("slot", slot.slot());
    entry.put("size", slot.size());
    entry.put("damaged", slot.damaged() ? true : null);
    entry.put("problem", slot.problem());
    SaveHeader header = slot.header();
    if (header != null) {
      entry.put(
          "display_name",
          header.metadata().get("display_name") instanceof byte[] exact
              ? exact
              : header.displayName());
      entry.put("time", header.time().toEpochMilli() / 1000);
      entry.put("play_time", header.playTime().toMillis() / 1000.0);
      entry.put("savegame_version", header.savegameVersion());
      entry.put("map", header.map() == null ? false : header.map());
      entry.put("playthrough", header.playthrough());
      entry.put(
          "mods",
          header.mods().stream()
              .map(mod -> new TreeMap<>(Map.of("id", mod.id(), "version", mod.version())))
              .toList());
      entry.put("kind", header.kind().name().toLowerCase(Locale.ROOT));
    }
    entry.put("missing_mods", header == null ? List.of() : mods.missingFrom(header));
    entry.put("metadata", toLua(header == null ? Map.of() : header.metadata()));
    return toLua(entry);
  }
}
