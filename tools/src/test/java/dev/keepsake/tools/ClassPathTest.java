package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.qa.Compatibility;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands start a game through its provider. */
class ClassPathTest {
  private static final String PROVIDER =
      """
      public class Harbour implements GameProvider {
        int launched;
        public KeepsakeBuilder get() {
          return Keepsake.builder().scriptsFromClasspath("scripts").saves(Path.of("%s"))
              .beforeScripts(game -> game.globals().set("Launch", new ZeroArgFunction() {
                public LuaValue call() { return valueOf(Yard.name() + ++launched); }
              }));
        }
      }
      """;
  private static final String LUA =
      "First = Launch() GameVar('Flagship', function() return First end)";

  @TempDir Path folder;

  private JavaGame game(String version, String lua, String... more) throws IOException {
    List<String> sources = new ArrayList<>(List.of(more));
    sources.add(PROVIDER.formatted(playersSaves().toString().replace('\\', '/')));
    sources.add("class Yard { static String name() { return \"" + version + "\"; } }");
    return new JavaGame(folder.resolve(version)).build(lua, sources.toArray(String[]::new));
  }

  private Path playersSaves() {
    return folder.resolve("players-saves");
  }

  private static Shell.Result run(Object... args) {
    return Shell.bare(Stream.of(args).map(String::valueOf).toArray(String[]::new));
  }

  @Test
  void classPathsAreTakenAsPeopleTypeThem() throws IOException {
    JavaGame game = game("a", LUA);
    // As in a fat jar, whose own Keepsake must not be used.
    JavaGame.write(game.classes().resolve("dev/keepsake/GameProvider.class"), "another Keepsake");
    Path jar = game.jar();
    String lib = jar.getParent() + File.separator;
    Path empty = Files.createDirectory(folder.resolve("empty"));
    for (Object path :
        List.of(
            game.classes(),
            jar,
            lib + "*",
            lib + "*.jar",
            empty + File.pathSeparator + jar + File.pathSeparator,
            jar + File.pathSeparator + game.classes())) {
      assertThat(run("check", game.scripts(), "--classpath", path))
          .isEqualTo(new Shell.Result(0, "No problems.\n", ""));
    }
    assertThat(run("check", jar).out()).isEqualTo("No problems.\n");
    assertThat(run("check", game.scripts()).out()).contains("Launch");
  }

  @Test
  void runAndMigrateUseOnlyTheSavesThatTheyAreGiven() throws IOException {
    Shell shell = new Shell(folder);
    shell.ok(
        "run", game("a", LUA).jar().toString(), "-e", "NewGame() SaveGame('one') SaveGame('two')");
    JavaGame patched =
        game(
            "b",
            LUA + " GameVar('Escort', function() return Launch() end) NewGame() SaveGame('boot')");
    String scripts = patched.scripts().toString();
    String classes = patched.classes().toString();
    shell.ok("migrate", scripts, "one", "two", "-cp", classes);
    run("check", scripts, "-cp", classes);
    run("compat", scripts, "-cp", classes);

    assertThat(shell.ok("show", "two", "Flagship")).isEqualTo("\"a1\"\n");
    assertThat(shell.ok("show", "two", "Escort"))
        .startsWith("\"b")
        .isEqualTo(shell.ok("show", "one", "Escort"));
    assertThat(shell.ok("list")).doesNotContain("boot");
    assertThat(playersSaves()).doesNotExist();
  }

  @Test
  void eachVersionHasItsOwnClasses() throws IOException {
    JavaGame old = game("a", LUA);
    JavaGame today = game("b", LUA);
    String expected = "Flagship == 'a1' and First == 'b1'";
    assertThat(run("compat", old.jar(), today.jar(), "--expect", expected).out())
        .contains("No fault found");
    List<Object> folders =
        List.of(
            "compat",
            old.scripts(),
            today.scripts(),
            "--classpath",
            today.classes(),
            "--expect",
            expected);
    assertThat(run(folders.toArray()).out()).contains("Flagship is \"b1\"");
    assertThat(
            run(Stream.concat(folders.stream(), Stream.of("--old-classpath", old.classes()))
                    .toArray())
                .out())
        .contains("No fault found");
    assertThat(Compatibility.of(today.jar()).from(old.jar()).expect(expected).run().failures())
        .isEmpty();
  }

  @Test
  void scriptsFindTheGamesClasses() throws IOException {
    JavaGame game =
        game(
            "a",
            """
            local bell = luajava.createProxy("harbour.Bell", { ring = function() return 3 end, hashCode = function() return 1 end })
            assert(luajava.bindClass("harbour.Tower"):ring(bell) == 6)
            assert(require("harbour.Tides") == "high")
            assert(not pcall(require, "harbour.Absent"))
            function Bind(name) assert(luajava.bindClass(name)) end
            """,
            "public interface Bell { int ring(); }",
            "public class Tower { public static int ring(Bell bell) { return 2 * bell.ring(); } }",
            "public class Tides extends TwoArgFunction { public LuaValue call(LuaValue name, LuaValue env) { return valueOf(\"high\"); } }");
    Shell.Result result =
        new Shell(folder)
            .run(
                "run",
                game.jar().toString(),
                "-e",
                "NewGame() Bind('harbour.Tides') Bind('harbour.Yard')");
    assertThat(result.err()).contains("Scripts cannot bind the class harbour.Yard");
  }

  @Test
  void eachMistakeHasItsOwnError() throws IOException {
    JavaGame game =
        game(
            "a",
            LUA,
            "public class Broken implements GameProvider { public KeepsakeBuilder get() { throw new IllegalStateException(\"no window\"); } }",
            "public class Empty implements GameProvider { public KeepsakeBuilder get() { return null; } }",
            "public class Late implements GameProvider { public KeepsakeBuilder get() { return Keepsake.builder().beforeScripts(it -> Yard.name()); } }");
    Files.delete(game.classes().resolve("harbour/Yard.class"));
    Map<String, String> errors =
        Map.of(
            "",
                "The class path offers no game: it has no META-INF/services/dev.keepsake.GameProvider.",
            "harbour.Harbour\nharbour.Broken",
                "The class path offers 2 games: harbour.Harbour, harbour.Broken.",
            "harbour.Typo", "Provider harbour.Typo not found.",
            "harbour.Broken",
                "harbour.Broken cannot make its builder: java.lang.IllegalStateException: no window, at Broken.java:9.",
            "harbour.Empty", "harbour.Empty.get returned null.",
            "harbour.Late", "harbour/Yard, at Late.java:9.\nAdd the jar that has this class");
    for (Map.Entry<String, String> each : errors.entrySet()) {
      game.offer(each.getKey());
      Shell.Result result = run("check", game.scripts(), "-cp", game.classes());
      assertThat(result.status()).isEqualTo(1);
      assertThat(result.err()).contains(each.getValue()).hasLineCount(2);
    }
    assertThat(run("check", game.scripts(), "-cp", "absent.jar").err())
        .contains("absent.jar, which does not exist");
    assertThat(run("check", game.scripts(), "-cp", "absent/*").err())
        .contains("no folder absent/ can be read");
    assertThat(run("check", game.scripts(), "-cp", game.scripts().resolve("main.lua")).err())
        .contains("cannot be read as a jar");
    assertThat(run("inspect", "-cp", game.classes()).err()).contains("--classpath needs GAME");
    assertThat(run("compat", game.scripts(), "--old-classpath", game.classes()).err())
        .contains("needs two versions");
  }
}
