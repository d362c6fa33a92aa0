package dev.keepsake.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SaveViewTest {
  private final SaveView view = Saves.sample();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Gold | 125
          Unset | nil
          Colonists[1].bag | {3 items}
          Colonists[1].bag[2] | nil
          Colonists[ 2 ]['name'] | "Bob"
          ["Leader"]["\\x77h\\111"].name | "Ann"
          Leader["$price"] | nan
          Colonists[1].<metatable> | <table Unit>
          Fog[100] | "\\xFF\\x00"
          Fog[true] | "\\x1B[2J\\xC2\\x9B"
          Fog.<key 2>.hp | 0.1
          Difficulty.damage | 1e100
          """)
  void followsPaths(String path, String value) {
    assertThat(view.get(path)).hasToString(value);
  }

  @Test
  void saysWhereAPathGoesWrong() {
    assertThatThrownBy(() -> view.get("gold"))
        .hasMessage(
            "the save has no gold.\nIts variables are Gold, Unset, Colonists, Leader, Difficulty, Fog.");
    assertThatThrownBy(() -> view.get("Colonists[3].bag"))
        .hasMessage("the save has no Colonists[3].\nColonists is {2 items}.");
    assertThatThrownBy(() -> view.get("Gold.x"))
        .hasMessage("the save has no Gold.x.\nGold is 125, which has no entries.");
    assertThatThrownBy(() -> view.get("Colonists[1"))
        .hasMessage(
            "the path Colonists[1 is malformed at character 10.\nWrite it as in Lua: Colonists[3].bag or Prices[\"iron ore\"].");
  }

  @Test
  void aSharedTableHasOneHome() {
    assertThat(view.entries((SavedValue.Table) view.get("Leader")))
        .extracting(SaveView.Entry::path, SaveView.Entry::link)
        .containsExactly(
            tuple("Leader.who", true),
            tuple("Leader[\"$price\"]", false),
            tuple("Leader.onHit", false));
    assertThat(view.pathOf((SavedValue.Table) view.get("Leader.who"))).isEqualTo("Colonists[1]");
  }

  @Test
  void searchesKeysAndValuesInAnyCase() {
    assertThat(view.search("O").map(SaveView.Entry::path))
        .contains("Gold", "Leader.who", "Colonists[2].name");
    assertThat(view.search("ROPE").map(SaveView.Entry::path))
        .containsExactly("Colonists[1].bag[3]");
    assertThat(view.search("125").map(SaveView.Entry::path)).containsExactly("Gold");
  }

  @Test
  void sizesAddUpToTheBody() throws IOException {
    String units =
        IntStream.range(0, 1000)
            .mapToObj(i -> "{'name': 'unit " + i + "', 'hp': " + i + ".1}")
            .collect(Collectors.joining(","));
    SaveView large = Saves.view("'Small': 1, 'Units': [" + units + "]");
    long bytes = large.variables().get(1).bytes();
    assertThat(large.variables().get(0).bytes()).isEqualTo(2);
    assertThat(Saves.body(large.file()).length - bytes).isBetween(0L, 100L);
    assertThat(large.bytesOf((SavedValue.Table) large.get("Units"))).isEqualTo(bytes - 1);
  }

  @Test
  void shapesIgnoreValuesCountsAndOrder() {
    assertThat(shape("'A': [{'hp': 1, 'name': 'x'}]"))
        .isEqualTo(shape("'B': [{'name': 'y', 'hp': 2}, {'hp': 3, 'name': 'z'}]"))
        .isNotIn(
            shape("'A': [{'hp': '1', 'name': 'x'}]"),
            shape("'A': [{'xp': 1, 'name': 'x'}]"),
            shape("'A': [{'hp': 1}]"),
            shape("'A': {}"));
    assertThat(shape("'A': {'iron ore': 1}"))
        .isEqualTo(shape("'A': {'raw fish': 2, 'oak log': 3}"));
    assertThat(shape("'A': 5")).isEqualTo("number");
  }

  private static String shape(String variable) {
    return Saves.view(variable).variables().get(0).shape();
  }
}
