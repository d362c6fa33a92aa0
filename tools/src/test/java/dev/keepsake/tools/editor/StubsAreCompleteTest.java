package dev.keepsake.tools.editor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.runtime.Vm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Compares the stubs with what a running game has, in both directions. */
class StubsAreCompleteTest {
  private static final Path SOURCES = Path.of("../lua-globals/src/main/java");

  /** Tables that scripts make and Keepsake reads, so that a game has no sample of them. */
  private static final List<String> ARGUMENTS =
      Stream.of(
              "BindingOptions",
              "FieldSpec",
              "MaterialSpec",
              "Metadata",
              "SaveQuery",
              "ValueOptions",
              "WidgetSpec")
          .map(name -> "keepsake." + name)
          .toList();

  @TempDir Path folder;

  private Keepsake game;
  private Declared stubs;

  @BeforeEach
  void start() throws IOException {
    new Project(folder)
        .write("bare/main.lua", "")
        .write(
            "game/main.lua",
            """
            ProfileVar("Volume", 1)
            DataType("Lamp", { { "tint", "color" }, { "glow", "float", live = true } })
            DataType("Nothing", {})
            OnMsg.ProfileLoaded = function(report) ProfileReport = report end
            """)
        .write("game/lamp.aedata", "data version=1 type=\"Lamp\" {}")
        .write("game/nothing.aedata", "data version=1 type=\"Nothing\" {}")
        .write("game/lamps.aetable", "table version=1 type=\"Lamp\" {}")
        .write("mods/fishing/mod.json", "{ \"id\": \"fishing\", \"version\": \"1\" }")
        .write("mods/fishing/main.lua", "GameVar('Score', 0)")
        .write("saves/broken.sav", "not a save")
        .write("saves/profile/profile.sav", "not a profile");
    List<String> files = new ArrayList<>(KeepsakeStubs.files().values());
    GameBoot bare = GameBoot.of(folder.resolve("bare"), List.of());
    files.addAll(GameStubs.files(bare, warning -> {}).values());
    stubs = new Declared(files);
    game =
        Keepsake.builder()
            .scripts(folder.resolve("game"))
            .mods(folder.resolve("mods"))
            .saves(folder.resolve("saves"))
            .notices(aboutTheDamagedFiles -> {})
            .build();
  }

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void everyGlobal() {
    Set<String> globals = keysOf(game.globals());
    globals.removeAll(keysOf(Vm.create().globals()));
    globals.removeAll(List.of("Volume", "ProfileReport"));
    globals.add("luajava");
    assertThat(stubs.membersOf(Declared.GLOBALS).keySet())
        .containsExactlyInAnyOrderElementsOf(globals);
  }

  @Test
  void everyModule() throws IOException {
    Set<String> modules = keysOf(game.run("return package.preload").checktable(1));
    modules.add("keepsake");
    assertThat(matches("---@meta (\\w[\\w.]+)", String.join("", KeepsakeStubs.files().values())))
        .containsExactlyInAnyOrderElementsOf(modules);
  }

  @Test
  void everyMemberOfEveryTableAndHandle() throws IOException {
    LuaTable samples = game.run(resource("samples.lua")).checktable(1);
    Set<String> unsampled = stubs.classes();
    Set<String> javaClasses = new TreeSet<>();
    for (String type : keysOf(samples)) {
      Map<String, String> declared = stubs.membersOf(type);
      Map<String, LuaValue> found = new TreeMap<>();
      for (int i = 1; i <= samples.get(type).length(); i++) {
        LuaValue sample = samples.get(type).get(i);
        javaClasses.add(sample.getClass().getSimpleName());
        found.putAll(membersOf(sample, declared.keySet()));
      }
      assertThat(declared.keySet()).as(type).containsExactlyInAnyOrderElementsOf(found.keySet());
      found.forEach((name, value) -> assertType(type + "." + name, declared.get(name), value));
      unsampled.remove(type);
    }
    unsampled.removeAll(List.of(Declared.GLOBALS, "keepsake.Messages", "keepsake.Mods"));
    assertThat(unsampled).containsExactlyInAnyOrderElementsOf(ARGUMENTS);
    assertThat(javaClasses).containsAll(matches("class (\\w+) extends ScriptObject", sources()));
  }

