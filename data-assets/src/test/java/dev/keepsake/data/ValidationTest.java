package dev.keepsake.data;

import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.num;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValidationTest extends GameTest {
  static Stream<Arguments> badFields() {
    return Stream.of(
        Arguments.of("speed=50", "7: speed is 50, out of range: above its max of 10", false),
        Arguments.of("speed=-.5", "7: speed is -.5, out of range: below its min of 0", false),
        Arguments.of(
            "waves=[1, 10]", "11: waves[2] is 10, out of range: above its max of 9", false),
        Arguments.of(
            "knockback={ force=6 }",
            "19: knockback.force is 6, out of range: above its max of 5",
            false),
        Arguments.of(
            "knockback={ x=6 }",
            "13: unknown field \"knockback.x\"; the fields are force, angle",
            false),
        Arguments.of("damage=2.5", "8: damage must be a whole number, found 2.5", false),
        Arguments.of(
            "damage=9223372036854775808",
            "8: damage must be a whole number that fits in 64 bits, found 9223372036854775808",
            false),
        Arguments.of(
            "mass=1e999", "6: mass must be a number that fits in 64 bits, found 1e999", false),
        Arguments.of("mass=\"5\"", "6: mass must be a number, found the string \"5\"", false),
        Arguments.of("name=\"😀\" flying=1", "17: flying must be true or false, found 1", false),
        Arguments.of(
            "stance=sad", "8: stance must be one of the words calm, angry, found sad", false),
        Arguments.of(
            "offset=[1]", "8: offset must be a vector of 2 to 4 numbers, found a list of 1", false),
        Arguments.of("mass=1 mass=2", "8: mass is set twice", false),
        Arguments.of(
            "icon=asset(\"a\")",
            "6: icon must be asset(\"ID\") with an id of 32 hex digits, found asset(\"a\")",
            false),
        Arguments.of(
            "drops=[asset(\"" + id(7) + "\")]",
            "8: missing asset: no file has the id \"" + id(7) + "\"",
            false),
        Arguments.of("mass=1.2.3", "6: expected a value, found \"1.2.3\"", true),
        Arguments.of(
            "mass=1, speed=2",
            "7: separate fields with spaces, and write decimals with a point",
            true),
        Arguments.of("tint=#ff8a3d", "6: expected a color as #rrggbbaa, found \"#ff8a3d\"", true),
        Arguments.of(
            "name=\"a", "6: this string has no closing quote; write a line break as \\n", true),
        Arguments.of(
            "name=\"\\q\"",
            "7: unknown escape; a string can hold \\\" \\\\ \\n \\t and \\uXXXX",
            true),
        Arguments.of(
            "// note",
            "1: expected a name or }, found a comment, which these files cannot hold",
            true),
        Arguments.of("waves=[1 2]", "10: expected a comma or ], found \"2\"", true),
        Arguments.of(
            "waves=" + "[".repeat(100_000), "38: lists and structs nest more than 32 deep", true));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badFields")
  void badFieldIsLocated(String fields, String expected, boolean blocksPlay) {
    List<Problem> problems = game.enemy("a", 0, 0, fields).open().problems();
    assertThat(problems).extracting(Problem::toString).containsExactly("a.aedata:2:" + expected);
    assertThat(problems.get(0).blocksPlay()).isEqualTo(blocksPlay);
  }

  @Test
  void allProblemsComeInOneRun() throws IOException {
    game.file("a.aedata", "").file("b.aedata", "data version=2 type=\"Enemy\" { ? }");
    game.file("c.aedata", "data type=\"other.Enemy\" {} x").file("d.aedata", "data {}");
    Files.write(game.root().resolve("e.aedata"), new byte[] {'\n', 'a', (byte) 0xe9, ' '});
    game.enemy("f", 1, 0, "").file("g.png", "").meta("g.png", 1);
    game.file("h.png", "").file("h.png.meta", "meta { id=\"12\" }");
    game.table("t", "row \"a\" { speed }\nrow \"b\" { speed=11 }\nrow \"b\" {}");
    assertThat(game.problems())
        .containsExactly(
            "a.aedata:1:1: expected the word data, found the end of the file",
            "b.aedata:1:14: version 2 is newer than version 1, which Keepsake reads",
            "c.aedata:1:11: unknown type \"other.Enemy\"; the types are demo.Enemy",
            "c.aedata:1:28: expected nothing more, found \"x\"",
            "d.aedata:1:1: expected the name of a data type as type=\"NAME\"",
            "e.aedata:2:2: this is not UTF-8 text; save the file as UTF-8",
            "g.png.meta:1:21: repeated asset id "
                + id(1)
                + ", which f.aedata has too; delete the sidecar of the copy",
            "h.png.meta:1:11: expected an id of 32 hex digits, found \"12\"",
            "t.aetable:2:17: expected = after \"speed\", found }",
            "t.aetable:3:17: speed is 11, out of range: above its max of 10",
            "t.aetable:4:5: repeated row id \"b\"");
  }

  @Test
  void brokenBasesAreNamed() {
    game.enemy("a", 1, 2, "").enemy("b", 2, 1, "").enemy("c", 3, 99, "").enemy("d", 0, 3, "");
    game.table("t", "").meta("t.aetable", 4).enemy("e", 0, 4, "");
    game.file("z.aedata", "data type=\"Item\" {}").meta("z.aedata", 5).enemy("f", 0, 5, "");
    assertThat(game.problems())
        .startsWith(
            "a.aedata:1:29: broken base: the chain is a cycle: a -> b -> a",
            "b.aedata:1:29: broken base: the chain is a cycle: b -> a -> b",
            "c.aedata:1:29: broken base: no file has the id \"" + id(99) + "\"",
            "d.aedata:1:29: broken base: no file has the id \""
                + id(99)
                + "\", which c.aedata has as its base",
            "e.aedata:1:29: broken base: t.aetable is not an .aedata file",
            "f.aedata:1:29: broken base: z.aedata has the type \"Item\", not demo.Enemy");
  }

  @Test
  void readingARecordLocatesTheSyntaxErrorInItsBase() {
    game.enemy("a", 1, 0, "mass=1.2.3").enemy("b", 2, 1, "").enemy("c", 0, 2, "");
    refused(
        () -> game.open().asset("c").get(),
        """
        Cannot read c.aedata:
        c.aedata:1:29: broken base: a.aedata does not parse
        a.aedata:2:6: expected a value, found "1.2.3\"""");
  }

  @Test
  void seventeenBasesAreTooManyEvenAfterSixteenWereRead() {
    for (int i = 1; i <= 18; i++) {
      game.enemy("e" + i, i, i - 1, i == 1 ? "speed=3" : "");
    }
    DataAssets assets = game.open();
    assertThat(field(assets.asset("e17"), "speed")).isEqualTo(num(3));
    String problem = "e18.aedata:1:29: broken base: the chain has more than 16 bases";
    refused(() -> assets.asset("e18").get(), "Cannot read e18.aedata:\n" + problem);
    refused(assets::startPlay, "Cannot start play until the data assets can be read:\n" + problem);
    assertThat(assets.isPlaying()).isFalse();
  }

  @Test
  void lesserProblemsLetPlayStart() {
    DataAssets assets = game.enemy("a", 0, 0, "speed=50 damage=x").open();
    assertThat(assets.startPlay()).hasSize(2).isEqualTo(assets.problems());
    assertThat(field(assets.asset("a"), "speed")).isEqualTo(num(50));
    assertThat(field(assets.asset("a"), "damage")).isEqualTo(new Value.Int(2));
  }

  @Test
  void oversizedFileIsRefusedUnread() throws IOException {
    try (FileChannel file =
        FileChannel.open(
            game.root().resolve("a.aetable"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      file.write(ByteBuffer.allocate(1), 64 << 20);
    }
    assertThat(game.problems())
        .containsExactly("a.aetable:1:1: cannot be read: it is larger than the limit of 64 MiB");
  }

  @Test
  void contradictoryDeclarationsAreRefused() {
    Field speed = Field.of("speed", FieldType.Scalar.FLOAT);
    refused(() -> speed.withMin(2).withMax(1), "No value of speed lies between min 2 and max 1.");
    refused(
        () -> speed.withDefault(num(5)).withMax(1),
        "Bad default: speed is 5, out of range: above its max of 1.");
    refused(() -> DataType.of("A", List.of(speed, speed)), "The field speed is declared twice.");
    refused(() -> new FieldType.EnumOf(List.of()), "An enum needs at least one value.");
    refused(
        () -> Field.of("a b", FieldType.Scalar.INT),
        "\"a b\" cannot name a field. Use letters, digits and underscores.");
    refused(
        () -> game.open().declare(DataType.of("mod.Enemy", List.of())),
        "The data types demo.Enemy and mod.Enemy have the same short name, Enemy. Rename one.");
    refused(
        () -> game.open().declare(DataType.of("demo.Enemy", List.of())),
        "The data type demo.Enemy is already declared, with other fields.");
  }

  /** In an archive, since a disk can take many seconds to delete so many files. */
  @Test
  void tenThousandAssetsAndAHundredThousandRowsAreAllChecked() throws IOException {
    Game.temporary(ValidationTest::fillAndCheck);
  }

  private static void fillAndCheck(Game game) {
    for (int i = 1; i <= 10_000; i++) {
      game.enemy(i % 50 + "/e" + i, i <= 100 ? i : 0, i / 101, i == 7 ? "speed=11" : "damage=" + i);
    }
    game.table(
        "t",
        IntStream.rangeClosed(1, 100_000)
            .mapToObj(i -> "row \"r" + i + "\" { speed=" + (i == 100_000 ? 11 : 2) + " }")
            .collect(Collectors.joining("\n")));
    DataAssets assets = game.open();
    assertThat(assets.problems()).extracting(Problem::line).containsExactly(2, 100_001);
    TableRef<?> table = assets.table("t");
    assertThat(table.importCsv("t.csv", table.toCsv()).changedNothing()).isTrue();
  }
}
