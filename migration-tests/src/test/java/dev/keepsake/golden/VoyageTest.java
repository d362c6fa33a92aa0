package dev.keepsake.golden;

import static dev.keepsake.golden.Voyage.BOTH_MODS;
import static dev.keepsake.golden.Voyage.WITHOUT_CARDS;
import static dev.keepsake.golden.Voyage.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveView;
import dev.keepsake.golden.JavaState.Buoy;
import dev.keepsake.golden.JavaState.Hold;
import dev.keepsake.golden.JavaState.Ship;
import dev.keepsake.golden.JavaState.Typed;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** All that a player of {@link Voyage} has stored, in each format and today, loads and plays on. */
@ParameterizedClass
@MethodSource("versions")
final class VoyageTest {
  @TempDir static Path today;
  @TempDir Path folder;
  private final Path version;
  private Path saves;

  VoyageTest(Path version) {
    this.version = version;
  }

  static List<Path> versions() throws IOException {
    List<Path> versions = new ArrayList<>(Golden.versionsIn(Voyage.ROOT));
    assertThat(versions).contains(Voyage.ROOT.resolve("format-" + SaveFile.FORMAT_VERSION));
    Voyage.record(today);
    versions.add(today);
    return versions;
  }

  @BeforeEach
  void copySlots() throws IOException {
    saves = Golden.copy(version.resolve("saves"), folder.resolve("saves"));
  }

  @Test
  void everyKindOfValueComesBack() {
    try (Keepsake game = Voyage.builder(saves, BOTH_MODS).build()) {
      LoadReport report = game.load("present");
      assertThat(List.of(report.defaulted(), report.discarded(), report.copied(), report.fixups()))
          .allSatisfy(names -> assertThat(names).isEmpty());
      checkEverything(game);
    }
  }

  /** This is what needs the hashes of source and contents that a save holds. */
  @Test
  void theyFindTheirPlacesInPatchedScripts() throws IOException {
    Path scripts = Golden.copy(Voyage.ROOT.resolve("game"), folder.resolve("game"));
    Path definitions = scripts.resolve("definitions.lua");
    Path code = scripts.resolve("code.lua");
    Path threads = scripts.resolve("threads.lua");
    replace(definitions, "Wares = {", "Wares = { { id = 'salt' },");
    replace(definitions, "Storms = {", "Storms = { { force = 2 },");
    replace(definitions, "price = 5", "price = 6");
    replace(code, "local all = {}", "local all = {} all[#all + 1] = function() return ship end");
    replace(code, "for step = 1, 3 do", "for step = 1, 3 do Code.patched = step");
    replace(threads, "::nap:: Sleep(700)", "Sleep(1) ::nap:: Sleep(5) Watch.patched = true");
    replace(threads, "local function lookout()", "local function lookout() WaitMsg('Dawn')");
    try (Keepsake game = Voyage.builder(saves, BOTH_MODS).scripts(scripts).build()) {
      game.load("present");
      checkEverything(game);
      assertThat(game.run("return Crew.ware.price, Code.patched, Watch.patched"))
          .hasToString("(6,1,true)");
    }
  }

  private static void replace(Path file, String before, String after) throws IOException {
    String text = Files.readString(file);
    assertThat(text).containsOnlyOnce(before);
    Files.writeString(file, text.replace(before, after));
  }

  @Test
  void aCarriedModIsCarriedOnAndComesBack() {
    try (Keepsake game = Voyage.patched(saves, WITHOUT_CARDS).build()) {
      assertThat(game.load("carried").missingMods()).containsExactly("cards");
      assertThat(game.run("return Bag.deck[2], IsMissing(Bag.draw) and true, Bag.compass"))
          .hasToString("(ace,true,1)");
      game.save("again");
    }
    for (String slot : List.of("carried", "again")) {
      try (Keepsake game = Voyage.patched(saves, BOTH_MODS).build()) {
        assertThat(game.load(slot).missedFixups())
            .singleElement()
            .asString()
            .contains("AddCompass");
        checkEverything(game);
      }
    }
  }

  @Test
  void theJsonGivesTheSameSaveAndProfile() throws IOException {
    SaveStore frozen = SaveStore.folder(saves);
    SaveFile save = Golden.importJson(version.resolve("carried.json"));
    assertThat(save.header()).isEqualTo(frozen.read("carried").header());
    assertThat(SaveView.of(save).diff(SaveView.of(frozen.read("carried")))).isEmpty();
    Path imported = folder.resolve("imported");
    SaveStore.folder(imported)
        .profile()
        .overwrite(Golden.importJson(version.resolve("profile.json")));
    try (Keepsake game = Voyage.patched(imported, BOTH_MODS).build()) {
      game.load(save.bytes());
      checkEverything(game);
    }
  }

