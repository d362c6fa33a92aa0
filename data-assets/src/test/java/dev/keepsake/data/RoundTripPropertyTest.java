package dev.keepsake.data;

import static dev.keepsake.data.Game.ENEMY;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.temporary;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RoundTripPropertyTest {
  private static Arbitrary<String> texts() {
    return Arbitraries.oneOf(
        Arbitraries.strings().withChars("\"'=+-@ ,;\t\r\n\\0e1#é").ofMaxLength(6),
        Arbitraries.strings().ofMaxLength(8),
        Arbitraries.of("😀", "id", "TRUE", "\ufeff", "1,234"));
  }

  private static Arbitrary<Value> values(FieldType type, Field range) {
    Arbitrary<Double> doubles =
        Arbitraries.oneOf(
                Arbitraries.longs().map(Double::longBitsToDouble),
                Arbitraries.integers().between(-9999, 9999).map(n -> n / 1000.0))
            .filter(n -> Double.isFinite(n) && n >= range.min() && n <= range.max());
    if (type instanceof FieldType.StructOf struct) {
      return structs(struct.fields()).map(value -> value);
    } else if (type instanceof FieldType.ListOf list) {
      return values(list.element(), range).list().ofMaxSize(3).map(Value.Items::new);
    } else if (type instanceof FieldType.EnumOf options) {
      return Arbitraries.of(options.values()).map(Value.Text::new);
    }
    return switch ((FieldType.Scalar) type) {
      case BOOL -> Arbitraries.of(true, false).map(Value.Bool::new);
      case INT -> Arbitraries.longs().lessOrEqual((long) range.max()).map(Value.Int::new);
      case FLOAT -> doubles.map(Value.Real::new);
      case STRING -> texts().map(Value.Text::new);
      case COLOR -> Arbitraries.integers().map(Value.Color::new);
      case VECTOR -> doubles.list().ofMinSize(2).ofMaxSize(4).map(Value.Vector::new);
      case ASSET -> Arbitraries.of("", id(1)).map(Value.Asset::new);
    };
  }

  private static Arbitrary<Value.Struct> structs(List<Field> fields) {
    return Combinators.combine(fields.stream().map(f -> values(f.type(), f)).toList())
        .as(
            values -> {
              Map<String, Value> result = new LinkedHashMap<>();
              values.forEach(value -> result.put(fields.get(result.size()).name(), value));
              return new Value.Struct(result);
            });
  }

  @Provide
  Arbitrary<Value.Struct> enemies() {
    return structs(ENEMY.struct().fields());
  }

  @Provide
  Arbitrary<Map<String, Value.Struct>> tables() {
    Arbitrary<Value.Struct> rows =
        Arbitraries.subsetOf("speed", "damage", "mass", "flying", "name", "stance", "icon")
            .flatMap(
                names ->
                    names.isEmpty()
                        ? Arbitraries.just(Value.Struct.EMPTY)
                        : structs(
                            names.stream()
                                .map(n -> ENEMY.struct().field(n).orElseThrow())
                                .toList()));
    return Arbitraries.maps(texts().filter(id -> !id.isBlank()), rows).ofMaxSize(5);
  }

  @Property(seed = "7", tries = 150)
  void writeThenReadGivesTheSameRecord(
      @ForAll("enemies") Value.Struct base, @ForAll("enemies") Value.Struct own)
      throws IOException {
    temporary(
        game -> {
          DataAssets assets = game.enemy("base", 1, 0, "").enemy("own", 0, 1, "").open();
          save(assets.asset("base"), base);
          save(assets.asset("own"), own);
          assertThat(game.problems()).isEmpty();
          assertThat(game.open().asset("base").values()).isEqualTo(base);
          assertThat(game.open().asset("own").values()).isEqualTo(own);
        });
  }

  @Property(seed = "7", tries = 400)
  void exportThenImportGivesTheSameTable(@ForAll("tables") Map<String, Value.Struct> rows)
      throws IOException {
    temporary(
        game -> {
          DataAssets assets = game.enemy("icon", 1, 0, "").table("from", "").table("to", "").open();
          TableRef<?> from = assets.table("from");
          TableRef.Edit edit = from.edit(from.revision());
          rows.forEach(
              (id, row) -> {
                edit.add(id);
                row.fields().forEach((name, value) -> edit.set(id, name, value));
              });
          edit.save();
          byte[] csv = from.toCsv();
          assertThat(from.importCsv("csv", csv).changedNothing()).isTrue();

          TableRef<?> to = assets.table("to");
          to.importCsv("csv", csv);
          assertThat(to.rowIds()).isEqualTo(from.rowIds());
          rows.forEach((id, row) -> assertThat(to.ownValues(id)).isEqualTo(withPlainLineEnds(row)));
        });
  }

  /** In a cell that differs from the table, CRLF counts as the spreadsheet's line break. */
  private static Value.Struct withPlainLineEnds(Value.Struct row) {
    Map<String, Value> fields = new HashMap<>(row.fields());
    fields.computeIfPresent(
        "name", (name, text) -> new Value.Text(((Value.Text) text).value().replace("\r\n", "\n")));
    return new Value.Struct(fields);
  }

  @Property(seed = "7", tries = 2000)
  void damagedFilesMeetTheFuzzTargetsRules(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String name = List.of("record.aedata", "table.aetable", "sidecar.meta").get(random.nextInt(3));
    try (InputStream sample = getClass().getResourceAsStream("/seeds/" + name)) {
      byte[] bytes = sample.readAllBytes();
      for (int i = random.nextInt(4); i > 0; i--) {
        bytes[random.nextInt(bytes.length)] = bytes[random.nextInt(bytes.length)];
      }
      ParserFuzzer.fuzzerTestOneInput(bytes);
    }
  }

  private static void save(DataRef<?> asset, Value.Struct values) {
    DataRef.Edit edit = asset.edit(asset.revision());
    values.fields().forEach(edit::set);
    edit.save();
  }
}
