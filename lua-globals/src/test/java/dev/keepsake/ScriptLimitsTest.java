package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;
import org.luaj.vm2.lib.jse.JsePlatform;

/** What scripts can reach after their first run. In the code, @ stands for a temporary folder. */
final class ScriptLimitsTest {
  @TempDir Path folder;

  private String placed(String code) {
    return code.replace("@", folder.toString().replace('\\', '/'));
  }

  private KeepsakeBuilder with(String script) {
    return Keepsake.builder()
        .scripts(new MemoryScripts(placed(script)))
        .notices(notice -> {})
        .beforeScripts(
            game ->
                game.globals()
                    .set("Thing", CoerceJavaToLua.coerce(new ArrayList<>(List.of(1, 2)))));
  }

  static Stream<String> withheld() {
    return Stream.of(
        "io.open('@/planted', 'w')",
        "open('@/planted', 'w')",
        "io.output('@/planted')",
        "io.lines('@/there.lua')",
        "os.remove('@/there.lua')",
        "os.rename('@/there.lua', '@/planted')",
        "os.tmpname()",
        "os.execute('true')",
        "io.popen('true')",
        "dofile('@/there.lua')",
        "loadfile('@/there.lua')",
        "package.path = '@/?.lua' require 'there'",
        "package.searchpath('there', '@/?.lua')",
        "load(string.dump(function() end))",
        "debug.getupvalue(Act, 1)",
        "luajava.bindClass('java.io.File')",
        "luajava.newInstance('java.io.File', '@/planted')",
        "luajava.createProxy('java.lang.Runnable', {})",
        "Thing:getClass()",
        "setmetatable({}, { __index = Thing }).getClass(Thing)",
        "getmetatable(io.stdout).__index = Thing io.stdout.getClass(Thing)",
        "load([[io.open('@/planted', 'w')]])()",
        "coroutine.wrap(io.open)('@/planted', 'w')",
        "assert(pcall(io.open, '@/planted', 'w'))",
        "string.gsub('@/there.lua', '.+', os.remove)",
        "return io.open('@/planted', 'w')");
  }

  @ParameterizedTest
  @MethodSource("withheld")
  void aScriptIsRefusedAndToldWhatAllowsIt(String code) throws IOException {
    Files.writeString(folder.resolve("there.lua"), "return 1");
    String script = "local open = io.open function Act() " + code + " end";
    for (Supplier<KeepsakeBuilder> builder :
        List.<Supplier<KeepsakeBuilder>>of(
            () -> with(script), () -> with(script).globals(JsePlatform.debugGlobals()))) {
      try (Keepsake game = builder.get().build()) {
        assertThatThrownBy(() -> game.run("Act()")).hasMessageContaining("--allow-");
      }
    }
    assertThat(folder.toFile().list()).containsExactly("there.lua");
  }

  static Stream<String> withheldFromMods() {
    return Stream.concat(
            withheld().map(code -> code.startsWith("open(") ? "Left." + code : code),
            Stream.of(
                "os.exit(3)",
                "Left.exit(3)",
                "LoadGame('a')",
                "Left.LoadGame('a')",
                "SaveGame('a')",
                "DeleteSave('a')",
                "assert(pcall(Left.DeleteSave, 'a'))",
                "QuickSave()",
                "AutoSaveAsync()",
                "LoadNewest()",
                "ForgetMod('other')",
                "require('keepsake').LoadNewest()",
                "data.keepTuning()",
                "require('os').remove('@/there.lua')",
                "require('_G').io.open('@/planted', 'w')",
                "package.loaded.io.open('@/planted', 'w')",
                "getmetatable(_G).__index.io.open('@/planted', 'w')",
                "load([[Left.open('@/planted', 'w')]])()",
                "Left.load('return 1')",
                "coroutine.wrap(Left.open)('@/planted', 'w')",
                "io.write(''):close()",
                "module('x')"))
        .map(
            code ->
                code.replace(
                    "load(string.dump(function() end))",
                    "assert(load(string.dump(function() end)))"));
  }

  /** The game is allowed everything, and has left some of it where a mod can find it. */
  @ParameterizedTest
  @MethodSource("withheldFromMods")
  void aModGetsNothingThatIsWithheld(String code, @TempDir Path mods) throws IOException {
    Files.writeString(folder.resolve("there.lua"), "return 1");
    Files.createDirectory(mods.resolve("m"));
    Files.writeString(mods.resolve("m/mod.json"), "{ \"id\": \"m\", \"version\": \"1\" }");
    Files.writeString(
        mods.resolve("m/main.lua"),
        placed("function Act() " + code + " end WhileLoading = pcall(Act)"));
    String script =
        "Left = { open = io.open, exit = os.exit, load = load, LoadGame = LoadGame, DeleteSave = DeleteSave }";
    try (Keepsake game =
        with(script).allowEverything().mods(mods).saves(mods.resolve("saves")).build()) {
      game.newGame();
      game.save("a");
      assertThat(game.run("return Mods.m.WhileLoading, (pcall(Mods.m.Act))"))
          .hasToString("(false,false)");
      assertThat(game.listSaves()).hasSize(1);
      game.run(placed("io.open('@/there.lua'):close()"));
    }
    assertThat(folder.toFile().list()).containsExactly("there.lua");
  }

  @Test
  void theFirstRunAndTheHostAreNotLimited() {
    String script =
        "if FirstLoad then io.open('@/first', 'w'):close() end List = luajava.bindClass('java.util.ArrayList')"
            + " function Act() io.write('') return luajava.new(List):size() .. Thing:size() .. type(debug.traceback()) end";
    try (Keepsake game = with(script).build()) {
      game.reload();
      assertThat(game.run("return Act()").tojstring(1)).isEqualTo("02string");
      game.run(placed("assert(pcall(load([[io.open('@/host', 'w'):close()]]))) Thing:getClass()"));
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("first", "host");
  }

  @Test
  void whatIsAllowedWorksAndNoMore() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    String script =
        "function Write(name) io.open('@/' .. name, 'w'):close() end function Bind(name) luajava.bindClass(name) end";
    try (Keepsake game = with(script).allowFiles(logs).allowClasses("java.util").build()) {
      game.run("Write('logs/today') Bind('java.util.zip.CRC32')");
      for (String code :
          List.of(
              "Write('logs/../out')",
              "Write('logs2')",
              "Write('logs/no/../../out')",
              "Bind('java.io.File')")) {
        assertThatThrownBy(() -> game.run(code)).hasMessageContaining("Scripts cannot");
      }
    }
    try (Keepsake game = with(script).allowEverything().build()) {
      game.run("Write('out') Bind('java.io.File')");
    }
    assertThat(logs.resolve("today")).exists();
  }

  @Test
  void aLoadInTheFirstRunEndsItsFreedom() {
    KeepsakeBuilder builder =
        with("NewGame() SaveGame('a') LoadGame('a') io.open('@/planted', 'w')")
            .saves(folder.resolve("saves"));
    assertThatThrownBy(builder::build).hasMessageContaining("--allow-files");
  }

  @ParameterizedTest
  @ValueSource(strings = {"while true do end", "string.find(('a'):rep(300), '.-.-.-.-.-.-b')"})
  void aFixupThatDoesNotEndFailsTheLoad(String loop) {
    byte[] save;
    try (Keepsake game = with("").build()) {
      game.newGame();
      save = game.saveToBytes();
    }
    try (Keepsake game = with("function SavegameFixups.Spin() " + loop + " end").build()) {
      assertThatThrownBy(() -> game.load(save))
          .hasMessageContaining("the fixup Spin")
          .hasMessageContaining("ran too long");
    }
  }
}
