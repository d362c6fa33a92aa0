package dev.keepsake.format;

import static dev.keepsake.format.SavedValue.Nil.NIL;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.keepsake.format.internal.view.GraphReader;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.internal.view.TextNode;
import dev.keepsake.format.spi.proto.Body;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Any graph of values comes back the same from a save, and from its export. */
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class RoundTripTest {
  /** A table's contents, in which an {@code Integer} stands for one of the graph's tables. */
  record Plan(List<Object> items, Map<Object, Object> fields, int metatable) {}

  @Provide
  Arbitrary<List<Plan>> graphs() {
    Arbitrary<Object> names =
        Arbitraries.of("a", "b", "hp", "$id", "$$", "", "two words", "é\033😀", "1")
            .map(SavedValue.Text::of);
    Arbitrary<Object> value =
        Arbitraries.oneOf(
            names,
            Arbitraries.integers().between(0, 11).map(table -> table),
            Arbitraries.of(true, false).map(SavedValue.Bool::new),
            Arbitraries.integers().map(SavedValue.Num::new),
            Arbitraries.longs().map(bits -> GraphReader.numberOf(Double.longBitsToDouble(bits))),
            Arbitraries.of(0.5, 7.0, 0x1p31, 0x1p53, 1e100, Double.NaN, Double.NEGATIVE_INFINITY)
                .map(SavedValue.Num::new),
            Arbitraries.bytes().array(byte[].class).ofMaxSize(5).map(TextNode::new));
    Arbitrary<Map<Object, Object>> fields =
        Arbitraries.oneOf(
            List.of(names, value).stream()
                .map(
                    key ->
                        Combinators.combine(key, value)
                            .as(Map::entry)
                            .list()
                            .ofMaxSize(4)
                            .map(RoundTripTest::inOrder))
                .toList());
    return Combinators.combine(
            Arbitraries.oneOf(value, value, Arbitraries.<Object>just(NIL)).list().ofMaxSize(5),
            fields,
            Arbitraries.integers().between(-11, 11))
        .as(Plan::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(12);
  }

  private static Map<Object, Object> inOrder(List<Map.Entry<Object, Object>> entries) {
    Map<Object, Object> fields = new LinkedHashMap<>();
    entries.forEach(entry -> fields.put(entry.getKey(), entry.getValue()));
    return fields;
  }

  private static List<SavedValue> build(List<Plan> plans) {
    List<TableNode> tables = Stream.generate(TableNode::new).limit(plans.size()).toList();
    Function<Object, SavedValue> resolve =
        value ->
            value instanceof Integer table ? tables.get(table % tables.size()) : (SavedValue) value;
    for (int i = 0; i < plans.size(); i++) {
      Plan plan = plans.get(i);
      List<SavedValue> items = new ArrayList<>(plan.items.stream().map(resolve).toList());
      while (!items.isEmpty() && items.get(items.size() - 1) == NIL) {
        items.remove(items.size() - 1);
      }
      Map<SavedValue, SavedValue> fields = new LinkedHashMap<>();
      plan.fields.forEach((key, value) -> fields.put(resolve.apply(key), resolve.apply(value)));
      fields.remove(new SavedValue.Num(Double.NaN));
      IntStream.rangeClosed(1, items.size() + 1)
          .forEach(key -> fields.remove(new SavedValue.Num(key)));
      tables.get(i).setItems(items.toArray(SavedValue[]::new));
      tables
          .get(i)
          .setFields(
              fields.keySet().toArray(SavedValue[]::new),
              fields.values().toArray(SavedValue[]::new));
      tables.get(i).setMetatable(plan.metatable > 0 ? resolve.apply(plan.metatable) : NIL);
    }
    return List.of(tables.get(0), tables.get(tables.size() - 1));
  }

  /** Spells out a graph with its sharing and order, by other means than the diff's. */
  private static List<Object> spelled(List<SavedValue> roots) {
    List<Object> words = new ArrayList<>();
    List<SavedValue> seen = new ArrayList<>();
    for (Queue<SavedValue> queue = new ArrayDeque<>(roots); !queue.isEmpty(); ) {
      SavedValue value = queue.remove();
      if (value instanceof SavedValue.Table table && !seen.contains(table)) {
        seen.add(table);
        words.add(List.of(table.length(), table.keys().size()));
        queue.add(table.metatable());
        Stream.of(table.items(), table.keys(), table.values()).forEach(queue::addAll);
      }
      words.add(value instanceof SavedValue.Table ? seen.indexOf(value) : value);
    }
    return words;
  }

  private static List<Object> spelled(SaveView view) {
    return spelled(view.variables().stream().map(SaveView.Variable::value).toList());
  }

  private static SaveView saved(List<Plan> plans) {
    return SaveView.of(Saves.of(SaveLimits.DEFAULT, build(plans)));
  }

  @Property(seed = "1", tries = 500)
  void aSaveHoldsTheGraph(@ForAll("graphs") List<Plan> plans) {
    assertThat(spelled(saved(plans))).isEqualTo(spelled(build(plans)));
  }

  @Property(seed = "2", tries = 500)
  void anExportLosesNothing(@ForAll("graphs") List<Plan> plans) {
    SaveView view = saved(plans);
    SaveView again = SaveView.of(Saves.imported(Saves.exported(view)));
    assertThat(view.diff(again)).isEmpty();
    assertThat(again.file().bytes()).isEqualTo(view.file().bytes());
  }

  @Property(seed = "3", tries = 500)
  void aDiffIsEmptyOnlyForEqualGraphs(@ForAll("graphs") List<Plan> plans, @ForAll Random random) {
    List<Plan> others = new ArrayList<>(plans);
    Collections.swap(others, random.nextInt(plans.size()), random.nextInt(plans.size()));
    SaveView first = saved(plans);
    SaveView second = saved(others);
    assertThat(first.diff(second).findAny().isEmpty())
        .isEqualTo(spelled(first).equals(spelled(second)));
  }

  @Property(seed = "4", tries = 300)
  void everyPathLeadsToItsValue(@ForAll("graphs") List<Plan> plans) {
    SaveView view = saved(plans);
    assertThat(view.search(""))
        .allSatisfy(entry -> assertThat(view.get(entry.path())).isEqualTo(entry.value()));
  }

  @Property(seed = "5", tries = 200)
  void theGeneratedClassesReadEveryColumn(@ForAll("graphs") List<Plan> plans) throws IOException {
    SaveFile file = saved(plans).file();
    Body body = Body.parseFrom(Saves.body(file));
    assertThat(body.getBlocks(0).getUnknownFields().asMap()).isEmpty();
    SaveFile rewritten =
        Saves.framed(
            Stream.of(
                    Body.newBuilder().setManifest(body.getManifest()),
                    Body.newBuilder().addBlocks(body.getBlocks(0)))
                .map(part -> Zstd.compress(part.build().toByteArray()))
                .toList());
    assertThat(spelled(SaveView.of(rewritten))).isEqualTo(spelled(build(plans)));
  }

  @Property(seed = "6", tries = 200)
  void stringsComeBackWithOrWithoutZeroBytes(@ForAll Random random) {
    int lowest = random.nextInt(2);
    List<SavedValue> strings = new ArrayList<>();
    for (int left = random.nextInt(600); left > 0; left--) {
      byte[] bytes = new byte[random.nextInt(random.nextBoolean() ? 3 : 40)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) List.of(0, 1, 0x7F, 0x80, 0xFF).get(random.nextInt(lowest, 5)).intValue();
      }
      strings.add(new TextNode(bytes));
    }
    assertThat(SaveView.of(Saves.of(SaveLimits.DEFAULT, strings)).variables())
        .map(SaveView.Variable::value)
        .isEqualTo(strings);
  }

  @Test
  void aChainMayBeAnyDepth() {
    SaveView view = chain(1);
    assertThat(view.diff(SaveView.of(Saves.imported(Saves.exported(view))))).isEmpty();
    assertThat(view.diff(chain(2)).map(Difference::toString))
        .containsExactly("V0<table 200000>.next: 1 -> 2");
    assertThat(view.get("V0<table 200000>.next")).isEqualTo(new SavedValue.Num(1));
    assertThat(view.variables().get(0).bytes()).isBetween(800_000L, 801_000L);
  }

  private static SaveView chain(int last) {
    SavedValue[] keys = {SavedValue.Text.of("next")};
    SavedValue head = new SavedValue.Num(last);
    for (int i = 0; i < 200_000; i++) {
      TableNode link = new TableNode();
      link.setFields(keys, new SavedValue[] {head});
      head = link;
    }
    return SaveView.of(Saves.of(SaveLimits.DEFAULT, List.of(head)));
  }
}
