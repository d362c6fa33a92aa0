package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands see the fields of savable objects, with none of the game's classes. */
class JavaObjectCommandsTest {
  private static final String PROVIDER =
      """
      public class Harbour implements GameProvider {
        public KeepsakeBuilder get() {
          KeepsakeBuilder builder = Keepsake.builder().scriptsFromClasspath("scripts").savable(Ship.class);
          builder.gameVar("Fleet", Fleet.class, Fleet::new);
          return builder;
        }
      }
      """;
  private static final String FLEET =
      """
      public class Fleet {
        public Set<Ship> docked = new HashSet<>();
        public Map<Ship, Long> debts = new HashMap<>();
        public Fleet() {
          for (int i = 0; i < 20; i++) {
            Ship ship = new Ship();
            ship.name = "S" + i;
            docked.add(ship);
            debts.put(ship, Long.MAX_VALUE - i);
          }
        }
      }
      """;
  private static final String LUA =
      """
      Wreck = luajava.newInstance("harbour.Ship")
      GameState(Wreck)
      GameVar("Flagship", luajava.newInstance("harbour.Ship"))
      """;

  @TempDir static Path folder;
  private static Shell shell;
  private static String jar;

  @BeforeAll
  static void play() throws IOException {
    shell = new Shell(folder);
    jar = new JavaGame(folder).build(LUA, PROVIDER, FLEET, JavaGame.SHIP).jar().toString();
    shell.ok(
        "run",
        jar,
        "-e",
        "NewGame() Wreck.name = 'Gull' SaveGame('a') LoadGame('a') SaveGame('again') Flagship.speed = 0.7 Flagship.escort = Flagship SaveGame('b')");
  }

  @Test
  void showAndFindGiveClassesAndFields() {
    assertThat(shell.ok("show", "a"))
        .contains("Fleet {docked = HashSet {20 items}, debts = HashMap {20 fields}}")
        .containsPattern("Wreck.name +\"Tern\" +\"Gull\"");
    assertThat(shell.ok("show", "b", "Flagship.escort.hold[1]")).isEqualTo("\"tea\"\n");
    assertThat(shell.ok("find", "Fleet")).contains("(userdata)");
  }

  @Test
  void diffComparesFieldsAndNotHashOrder() {
    assertThat(shell.ok("diff", "a", "again")).isEmpty();
    assertThat(shell.run("diff", "a", "b").out().lines())
        .containsExactly(
            "Flagship.speed: 0.1f -> 0.7f", "Flagship.escort: null -> Ship {4 fields}");
  }

  @Test
  void anExportCanBeEditedAndLoaded() throws IOException {
    String json = shell.ok("export", "a");
    assertThat(json)
        .contains("\"$metatable\": {\"$object\": \"Ship\"}", "\"java\": {\"name\": \"Ship\"}");
    shell.ok("import", JavaGame.write(folder.resolve("same.json"), json).toString(), "same");
    assertThat(shell.ok("diff", "a", "same")).isEmpty();

    shell.ok(
        "import",
        JavaGame.write(folder.resolve("edited.json"), json.replace("Gull", "Auk")).toString(),
        "edited");
    shell.ok(
        "run",
        jar,
        "-e",
        "LoadGame('edited') assert(Wreck.name == 'Auk' and Fleet.docked:size() == 20)");
  }

  @Test
  void aNegativeZeroSurvivesAnExportAndFitsAnyNumberType() throws IOException {
    String adrift = JavaGame.SHIP.replace("0.1f", "-0f");
    Path game = new JavaGame(folder.resolve("adrift")).build(LUA, PROVIDER, FLEET, adrift).jar();
    shell.ok("run", game.toString(), "-e", "NewGame() SaveGame('adrift')");
    Path json = JavaGame.write(folder.resolve("adrift.json"), shell.ok("export", "adrift"));
    shell.ok("import", json.toString(), "imported");
    assertThat(shell.ok("show", "imported", "Flagship.speed")).contains("-0.0");

    String whole = JavaGame.SHIP.replace("float speed = 0.1f", "int speed = 1");
    assertThat(whole).contains("int speed");
    Path patched = new JavaGame(folder.resolve("whole")).build(LUA, PROVIDER, FLEET, whole).jar();
    String load = "LoadGame('imported') assert(Flagship.speed == 0)";
    assertThat(shell.run("run", patched.toString(), "-e", load).status()).isZero();
  }

  @Test
  void aHeldObjectsNewDefaultsReachASaveOnlyIfTheScriptsChangedToo() throws IOException {
    String faster = JavaGame.SHIP.replace("0.1f", "2f");
    Path java = new JavaGame(folder.resolve("java")).build(LUA, PROVIDER, FLEET, faster).jar();
    Shell.Result kept =
        shell.run("run", java.toString(), "-e", "LoadGame('a') assert(Wreck.speed < 1)");
    assertThat(kept.status()).isZero();
    assertThat(kept.err()).contains("Wreck keeps all its saved data", "only Java code was patched");

    String lua = LUA + "Release = 2";
    Path both = new JavaGame(folder.resolve("both")).build(lua, PROVIDER, FLEET, faster).jar();
    shell.ok(
        "run",
        both.toString(),
        "-e",
        "LoadGame('a') assert(Wreck.speed == 2 and Wreck.name == 'Gull')");
  }

  @Test
  void migrateReportsAClassesFields() throws IOException {
    JavaGame patched =
        new JavaGame(folder.resolve("patched"))
            .build(LUA, PROVIDER, FLEET, JavaGame.SHIP.replace("speed", "knots"));
    assertThat(shell.ok("migrate", patched.jar().toString(), "a", "--dry-run"))
        .contains("defaulted  Ship.knots", "discarded  Ship.speed");
  }
}
