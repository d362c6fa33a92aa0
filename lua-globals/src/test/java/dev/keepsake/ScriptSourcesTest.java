package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ScriptSourcesTest {
  @TempDir Path folder;

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static String log(KeepsakeBuilder builder) {
    try (Keepsake game = builder.beforeScripts(each -> each.run("Log = ''")).build()) {
      return game.globals().get("Log").tojstring();
    }
  }

  @Test
  void withoutMainEveryFileRunsOnceInPathOrder() throws IOException {
    write(folder.resolve("a.lua"), "Log = Log .. 'a' assert(require('b.z') == require('b/z'))");
    write(folder.resolve("b/c.LUA"), "\uFEFFLog = Log .. 'c'\r\nassert(require('b.z').ok)\r\n");
    write(folder.resolve("b/z.lua"), "Log = Log .. 'z' GameVar('Z') return { ok = true }");
    write(folder.resolve("d.lua"), "Log = Log .. 'd' require('a')");
    write(folder.resolve("._d.lua"), "not Lua");
    write(folder.resolve("notes.txt"), "not Lua");
    assertThat(log(Keepsake.builder().scripts(folder))).isEqualTo("azcd");
  }

  @Test
  void mainOrASingleFileRunsAloneAndRequiresFromItsFolder() throws IOException {
    write(
        folder.resolve("game/main.lua"),
        "Log = require('lib') assert(not pcall(require, '../outside'))");
    write(folder.resolve("game/lib/init.lua"), "return 'lib'");
    write(folder.resolve("game/other.lua"), "Log = 'other ' .. require('lib')");
    write(folder.resolve("outside.lua"), "");
    assertThat(log(Keepsake.builder().scripts(folder.resolve("game")))).isEqualTo("lib");
    assertThat(log(Keepsake.builder().scripts(folder.resolve("game/other.lua"))))
        .isEqualTo("other lib");
  }

  @Test
  void aFileRunsOnceUnderEverySpellingThatTheFileSystemTakes() throws IOException {
    try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows())) {
      Path game = windows.getPath("C:\\game");
      write(
          game.resolve("a.lua"),
          """
          local plans = require "AI.plans"
          for _, name in ipairs { "ai.Plans", "ai.plans", "Ai//PLANS", [[ai\\plans]] } do
            assert(require(name) == plans, name)
          end
          require "A"
          """);
      write(game.resolve("ai/Plans.lua"), "Log = Log .. 'plans ' return {}");
      assertThat(log(Keepsake.builder().scripts(game))).isEqualTo("plans ");
    }
  }

  @Test
  void twoFilesWhoseNamesDifferOnlyInCaseBothRun() throws IOException {
    try (FileSystem linux = Jimfs.newFileSystem(Configuration.unix())) {
      Path game = linux.getPath("/game");
      write(game.resolve("main.lua"), "assert(require 'ai' ~= require 'AI')");
      write(game.resolve("ai.lua"), "Log = Log .. 'ran ' return {}");
      Files.copy(game.resolve("ai.lua"), game.resolve("AI.lua"));
      assertThat(log(Keepsake.builder().scripts(game))).isEqualTo("ran ran ");
    }
  }

  @Test
  void aFileRunsOnceFromAnArchiveThatIgnoresCase() {
    MemoryScripts archive = new MemoryScripts("require 'ai' require 'AI' require 'Ai'");
    archive.files.put("ai.lua", "Log = Log .. 'same '");
    archive.files.put("AI.lua", "Log = Log .. 'same '");
    archive.files.put("Ai.lua", "Log = Log .. 'other'");
    assertThat(log(Keepsake.builder().scripts(archive))).isEqualTo("same other");
  }

  @Test
  void scriptsComeFromAJarOrAFolderOnTheClassPath() throws IOException {
    Path jar = folder.resolve("my game.jar");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      write(zip.getPath("/lua/main.lua"), "Log = require('lib')");
      write(zip.getPath("/lua/lib.lua"), "return 'jar'");
      assertThat(log(Keepsake.builder().scripts(zip.getPath("/lua")))).isEqualTo("jar");
    }
    write(folder.resolve("classes/loose/a.lua"), "Log = 'folder'");
    URL[] path = {jar.toUri().toURL(), folder.resolve("classes").toUri().toURL()};
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(path)) {
      Thread.currentThread().setContextClassLoader(loader);
      assertThat(log(Keepsake.builder().scriptsFromClasspath("/lua/"))).isEqualTo("jar");
      assertThat(log(Keepsake.builder().scriptsFromClasspath("loose"))).isEqualTo("folder");
      assertThatThrownBy(() -> log(Keepsake.builder().scriptsFromClasspath("none")))
          .hasMessage(
              "The class path has no \"none\".\nPut the scripts in src/main/resources/none.");
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Test
  void badScriptsGiveThePlace() throws IOException {
    assertThatThrownBy(() -> log(Keepsake.builder().scripts(folder)))
        .hasMessage(
            "There is no .lua file below %s.\nGive the folder of the game's scripts.", folder);
    Path gone = folder.resolve("gone");
    assertThatThrownBy(() -> log(Keepsake.builder().scripts(gone)))
        .hasMessage("There is no game at %s.\nGive a Lua file, or a folder of them.", gone);
    write(folder.resolve("main.lua"), "require('ai.plans')");
    write(folder.resolve("ai/plans.lua"), "\nlocal x = Plans.attack");
    assertThatThrownBy(() -> log(Keepsake.builder().scripts(folder)))
        .isInstanceOf(KeepsakeException.class)
        .hasMessage("ai/plans.lua:2: attempt to index global 'Plans' (a nil value)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "release/"})
  void aRetiredReleaseMayBeAZipAndIsNeverRun(String inside) throws IOException {
    String old = "GameVar('Gold', 0) function Bounty() Gold = Gold + 1 Sleep(5) end";
    Path game = Files.createDirectory(folder.resolve("game"));
    Files.writeString(game.resolve("quest.lua"), old);
    byte[] save;
    try (Keepsake first = Keepsake.builder().scripts(game).build()) {
      first.run("NewGame() GameThread(Bounty) engine.step(0)");
      save = first.saveToBytes();
    }
    Files.writeString(
        game.resolve("quest.lua"),
        "GameVar('Gold', 0) function Bounty() Sleep(5) Gold = Gold + 1 end");
    Files.writeString(
        Files.createDirectory(game.resolve("0.retired")).resolve("other.lua"), "error('run')");
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(game.resolve("1.retired")))) {
      zip.putNextEntry(new ZipEntry(inside + "quest.lua"));
      zip.write(old.getBytes(UTF_8));
    }
    try (Keepsake second = Keepsake.builder().scripts(game).build()) {
      assertThat(second.load(save).retired()).containsExactly("Bounty");
    }
  }
}
