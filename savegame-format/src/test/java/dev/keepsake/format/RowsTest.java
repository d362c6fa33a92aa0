package dev.keepsake.format;

import static dev.keepsake.format.SavedValue.Nil.NIL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.internal.view.GraphReader;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.proto.Block;
import dev.keepsake.format.spi.proto.Body;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Long sequences, which are written as repeats and steps where that is shorter. */
class RowsTest {
  private static final double[] EDGES = {
    Integer.MIN_VALUE,
    Integer.MAX_VALUE,
    0x1p31,
    0x1p-32,
    0x1p-33,
    -0x1p-31,
    0.1,
    Double.NaN,
    Double.MIN_VALUE,
    Double.POSITIVE_INFINITY,
    0,
    127,
    128,
    -128,
    -129,
    32_767.5
  };

  /** Has repeats of each kind of value, and steps of each width. */
  static List<SavedValue> sample() {
    List<SavedValue> items = new ArrayList<>();
    for (long stride : new long[] {3, 1000, 100_000, 70_000_001}) {
      IntStream.range(0, 1024)
          .forEach(i -> items.add(GraphReader.numberOf((i % 7 * stride - 500) * 0x1p-10)));
    }
    for (SavedValue value :
        List.of(new SavedValue.Num(0.1), SavedValue.Text.of("grass"), new SavedValue.Bool(true))) {
      items.add(NIL);
      items.addAll(Collections.nCopies(200, value));
    }
    return items;
  }

  static SaveFile saved(List<SavedValue> items) {
    TableNode row = new TableNode();
    row.setItems(items.toArray(SavedValue[]::new));
    return Saves.of(SaveLimits.DEFAULT, List.of(row));
  }

  private static List<SavedValue> itemsOf(SaveFile file) {
    return ((SavedValue.Table) SaveView.of(file).get("V0")).items();
  }

  private static List<SavedValue> numbers(int count, IntFunction<Double> number) {
    return IntStream.range(0, count).mapToObj(i -> GraphReader.numberOf(number.apply(i))).toList();
  }

  @Property(seed = "1", tries = 400)
  void everyRowComesBackExactly(@ForAll Random random) {
    double unit = Math.scalb(1.0, -random.nextInt(36));
    int spread = 1 << random.nextInt(31);
    int oddOneIn = 1 << random.nextInt(14);
    long walk = random.nextBoolean() ? 0 : random.nextInt();
    List<SavedValue> items = new ArrayList<>();
    for (int left = random.nextInt(2500); left > 0; left--) {
      walk += random.nextInt(4) == 0 ? 0 : random.nextInt(spread) - spread / 2;
      SavedValue item =
          random.nextInt(oddOneIn) != 0
              ? GraphReader.numberOf(walk * unit)
              : switch (random.nextInt(8)) {
                case 0 -> NIL;
                case 1 -> SavedValue.Text.of("1");
                case 2 -> new SavedValue.Bool(random.nextBoolean());
                default -> GraphReader.numberOf(EDGES[random.nextInt(EDGES.length)]);
              };
      items.addAll(Collections.nCopies(random.nextInt(20) == 0 ? 5 : 1, item));
    }
    items.add(new SavedValue.Num(1));
    assertThat(itemsOf(saved(items))).isEqualTo(items);
  }

  @Test
  void aStepMayWrapAround() {
    List<SavedValue> items =
        numbers(100, i -> (double) (i % 2 == 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE));
    assertThat(itemsOf(saved(items))).isEqualTo(items);
  }

  @Test
  void aRowTakesAByteForASmallStepAndLittleForARun() {
    assertThat(SaveView.of(saved(numbers(1000, i -> 100 + i / 64.0))).variables().get(0).bytes())
        .isBetween(1000L, 1020L);
    assertThat(SaveView.of(saved(numbers(1000, i -> 7.0))).variables().get(0).bytes())
        .isLessThan(20L);
  }

  @Test
  void theGoldenRowsStillRead() throws IOException {
    try (InputStream golden = getClass().getResourceAsStream("/format-1-rows.sav")) {
      SaveFile file = SaveFile.of(golden.readAllBytes());
      assertThat(itemsOf(file)).isEqualTo(sample());
      Block block = Body.parseFrom(Saves.body(file)).getBlocks(0);
      assertThat(block.getEndedStrings().toStringUtf8()).isEqualTo("grass\0");
      assertThat(block.getRepeatsList()).containsExactly(199, 199, 199);
      assertThat(block.getStretchesList())
          .containsExactly(
              1024, 10, 1, -500, 1024, 8, 2, -125, 1024, 8, 3, -125, 1024, 10, 4, -500);
    }
  }
}