  private static void assertType(String member, String declared, LuaValue value) {
    if (declared.matches("string|number|boolean")) {
      assertThat(value.typename()).as(member).isEqualTo(declared);
    } else if (declared.equals("integer")) {
      assertThat(value.islong()).as(member).isTrue();
    } else if (declared.endsWith("[]") || declared.startsWith("table<")) {
      assertThat(value.typename()).as(member).isEqualTo("table");
    }
  }

  /**
   * A handle, or a table's {@code __index}, answers to names and cannot list them. So it is asked
   * for each word of the class file behind it, and each name that its stub has.
   */
  private static Map<String, LuaValue> membersOf(LuaValue sample, Set<String> declared)
      throws IOException {
    Set<String> names = new TreeSet<>(declared);
    if (sample instanceof LuaTable table) {
      names.addAll(keysOf(table));
      LuaValue index = table.metatag(LuaValue.INDEX);
      names.addAll(index instanceof LuaTable methods ? keysOf(methods) : Set.of());
    } else {
      String file = "/" + sample.getClass().getName().replace('.', '/') + ".class";
      try (InputStream bytes = requireNonNull(sample.getClass().getResourceAsStream(file))) {
        String text = new String(bytes.readAllBytes(), ISO_8859_1);
        names.addAll(matches("([A-Za-z_]\\w*)", text));
        names.addAll(matches("([a-z])", text));
      }
    }
    Map<String, LuaValue> members = new TreeMap<>();
    names.stream()
        .filter(name -> !sample.get(name).isnil())
        .forEach(name -> members.put(name, sample.get(name)));
    return members;
  }

  @Test
  void everyMessage() throws IOException {
    Set<String> declared = stubs.membersOf("keepsake.Messages").keySet();
    assertThat(matches("\\.send\\w*\\(\\s*\"(\\w+)\"", sources()))
        .isNotEmpty()
        .isSubsetOf(declared);

    Set<String> heard = new TreeSet<>();
    try (Keepsake listening =
        Keepsake.builder()
            .scripts(folder.resolve("game"))
            .saves(folder.resolve("saves"))
            .beforeScripts(it -> declared.forEach(n -> it.onMessage(n, unused -> heard.add(n))))
            .build()) {
      listening.run(
          """
          NewGame()
          ChangeMap("town")
          KeepMap()
          ChangeMap("town")
          SaveGame("one")
          LoadGame("one")
          ReloadLua()
          function OnMsg.CanSaveGameQuery(query) query.reason = "in combat" end
          assert(not pcall(SaveGame, "two"))
          """);
    }
    assertThat(heard).containsExactlyInAnyOrderElementsOf(declared);
  }

  @Test
  void eachFileIsLuaAndEachFunctionIsExplained() throws IOException {
    Map<String, String> files = KeepsakeStubs.files();
    try (Stream<Path> all = Files.list(Path.of("src/main/resources/dev/keepsake/tools/editor"))) {
      assertThat(all.map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrderElementsOf(files.keySet());
    }
    files.forEach((name, text) -> Vm.create().load(text.getBytes(UTF_8), name).call());
    for (String stub : String.join("\n", files.values()).split("(\r?\n){2,}", -1)) {
      for (String parameters : matches("(?m)^function [^(]+\\((.*)\\) end$", stub)) {
        assertThat(stub).matches("(?s)---[A-Z].*");
        assertThat(matches("---@param ([\\w.]+)", stub))
            .as(stub)
            .isEqualTo(matches("([\\w.]+)", parameters));
      }
    }
  }

  private static Set<String> keysOf(LuaTable table) {
    return new TreeSet<>(Stream.of(table.keys()).map(LuaValue::tojstring).toList());
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(each -> each.group(1)).toList();
  }

  private static String resource(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/editor", name));
  }

  private static String sources() throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(SOURCES)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }
}
