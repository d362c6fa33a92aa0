package dev.keepsake.tools.editor;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from stubs the names that they declare: the globals, and each class's members. */
final class Declared {
  static final String GLOBALS = "_G";

  private static final Pattern LINE =
      Pattern.compile(
          """
          ---@class\\ (?<class>[\\w.]+)(?::\\ (?<base>[\\w.]+))?
          | ---@field\\ (?<field>\\w+)\\??\\ (?<type>\\S+).*
          | (?:function\\ |(?<local>local\\ ))?(?:(?<owner>\\w+)[.:])?(?<name>\\w+)(?:\\(.*|\\ =\\ .*)
          """,
          Pattern.COMMENTS);

  /** By class and member, the type that its {@code @field} gives, or else "". */
  private final Map<String, Map<String, String>> members = new TreeMap<>();

  private final Map<String, String> bases = new HashMap<>();

  Declared(Collection<String> files) {
    files.forEach(this::read);
  }

  private void read(String file) {
    Map<String, String> classOfTable = new HashMap<>();
    String open = "";
    for (String text : file.lines().toList()) {
      Matcher line = LINE.matcher(text);
      if (!line.matches()) {
        open = text.isEmpty() ? "" : open;
      } else if (line.group("class") != null) {
        open = line.group("class");
        own(open);
        bases.computeIfAbsent(open, unused -> line.group("base"));
      } else if (line.group("field") != null) {
        own(open).put(line.group("field"), line.group("type"));
      } else if (line.group("owner") != null) {
        own(classOfTable.getOrDefault(line.group("owner"), text)).put(line.group("name"), "");
      } else {
        classOfTable.put(line.group("name"), open);
        if (line.group("local") == null) {
          own(GLOBALS).put(line.group("name"), "");
        }
      }
    }
  }

  private Map<String, String> own(String type) {
    return members.computeIfAbsent(type, unused -> new TreeMap<>());
  }

  Set<String> classes() {
    return new TreeSet<>(members.keySet());
  }

  /** With those that it inherits. */
  Map<String, String> membersOf(String type) {
    Map<String, String> all = new TreeMap<>(members.getOrDefault(type, Map.of()));
    if (bases.containsKey(type)) {
      all.putAll(membersOf(bases.get(type)));
    }
    return all;
  }
}
