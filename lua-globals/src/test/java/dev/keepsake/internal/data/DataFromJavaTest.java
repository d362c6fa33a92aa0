package dev.keepsake.internal.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataField;
import dev.keepsake.data.DataRef;
import dev.keepsake.internal.values.Pages;
import dev.keepsake.values.Engine.Mode;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.luaj.vm2.LuaValue;

class DataFromJavaTest {
  private static final String PAGE = "data-assets.md";
  private static final String BLOCKED =
      "Cannot start play until the data assets can be read:\n"
          + "bad.aedata:1:11: unknown type \"Other\"; the types are mygame.Enemy";

  public record Enemy(
      @DataField(defaultValue = "1", min = 0, max = 10, live = true) double speed,
      @DataField(name = "hit_points") int hitPoints) {}

  @TempDir Path folder;
  private final List<String> notices = new ArrayList<>();

  @BeforeEach
  void writeAGame() throws IOException {
    write("main.lua", "GameVar('Foe')");
    write("fast.aedata", "data type=\"Enemy\" { speed=5 hit_points=3 }");
    write("foes.aetable", "table type=\"Enemy\" { row \"rat\" { hit_points=1 } }");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private KeepsakeBuilder builder() {
    return Keepsake.builder()
        .scripts(folder)
        .dataType("mygame.Enemy", Enemy.class)
        .notices(notice -> notices.add(notice.message()));
  }

  @Test
  void thePagesExamplesRun() throws IOException {
    Pages.assertJavaIsIn(PAGE, getClass());
    Matcher file =
        Pattern.compile("(?ms)^`([\\w./]+)`:\\s+```\\w*\\R(.*?)^```").matcher(Pages.read(PAGE));
    while (file.find()) {
      write("page/" + file.group(1), file.group(2));
    }
    try (Keepsake game = Keepsake.builder().scripts(folder.resolve("page")).build()) {
      assertThat(Pages.blocks(PAGE, "lua fragment")).hasSize(2).allSatisfy(game::run);
    }
  }

  @Test
  void referencesPassToScriptsAndBack() {
    try (Keepsake game =
        Keepsake.builder().scripts(folder).dataType("mygame.Enemy", Enemy.class).build()) {
      DataRef<Enemy> fast = game.data().asset("fast").as(Enemy.class);
      game.globals().set("Foe", game.toLua(fast));
      fast.tune("speed", 7.5);
      double speed = fast.get().speed();
      game.data().writeSchemaFile();

      assertThat(speed).isEqualTo(7.5);
      game.run("assert(Foe == data.asset('fast') and Foe.speed == 7.5 and Foe.hit_points == 3)");
      game.run("data.tune(Foe, 'speed', 8) ReloadLua()");
      assertThat(fast.get()).isEqualTo(new Enemy(8, 3));
      assertThat(game.toAsset(game.run("return data.asset('fast')").arg1(), Enemy.class))
          .isEqualTo(fast);
      LuaValue foes = game.run("return data.table('foes')").arg1();
      assertThat(game.toTable(foes, Enemy.class).row("rat")).isEqualTo(new Enemy(1, 1));
      assertThatThrownBy(() -> game.toAsset(foes, Enemy.class))
          .hasMessage("The value must be a data asset, but is a table.");
    }
    try (Keepsake tool = Keepsake.builder().scripts(folder).build()) {
      assertThat(tool.run("return data.asset('fast').speed").toint(1)).isEqualTo(5);
    }
  }

  @Test
  void playFollowsTheEnginesOwnModeAndScriptsSeeEdits() {
    try (Keepsake game = builder().build()) {
      DataAssets data = game.data();
      game.run("Fast, Rat = data.asset('fast'), data.table('foes'):Row('rat')");
      data.asset("fast").tune("speed", 6);
      game.values().engine().setMode(Mode.EDIT);
      game.endFrame(0);
      data.keepTuning();
      assertThat(folder.resolve("fast.aedata")).content().contains("speed=6");
      data.table("foes").importCsv("foes.csv", "id,speed\nrat,4\n".getBytes(UTF_8));
      game.run("assert(Fast.speed == 6 and Rat.speed == 4)");
      game.values().engine().setMode(Mode.PLAY);
      game.run("data.tune(Fast, 'speed', 2)");
      assertThat(data.isPlaying()).isTrue();
    }
  }

  @Test
  void aBrokenAssetKeepsPlayFromStartingButNotEditing() throws IOException {
    write("bad.aedata", "data type=\"Other\" { }");
    assertThatThrownBy(builder()::build).isInstanceOf(KeepsakeException.class).hasMessage(BLOCKED);
    try (Keepsake game = builder().beforeScripts(g -> g.setMode(Mode.EDIT)).build()) {
      assertThatThrownBy(() -> game.setMode(Mode.PLAY)).hasMessage(BLOCKED);
      assertThat(game.values().engine().mode()).isEqualTo(Mode.EDIT);
      game.values().engine().setMode(Mode.PLAY);
      game.endFrame(0);
      game.endFrame(0);
      assertThat(notices).containsExactly(BLOCKED);
    }
  }

  @Test
  void aSingleFileThatUsesNoDataIgnoresItsNeighbours() throws IOException {
    write("solo.lua", "GameVar('Gold', 1)");
    try (Keepsake game = Keepsake.builder().scripts(folder.resolve("solo.lua")).build()) {
      game.run("NewGame() engine.setMode('edit') engine.setMode('play') ReloadLua()");
      write("late.aedata", "data type=\"Late\" { }");
      game.run("DataType('Late', { { 'n', 'int', default = 4 } })");
      assertThat(game.run("return data.asset('late').n").toint(1)).isEqualTo(4);
    }
  }

  @Test
  void assetsComeFromAnyFolderOfAnyFileSystem() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", true))) {
      Files.writeString(zip.getPath("packed.aedata"), "data type=\"Enemy\" { speed=9 }");
      try (Keepsake game = builder().dataFolder(zip.getPath("/")).build()) {
        assertThat(game.run("return data.asset('packed').speed").toint(1)).isEqualTo(9);
      }
    }
  }
}
