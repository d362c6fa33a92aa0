package dev.keepsake.tools.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The stubs that are the same for every game. They are resources beside this class. */
final class KeepsakeStubs {
  /** The tables that are globals, and also modules such as {@code keepsake.ui}. */
  static final List<String> MODULES =
      List.of("asset", "data", "engine", "entity", "renderer", "ui", "values", "vector");

  private KeepsakeStubs() {}

  /** By file name. */
  static Map<String, String> files() throws IOException {
    List<String> names =
        new ArrayList<>(List.of("variables", "saves", "messages", "play", "luajava", "keepsake"));
    MODULES.forEach(module -> names.add("keepsake." + module));
    Map<String, String> files = new LinkedHashMap<>();
    for (String name : names) {
      try (InputStream text = KeepsakeStubs.class.getResourceAsStream(name + ".lua")) {
        files.put(name + ".lua", new String(Objects.requireNonNull(text).readAllBytes(), UTF_8));
      }
    }
    return files;
  }
}
