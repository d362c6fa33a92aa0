package dev.keepsake.golden;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.SaveSection;
import dev.keepsake.UserdataCodec;
import dev.keepsake.format.Difference;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.spi.Lua;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.luaj.vm2.LuaValue;

/** A save of each format version loads whole, with each kind of value that format 1 has. */
final class GoldenSavesTest {
  private static final byte[] PNG = "\u0089PNG\r\n\u001a\nimage".getBytes(ISO_8859_1);
  private static final String SLOT = "everything";

  private record Note(String text) {}

  private static final class Notes implements UserdataCodec<Note> {
    @Override
    public byte[] encode(Note note) {
      return note.text.getBytes(UTF_8);
    }

    @Override
    public LuaValue decode(byte[] data, int version) {
      return LuaValue.userdataOf(new Note(new String(data, UTF_8)));
    }
  }

  private static final class Weather implements SaveSection<String> {
    String restored = "";

    @Override
    public byte[] save() {
      return "rain".getBytes(UTF_8);
    }

    @Override
    public String parse(byte[] data, int version) {
      return new String(data, UTF_8) + " " + version;
    }

    @Override
    public void restore(Optional<String> state) {
      restored = state.orElse("none");
    }
  }

  private static Keepsake start(Path saves, Weather weather) {
    LuaValue newNote =
        Lua.function("NewNote", args -> LuaValue.userdataOf(new Note(args.tojstring(1))));
    return Keepsake.builder()
        .scripts(Golden.ROOT.resolve("game"))
        .saves(saves)
        .codec("note", 1, Note.class, new Notes())
        .section("weather", 3, weather)
        .beforeScripts(game -> game.globals().set("NewNote", newNote))
        .beforeScripts(game -> game.globals().set("Texture", LuaValue.userdataOf(new Object())))
        .notices(unsetVariable -> {})
        .build();
  }

  static void write(Path saves) {
    try (Keepsake game = start(saves, new Weather())) {
      game.run("Play()");
      game.save(SLOT, Map.of("thumbnail", PNG, "party", List.of("Ann", 2, Map.of("ok", true))));
    }
  }

  static List<Path> folders() throws IOException {
    return Golden.versionsIn(Golden.ROOT);
  }

  @ParameterizedTest
  @MethodSource("folders")
  void aGoldenSaveLoadsWhole(Path folder, @TempDir Path saves) throws IOException {
    check(Golden.copy(folder, saves), folder.endsWith("format-1"));
  }

  @Test
  void soDoesTheJsonThatFormat1Exported(@TempDir Path saves) throws IOException {
    Path json = Golden.ROOT.resolve("format-1/everything.json.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(json))) {
      SaveStore.folder(saves).write(SLOT, SaveView.importJson(in, SaveLimits.DEFAULT));
    }
    check(saves, true);
  }

  @Test
  void playsChangesAreShownComparedAndEditedWithoutTheGame(@TempDir Path saves) throws IOException {
    SaveView view = SaveView.of(SaveStore.folder(Golden.ROOT.resolve("format-2")).read(SLOT));
    assertThat(view.changes())
        .map(each -> each.path() + " " + each.before() + " " + each.after())
        .contains("Purse.coins 0 40", "Ledger.open true nil");
    StringWriter json = new StringWriter();
    view.exportJson(json);
    String edited = json.toString().replace("\"coins\": 40", "\"coins\": 41");
    SaveFile imported =
        SaveView.importJson(new ByteArrayInputStream(edited.getBytes(UTF_8)), SaveLimits.DEFAULT);
    assertThat(view.diff(SaveView.of(imported)))
        .map(Difference::path)
        .containsExactly("Hero.purse.coins");
    try (Keepsake game = start(saves, new Weather())) {
      game.load(imported.bytes());
      assertThat(game.run("return CheckChanges() and Purse.coins").toint(1)).isEqualTo(41);
    }
  }

  @Test
  void soDoesOneMadeToday(@TempDir Path saves) {
    write(saves);
    check(saves, false);
  }

  /**
   * Format 1 does not say which keys play changed, so a changed definition comes back as a copy.
   */
  private static void check(Path saves, boolean format1) {
    Weather weather = new Weather();
    try (Keepsake game = start(saves, weather)) {
      assertThat(game.load(SLOT))
          .isEqualTo(
              new LoadReport(
                  List.of(
                      "Hero", "Options", "Values", "Held", "Big", "Unset", "Seen", "Visits",
                      "Volume"),
                  List.of(),
                  List.of(),
                  List.of(),
                  format1 ? List.of("Purse") : List.of(),
                  List.of(),
                  List.of(),
                  List.of(),
                  List.of(),
                  List.of()));
      assertThat(game.run("return Hero.purse == Purse and Purse.coins or -Purse.coins").toint(1))
          .isEqualTo(format1 ? 0 : 40);
      assertThat(game.run("return Hero.held and CheckChanges()").toboolean(1)).isEqualTo(!format1);
      assertThat(game.run("return Check()").toint(1)).isEqualTo(534543);
      assertThat(game.globals().get("Hero").get("note").touserdata()).isEqualTo(new Note("hello"));
    }
    assertThat(weather.restored).isEqualTo("rain 3");
    SaveFile file = SaveStore.folder(saves).read(SLOT);
    assertThat(file.thumbnail().orElseThrow()).isEqualTo(PNG);
    SaveView view = SaveView.of(file);
    assertThat(List.of("Values.a", "Held[14]", "Held[16]"))
        .map(path -> view.get(path).toString())
        .containsExactly(
            "<vector 1, 2.5, 3>",
            "<asset fast.drops, id 0c1e0000000000000000000000000001>",
            "<asset loot.goblin>");
    assertThat(view.get("Hero.car").toString()).matches("<entity \\d+>");
    assertThat(file.header().savegameVersion()).isEqualTo(2);
    assertThat(file.header().map()).isEqualTo("Île");
    assertThat(file.header().metadata())
        .isEqualTo(Map.of("party", List.of("Ann", 2.0, Map.of("ok", true))));
  }
}
