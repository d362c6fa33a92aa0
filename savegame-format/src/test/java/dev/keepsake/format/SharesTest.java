package dev.keepsake.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveView.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharesTest {
  private static String many(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
  }

  private static SaveView journal() {
    String entry = "{'text': '%s', 'kind': '%s', 'bag': {'coins': %d.1, 'ids': [1, 2]}}";
    return Saves.view(
        "'Journal': [%s], 'Gold': 5"
            .formatted(many(500, i -> entry.formatted("day ".repeat(20) + i, "k".repeat(200), i))));
  }

  @Test
  void aLongListIsSummedByFieldAndARepeatedStringCountsOnce() {
    List<Share> shares = journal().shares(List.of(0));
    assertThat(shares).extracting(Share::name).startsWith("[*].text", "[*].bag");
    assertThat(shares.get(0).bytes()).isBetween(500 * 83L, 500 * 85L);
    assertThat(shares.get(3).name()).isEqualTo("[*].kind");
    assertThat(shares.get(3).bytes()).isBetween(200L, 2000L);
  }

  @Test
  void aSumCanBeEntered() {
    assertThat(journal().shares(List.of(0, 1))).extracting(Share::name).contains("coins", "ids");
    assertThatThrownBy(() -> journal().shares(List.of(0, 0)))
        .hasMessageStartingWith("the save has no divisible share at [0, 0].");
  }

  @Test
  void oneLargeEntryStandsOutOfManySmallOnes() {
    SaveView view =
        Saves.view(
            "'Notes': {%s, 'essay': '%s'}"
                .formatted(many(300, i -> "'n" + i + "': true"), "x".repeat(9000)));
    assertThat(view.shares(List.of(0))).extracting(Share::name).startsWith("essay").contains("[*]");
  }

  @Test
  void thePartsOfEveryShareAddUpToIt() {
    SaveView packed =
        Saves.view(
            "'Run': [%s], %s"
                .formatted(many(5000, i -> "" + i), many(90, i -> "'V" + i + "': [1]")));
    for (SaveView view : List.of(journal(), packed, Saves.sample())) {
      assertThat(total(view, List.of()))
          .isGreaterThanOrEqualTo(view.variables().stream().mapToLong(v -> v.bytes()).sum());
    }
    assertThat(packed.shares(List.of())).last().extracting(Share::name).isEqualTo("(51 more)");
  }

  private static long total(SaveView view, List<Integer> trail) {
    List<Share> shares = view.shares(trail);
    for (int index = 0; index < shares.size(); index++) {
      Share share = shares.get(index);
      List<Integer> inner = new ArrayList<>(trail);
      inner.add(index);
      if (share.divisible()) {
        assertThat(total(view, inner))
            .as(share.name())
            .isBetween(share.bytes() - 2, share.bytes() + 2);
      }
    }
    return shares.stream().mapToLong(Share::bytes).sum();
  }
}