  @Test
  void theFolderHasItsSlotsAndBackups() {
    SaveStore store = SaveStore.folder(saves);
    List<SlotInfo> slots = store.list();
    assertThat(slots)
        .map(slot -> slot.header().kind() + " " + day(store.read(slot.slot())))
        .containsExactly(
            "MANUAL 10", "MANUAL 10", "AUTO 9", "QUICK 8", "MANUAL 7", "MANUAL 6", "MANUAL 5");
    assertThat(slots).map(SlotInfo::slot).endsWith(Voyage.LONG_SLOT, Voyage.ODD_SLOT, "main");
    assertThat(slots.get(0).header().mods())
        .containsExactlyInAnyOrder(
            new SaveHeader.Mod("fishing", "1.2", 0, List.of()),
            new SaveHeader.Mod("cards", "0.9 beta", 2, List.of("AddCompass")));
    assertThat(daysOfMain(store)).containsExactly("5", "4", "3", "1");
    assertThat(store.listSetAside("main")).singleElement().matches(SlotInfo::damaged);
    store.restore("main", 3);
    assertThat(daysOfMain(store)).containsExactly("1", "5", "4", "3");
  }

  private static List<String> daysOfMain(SaveStore store) {
    return store.history("main").stream()
        .map(generation -> day(store.read("main", generation.number())))
        .toList();
  }

  private static String day(SaveFile save) {
    return SaveView.of(save).get("Day").toString();
  }

  @Test
  void theProfileHasItsBackup() {
    SaveStore.folder(saves).profile().restore(1);
    try (Keepsake game = Voyage.builder(saves, BOTH_MODS).build()) {
      assertThat(game.run("return Options.volume, #Unlocks")).hasToString("(0.25,0)");
    }
  }

  private static void checkEverything(Keepsake game) {
    game.run("CheckDefinitions() CheckCode() CheckObjects() CheckProfile()");
    checkJavaObjects(game);
    assertThat(game.run("return CheckThreads()").tojstring(1).lines())
        .containsExactlyInAnyOrder(
            "loaded at 375",
            "started at 375",
            "sighted land at 500",
            "fetched water at 500",
            "Bo dreamt of gulls at 825",
            "bell at 1000",
            "gave up at 1025");
    game.run("CheckMaps() Mods.fishing.Check() Mods.cards.Check()");
  }

  private static void checkJavaObjects(Keepsake game) {
    Hold hold = object(game, "Hold", Hold.class);
    assertThat(hold.typed)
        .usingRecursiveComparison()
        .withComparatorForType(Double::compare, Double.class)
        .isEqualTo(Typed.filled());
    assertThat(describe(hold.untyped)).containsExactlyElementsOf(describe(JavaState.untyped()));
    Ship tern = object(game, "Fleet.coerced", Ship.class);
    assertThat(object(game, "Fleet.bare", Ship.class)).isSameAs(tern);
    assertThat(object(game, "Fleet.hull", Ship.class)).isSameAs(tern.escort);
    assertThat(tern.escort.name).isEqualTo("Skua");
    assertThat(tern.escort.escort).isSameAs(tern);
    assertThat(tern.log).isSameAs(game.globals().get("Log"));
    assertThat(tern.wrapper).isSameAs(game.run("return Fleet.hailing").arg1());
    assertThat(tern.onHit.call().toint()).isEqualTo(3);
    assertThat(tern.selected).isFalse();
    assertThat(object(game, "Fleet.buoy", Buoy.class).flashes).isEqualTo((byte) 5);
    assertThat(object(game, "Beacon", Buoy.class).flashes).isEqualTo((byte) 9);
    assertThat(object(game, "Pennant", JavaState.Rig.class)).isSameAs(JavaState.Rig.KETCH);
  }

  /** Each value's class and text. The JDK chooses among several classes for {@code List.of}. */
  private static List<String> describe(List<Object> values) {
    return values.stream()
        .map(
            value ->
                value.getClass().getName().replaceAll("(12|1|N)$", "")
                    + Arrays.deepToString(new Object[] {value}))
        .toList();
  }
}
