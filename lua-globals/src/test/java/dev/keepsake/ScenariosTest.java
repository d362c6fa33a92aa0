package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/**
 * Runs the Lua files in {@code scenarios}. Each {@code test(name, fn)} there has its own saves, and
 * each {@code play(scripts, driver, mods)} in it is a new instance, as a new process would be. A
 * driver must take every notice, with {@code notices()}.
 */
final class ScenariosTest {
  private static final String HELPERS =
      """
      local notices, write = ...
      local function eq(a, b) if not rawequal(a, b) then error("expected " .. tostring(b) .. ", got " .. tostring(a), 2) end end
      local function names(list, text) if table.concat(list, " ") ~= text then error("expected " .. text .. ", got " .. table.concat(list, " "), 2) end end
      local function noticed(text) local all = notices() if not all:find(text, 1, true) then error("expected a notice with: " .. text .. "\\ngot: " .. all, 2) end end
      local function fails(text, fn, ...)
        local ok, e = pcall(fn, ...)
        if ok or not tostring(e):find(text, 1, true) then error("expected an error with: " .. text .. "\\ngot: " .. tostring(e), 2) end
        return e
      end
      """
          .replace('\n', ' ');

  @TempDir Path folder;
  private Path saves;
  private int plays;

  @TestFactory
  List<DynamicNode> scenarios() throws IOException {
    List<DynamicNode> files = new ArrayList<>();
    try (Stream<Path> paths = Files.list(Path.of("src/test/resources/scenarios"))) {
      for (Path file : paths.sorted().toList()) {
        files.add(dynamicContainer(file.getFileName().toString(), tests(file)));
      }
    }
    return files;
  }

  private List<DynamicNode> tests(Path file) throws IOException {
    List<DynamicNode> tests = new ArrayList<>();
    Vm vm = Vm.create();
    vm.globals().set("play", Lua.procedure("play", this::play));
    vm.globals()
        .set(
            "test",
            Lua.procedure(
                "test",
                args -> {
                  LuaValue body = args.arg(2);
                  tests.add(
                      dynamicTest(
                          args.checkjstring(1),
                          () -> {
                            saves = Files.createTempDirectory(folder, "saves");
                            body.call();
                          }));
                }));
    vm.load(Files.readAllBytes(file), file.getFileName().toString()).call();
    return tests;
  }

  /** {@code files} is its main script, or by name its files. A name with no dot is a script's. */
  private static void writeMod(Path folder, LuaValue files) {
    Map<String, String> texts =
        new HashMap<>(
            Map.of("mod.json", "{ \"id\": \"" + folder.getFileName() + "\", \"version\": \"1\" }"));
    if (files instanceof LuaTable table) {
      Tables.forEach(
          table,
          (name, text) ->
              texts.put(name + (name.tojstring().contains(".") ? "" : ".lua"), text.tojstring()));
    } else {
      texts.put("main.lua", files.tojstring());
    }
    try {
      for (Map.Entry<String, String> file : texts.entrySet()) {
        Files.createDirectories(folder.resolve(file.getKey()).getParent());
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void play(Varargs arguments) {
    MemoryScripts scripts = new MemoryScripts(arguments.arg1().tojstring());
    if (arguments.arg1() instanceof LuaTable files) {
      Tables.forEach(files, (name, text) -> scripts.files.put(name + ".lua", text.tojstring()));
    }
    Path mods = saves.resolve("mods" + ++plays);
    if (arguments.arg(3) instanceof LuaTable all) {
      Tables.forEach(all, (id, files) -> writeMod(mods.resolve(id.tojstring()), files));
    }
    List<String> notices = new ArrayList<>();
    try (Keepsake game =
        Keepsake.builder()
            .scripts(scripts)
            .saves(saves)
            .mods(mods)
            .notices(n -> notices.add(n.message()))
            .build()) {
      LuaValue take =
          Lua.function(
              "notices",
              unused -> {
                String all = String.join("\n\n", notices);
                notices.clear();
                return LuaValue.valueOf(all);
              });
      LuaValue write =
          Lua.procedure(
              "write",
              args -> {
                if (args.istable(2)) {
                  writeMod(mods.resolve(args.tojstring(1)), args.arg(2));
                } else {
                  scripts.files.put(args.arg1() + ".lua", args.arg(2).tojstring());
                }
              });
      byte[] driver = (HELPERS + arguments.arg(2).tojstring()).getBytes(UTF_8);
      game.probe().vm().load(driver, "driver").call(take, write);
    }
    assertThat(notices).as("notices that the driver did not take").isEmpty();
  }
}
