package dev.keepsake.tools.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.KeepsakeException;
import dev.keepsake.files.UserFolders;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the text of a new project's files, by their paths in it. */
record Templates(Names names, String version) {
  private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");

  Map<String, String> luaProject() {
    return project("lua", List.of("game/main.lua", "check-saves.sh"));
  }

  Map<String, String> gdxProject() {
    try {
      UserFolders.data(names.title());
    } catch (IllegalArgumentException e) {
      throw new KeepsakeException(String.valueOf(e.getMessage()), e);
    }
    String java = "java/" + names.javaPackage().replace('.', '/');
    return project(
        "gdx",
        List.of(
            "pom.xml",
            "build.gradle",
            "settings.gradle",
            "assets/scripts/main.lua",
            "src/main/" + java + "/Main.java",
            "src/main/" + java + "/App.java",
            "src/main/" + java + "/Engine.java",
            "src/main/" + java + "/Provider.java",
            "src/main/" + java + "/World.java",
            "src/main/resources/META-INF/services/dev.keepsake.GameProvider",
            "src/test/" + java + "/SavesTest.java"));
  }

  private Map<String, String> project(String kind, List<String> ownPaths) {
    Map<String, String> files = new TreeMap<>();
    files.put(".gitattributes", fill("gitattributes"));
    files.put(".gitignore", fill(kind + "/gitignore"));
    files.put("README.md", fill(kind + "/README.md"));
    files.put("play.lua", fill(kind + "/play.lua"));
    for (String path : ownPaths) {
      files.put(path, fill(kind + "/" + path.substring(path.lastIndexOf('/') + 1)));
    }
    return files;
  }

  /** Reads a template, and fills each blank such as <code>{{artifact}}</code>. */
  String fill(String template) {
    try (InputStream in = Templates.class.getResourceAsStream(template + ".template")) {
      String text = new String(Objects.requireNonNull(in, template).readAllBytes(), UTF_8);
      return BLANK.matcher(text).replaceAll(it -> Matcher.quoteReplacement(value(it.group(1))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String value(String blank) {
    return switch (blank) {
      case "version" -> version;
      case "artifact" -> names.artifact();
      case "package" -> names.javaPackage();
      case "titleInJava" -> '"' + names.title().replaceAll("[\\\\\"]", "\\\\$0") + '"';
      case "titleInMarkdown" -> names.title().replaceAll("[\\\\`*_~\\[\\]<>&#$]", "\\\\$0");
      default -> throw new IllegalArgumentException("A template has the unknown blank " + blank);
    };
  }
}
