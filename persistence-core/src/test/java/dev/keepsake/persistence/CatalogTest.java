package dev.keepsake.persistence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.Envelope;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  @TempDir Path saves;
  @TempDir Path cache;
  private SaveStore store;
  private Catalog catalog;

  @BeforeEach
  void fill() {
    store = SaveStore.folder(saves);
    catalog = Catalog.of(store).withCache(cache);
    save("odd", 1, Map.of("Gold", Double.NaN, "Hero", "A".repeat(5000), "Money", List.of(1)));
    save("old", 2, Map.of("Money", false, "Gold", "5", "Hero", "Zoë \"Z\""));
    save("rich", 3, Map.of("Gold", 255, "Hero", "Bo", "Bag", List.of(Map.of("hp", 1))));
    save("poor", 4, Map.of("Gold", -2.5, "Hero", "Ada", "Bag", List.of(Map.of("hp", 7))));
  }

  private void save(String slot, int second, Map<String, ?> variables) {
    store.write(slot, Saves.of(Saves.header(second), new byte[0], variables));
  }

  private static String slots(Catalog.Result result) {
    return String.join(" ", result.saves().stream().map(CatalogEntry::slot).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Money              | old odd
          Mone               | ``
          Money == nil       | poor rich
          Money ~= nil       | old odd
          Money == false     | old
          Money != false     | odd
          Gold < 0           | poor
          Gold<=-2.5         | poor
          ` Gold\t>= -25e-1 ` | poor rich
          Gold > 255         | ``
          Gold = 0xff        | rich
          Gold ~= 255        | poor old odd
          Gold == 5          | ``
          Gold == '5'        | old
          Hero==Ada          | poor
          Hero == "Zoë \\"Z\\"" | old
          Hero < "Ada"       | odd
          Hero > "AAA"       | poor rich old odd
          """)
  void findsByCondition(String condition, String expected) {
    assertThat(slots(catalog.find(condition))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``               | expected a variable's name, alone or followed by == ~= < <= > or >=
          0 > Gold         | expected a variable's name, alone or followed by == ~= < <= > or >=
          Bag[1].hp > 0    | the catalog knows whole variables, and not their fields
          Gold <           | expected a number or a quoted string after <
          Gold < 1,000     | expected a number or a quoted string after <
          Gold < Money     | expected a number or a quoted string after <
          Gold < 0 and Bag | expected a number or a quoted string after <
          Gold => 0        | expected a number, true, false, nil or a quoted string after =
          Hero == "a" "b"  | expected a number, true, false, nil or a quoted string after ==
          Hero == "\\65"   | expected a number, true, false, nil or a quoted string after ==
          """)
  void refusesAMalformedCondition(String condition, String problem) {
    assertThatThrownBy(() -> catalog.find(condition))
        .hasMessage(
            "Cannot read the condition \"%s\": %s.\n"
                + "Write one test in each, such as Money, Gold < 0 or Hero == \"Ada\".",
            condition, problem);
  }

  @Test
  void comparesWithStringsUpToTheLimit() {
    assertThat(slots(catalog.find("Hero == " + "A".repeat(1024)))).isEmpty();
    assertThatThrownBy(() -> catalog.find("Hero == '" + "A".repeat(100_000) + "'"))
        .hasMessageContaining("\": its string has more than 1024 bytes.");
  }

  @Test
  void givesSizesShapesAndScalars() {
    CatalogEntry poor = catalog.find("Bag", "Gold < 0").saves().get(0);
    SaveView.Variable bag = SaveView.of(store.read("poor")).variables().get(0);
    assertThat(poor.info()).isEqualTo(store.list().get(0));
    assertThat(poor.variables())
        .containsExactly(
            new CatalogEntry.Variable("Bag", bag.lifetime(), bag.bytes(), bag.shape(), null),
            new CatalogEntry.Variable(
                "Gold", bag.lifetime(), 5, "number", new SavedValue.Num(-2.5)),
            new CatalogEntry.Variable(
                "Hero", bag.lifetime(), 5, "string", SavedValue.Text.of("Ada")));
    assertThat(catalog.find().saves().get(3).variable("Hero").orElseThrow().value()).isNull();
  }

  @Test
  void picksOneSavePerShape() {
    List<String> progress = new ArrayList<>();
    assertThat(slots(catalog.onePerShape((done, total) -> progress.add(done + "/" + total))))
        .isEqualTo("poor old odd");
    assertThat(progress).containsExactly("1/4", "2/4", "3/4", "4/4");
  }

  @Test
  void decodesOnlySavesNotSeenBefore() {
    assertThat(catalog.find().decoded()).isEqualTo(4);
    store.write("copy", store.read("poor"));
    save("rich", 5, Map.of("Gold", -1));
    store.delete("poor");
    Catalog.Result again = Catalog.of(store).withCache(cache).find("Gold < 0");
    assertThat(slots(again)).isEqualTo("rich copy");
    assertThat(again.decoded()).isOne();
  }

  @Test
  void aStoppedQueryKeepsWhatItLearned() {
    Catalog.Progress stop =
        (done, total) -> {
          if (done == 2) {
            throw new IllegalStateException("Stopped");
          }
        };
    assertThatThrownBy(() -> catalog.find(List.of(), stop)).hasMessage("Stopped");
    assertThat(catalog.find().decoded()).isEqualTo(2);
  }

  @Test
  void namesTheSavesThatItCannotLookInto() {
    catalog.find();
    store.write(
        "junk", SaveFile.of(Envelope.wrap(Saves.header(9), new byte[0], List.of(new byte[0]))));
    Catalog.Result result = catalog.withLimits(new SaveLimits(1000, 1000)).find("Money");
    assertThat(slots(result)).isEqualTo("old");
    assertThat(result.unreadable())
        .extracting(SlotInfo::slot, SlotInfo::damaged, SlotInfo::problem)
        .containsExactly(
            tuple("junk", true, "the save is damaged: its body has no tables"),
            tuple("odd", false, "the saved state is past the limit of 1000 bytes"));
  }

  @Test
  void aDamagedOrDeletedCacheChangesNoResultAndIsRebuilt() throws IOException {
    Random random = new Random(3);
    Path database = cache.resolve("catalog-1.db");
    catalog.find();
    for (int round = 0; round < 12; round++) {
      try (RandomAccessFile file = new RandomAccessFile(database.toFile(), "rw")) {
        long at = random.nextLong(round < 6 ? 200 : file.length());
        file.seek(at);
        int old = file.read();
        file.seek(at);
        file.write(old ^ 4);
        if (round == 10) {
          file.setLength(at);
        }
      }
      if (round == 11) {
        Files.delete(database);
      }
      assertThat(catalog.find("Gold < 0"))
          .returns("poor", CatalogTest::slots)
          .returns(4, Catalog.Result::decoded);
    }
    assertThat(catalog.find().decoded()).isZero();
  }

  @Test
  void aRecordDamagedDuringAQueryIsNotBelieved() throws IOException {
    catalog.find();
    Path database = cache.resolve("catalog-1.db");
    String bytes = Files.readString(database, ISO_8859_1);
    try (RandomAccessFile file = new RandomAccessFile(database.toFile(), "rw")) {
      file.seek(bytes.indexOf("\2Bo") + 1);
      Catalog.Progress damage =
          (done, total) -> {
            try {
              file.writeBytes(done == 1 ? "J" : "");
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          };
      assertThat(catalog.find(List.of(Condition.parse("Hero == Bo")), damage))
          .returns("rich", CatalogTest::slots)
          .returns(3, Catalog.Result::decoded);
    }
  }

  static final class Locker {
    public static void main(String[] arguments) throws IOException {
      try (FileChannel file = FileChannel.open(Path.of(arguments[0]), StandardOpenOption.WRITE)) {
        System.out.println(file.lock().isValid());
        System.in.readAllBytes();
      }
    }
  }

  @Test
  void aCacheThatCannotBeHadChangesNoResult() throws Exception {
    catalog.find();
    List<Catalog.Result> results = new ArrayList<>();
    results.add(catalog.withCache(saves.resolve("poor.sav")).find("Money"));
    catalog.find(List.of(), (done, total) -> results.add(catalog.find("Money")));
    Process locker = ChildJvm.start(Locker.class, cache.resolve("catalog-1.lock"));
    try (BufferedReader output = locker.inputReader()) {
      assertThat(output.readLine()).isEqualTo("true");
      results.add(catalog.find("Money"));
    } finally {
      locker.destroyForcibly().waitFor();
    }
    assertThat(results)
        .extracting(CatalogTest::slots, Catalog.Result::decoded)
        .containsOnly(tuple("old odd", 4));
    assertThat(catalog.find().decoded()).isZero();
  }
}
