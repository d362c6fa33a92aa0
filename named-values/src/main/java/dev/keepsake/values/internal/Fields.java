package dev.keepsake.values.internal;

import dev.keepsake.values.NamedValueException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table of options that came from a script or from YAML, with errors that give the path.
 * Keys match in any letter case.
 */
public final class Fields {
  private final String context;
  private final String path;
  private final Map<String, @Nullable Object> entries = new LinkedHashMap<>();

  private Fields(String context, String path, @Nullable Object table) {
    this.context = context;
    this.path = path;
    if (table instanceof Map<?, ?> map) {
      map.forEach(
          (key, value) ->
              entries.put(key instanceof Double n ? Numbers.plain(n) : String.valueOf(key), value));
    } else if (table != null && !(table instanceof List<?> list && list.isEmpty())) {
      String what = path.isEmpty() ? "it" : path;
      throw error(what + " must be a table of names, but is " + describe(table));
    }
  }

  /**
   * Starts reading. Null and an empty list, which Lua cannot tell from an empty map, have no keys.
   *
   * @param context how each error starts, such as {@code Cannot create material "lamp"}
   */
  public static Fields of(String context, @Nullable Object table) {
    return new Fields(context, "", table);
  }

  /** A value, for a message. */
  public static String describe(@Nullable Object value) {
    if (value == null) {
      return "missing";
    }
    if (value instanceof String text) {
      return Checks.quote(text);
    }
    if (value instanceof Number number) {
      return Numbers.plain(number.doubleValue());
    }
    if (value instanceof Boolean) {
      return value.toString();
    }
    if (value instanceof List<?> list) {
      return "a list of " + list.size();
    }
    return value instanceof Map ? "a table" : "a " + value.getClass().getSimpleName();
  }

  /** The entries, under their keys as written. A key with nothing after it in YAML holds null. */
  public Map<String, @Nullable Object> entries() {
    return Collections.unmodifiableMap(entries);
  }

  /** Reads a table that is found under a key of this one. */
  public Fields nested(String key, @Nullable Object table) {
    return new Fields(context, pathOf(key), table);
  }

  public Fields table(String key) {
    return nested(key, get(key));
  }

  public @Nullable Object get(String key) {
    String found = null;
    for (String written : entries.keySet()) {
      if (written.equalsIgnoreCase(key)) {
        if (found != null) {
          throw error(pathOf(found) + " is given again as " + written + ". Keep one");
        }
        found = written;
      }
    }
    return found == null ? null : entries.get(found);
  }

  /** Refuses any key but these, since a misspelt one would be ignored in silence. */
  public Fields only(String... keys) {
    for (String key : entries.keySet()) {
      if (Arrays.stream(keys).noneMatch(key::equalsIgnoreCase)) {
        throw error(pathOf(key) + " is not known. The keys here are " + String.join(", ", keys));
      }
    }
    return this;
  }

  public @Nullable String text(String key) {
    Object value = get(key);
    if (value == null || value instanceof String) {
      return (String) value;
    }
    throw expected(key, "a string", value);
  }

  public boolean flag(String key) {
    Object value = get(key);
    return value != null && asFlag(key, value);
  }

  public boolean asFlag(String key, @Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    throw expected(key, "true or false", value);
  }

  public double number(String key, double fallback) {
    Object value = get(key);
    return value == null ? fallback : asNumber(key, value);
  }

  public double asNumber(String key, @Nullable Object value) {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw expected(key, "a finite number", value);
  }

  /** The name of a named value, or null if the key is absent. */
  public @Nullable String valueName(String key) {
    String name = text(key);
    return name == null ? null : asValueName(key, name);
  }

  public String asValueName(String key, @Nullable Object value) {
    if (!(value instanceof String name)) {
      throw expected(key, "the name of a value", value);
    }
    String fault = Checks.nameFault(name);
    if (fault != null) {
      throw error(pathOf(key) + " must be the name of a value, but " + fault);
    }
    return name;
  }

  public NamedValueException expected(String key, String what, @Nullable Object found) {
    return error(pathOf(key) + " must be " + what + ", but is " + describe(found));
  }

  public NamedValueException error(String reason) {
    return new NamedValueException(context + ": " + reason + ".");
  }

  public String pathOf(String key) {
    return path.isEmpty() ? key : path + "." + key;
  }
}
