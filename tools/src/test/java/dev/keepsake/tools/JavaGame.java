package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Compiles a version of a small game, whose classes are on no class path of the tests. */
public record JavaGame(Path folder) {
  public static final String SHIP =
      """
      public class Ship {
        public String name = "Tern";
        public float speed = 0.1f;
        public Ship escort;
        public List<Object> hold = new ArrayList<>(List.of("tea"));
      }
      """;

  private static final String IMPORTS =
      """
      package harbour;
      import com.fasterxml.jackson.annotation.*;
      import dev.keepsake.*;
      import java.nio.file.Path;
      import java.util.*;
      import org.luaj.vm2.*;
      import org.luaj.vm2.lib.*;
      import org.luaj.vm2.lib.jse.*;
      """;

  public Path classes() {
    return folder.resolve("classes");
  }

  public Path scripts() {
    return classes().resolve("scripts");
  }

  /** Builds a game from its {@code main.lua} and its classes, and offers the class Harbour. */
  public JavaGame build(String lua, String... sources) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes().toString()));
    for (String source : sources) {
      String name = source.replaceFirst("(?s).*?(?:class|record|interface|enum) (\\w+).*", "$1");
      arguments.add(write(folder.resolve("src/" + name + ".java"), IMPORTS + source).toString());
    }
    write(scripts().resolve("main.lua"), lua);
    offer("harbour.Harbour");
    run("javac", arguments);
    return this;
  }

  public void offer(String providers) throws IOException {
    write(classes().resolve("META-INF/services/dev.keepsake.GameProvider"), providers);
  }

  /** Packs the classes and the scripts in {@code lib/harbour.jar}. */
  public Path jar() throws IOException {
    Path jar = Files.createDirectories(folder.resolve("lib")).resolve("harbour.jar");
    run("jar", List.of("cf", jar.toString(), "-C", classes().toString(), "."));
    return jar;
  }

  public static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static void run(String tool, List<String> arguments) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text, true);
    int status =
        ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments.toArray(String[]::new));
    assertThat(status).as("%s", text).isZero();
  }
}
