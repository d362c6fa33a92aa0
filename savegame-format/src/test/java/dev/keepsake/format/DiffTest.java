package dev.keepsake.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'A': 1 | 'A': '1' | CHANGED A: 1 -> "1"
          'A': 0.1 | 'A': 0.10000000000000002 | CHANGED A: 0.1 -> 0.10000000000000002
          'A': null | 'A': false | CHANGED A: nil -> false
          'A': null | `` | REMOVED A: nil -> (absent)
          'A': [1] | 'A': [1, {'x': 1}] | ADDED A[2]: (absent) -> {1 field}
          'A': [1, 2, 3] | 'A': [1, null, 3] | REMOVED A[2]: 2 -> (absent)
          'A': {'a b': [{'hp': 1}]} | 'A': {'a b': [{'hp': 2}]} | CHANGED A["a b"][1].hp: 1 -> 2
          'A': {'x': 1, 'y': 2} | 'A': {'y': 2, 'x': 1} | KEY_ORDER A: key "x" before "y" -> key "x" after it
          'A': [1, null, 3] | 'A': {'$items': [1], '$entries': [[3, 3]]} | LENGTH A: length 3 -> length 1
          'A': {} | 'A': {'$metatable': {'__mode': 'k'}} | CHANGED A<metatable>: nil -> {1 field}
          'A': {'$id': 'a'}, 'B': {'$ref': 'a'} | 'A': {}, 'B': {} | SHARING B: the same table as A -> a separate table
          'A': {}, 'B': {} | 'A': {'$id': 'a'}, 'B': {'$ref': 'a'} | SHARING B: a separate table -> the same table as A
          'A': {'$entries': [[[1], 1]]} | 'A': {'$entries': [[[2], 1]]} | CHANGED A<key 1>[1]: 1 -> 2
          'A': {'$entries': [[[1], 1], [[2], 2]]} | 'A': {'$entries': [[[2], 2]]} | REMOVED A<value 1>: 1 -> (absent)
          'A': {'$entries': [[{'$ref': 'b'}, 1]]}, 'B': [{'$id': 'b', 'x': 1}] | 'A': {'$entries': [[{'$ref': 'b'}, 1]]}, 'B': [{'$id': 'b', 'x': 2}] | CHANGED B[1].x: 1 -> 2
          'A': {'$origin': {'names': ['Hard']}} | 'A': {} | DEFINITION A: the definition Hard -> no definition
          """)
  void namesTheOneDifference(String first, String second, String expected) {
    assertThat(Saves.view(first).diff(Saves.view(second)).map(found -> found.kind() + " " + found))
        .containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          harbour | mine | MAP (map): "harbour" -> "mine"
          fedcba9876543210 | 1 | RANDOM_STATE (random state): fedcba9876543210 -> 0000000000000001
          "MoneyBecomesGold" | `` | FIXUP (fixup MoneyBecomesGold): done -> (absent)
          BAU= | `` | SECTION (section physics): version 1, 2 bytes, checksum 8a1a0212 -> version 1, 0 bytes, checksum 00000000
          "Fog": "map" | `` | LIFETIME Fog: a map variable -> a game variable
          Plans.Flee | Plans.Hide | CHANGED Leader.onHit: <function Plans.Flee> -> <function Plans.Hide>
          AQID | `` | CHANGED Fog<value 2>: <userdata vector, version 2, 3 bytes, checksum f130f21e> -> <userdata vector, version 2, 0 bytes, checksum 00000000>
          """)
  void seesWhatIsOutsideTheTables(String before, String after, String expected) {
    assertThat(Saves.sample().diff(edited(before, after)).map(found -> found.kind() + " " + found))
        .containsExactly(expected);
  }

  @Test
  void ignoresTheHeaderAndAliases() {
    assertThat(Saves.sample().diff(edited("run-1", "run-2"))).isEmpty();
    assertThat(Saves.sample().diff(edited("[\"Unit\", \"Soldier\"]", "[\"Soldier\"]"))).isEmpty();
  }

  @Test
  void ignoresHowTablesAreNumbered() {
    SaveView first = Saves.view("'A': [{'$id': 'x'}], 'B': {'b': {'$ref': 'x'}}");
    SaveView second = Saves.view("'B': {'b': {'$id': 'x'}}, 'A': [{'$ref': 'x'}]");
    assertThat(((SavedValue.Table) first.get("A")).number()).isEqualTo(1);
    assertThat(((SavedValue.Table) second.get("A")).number()).isEqualTo(2);
    assertThat(first.diff(second)).isEmpty();
  }

  @Test
  void saysWhereLongStringsPart() {
    String start = "'A': '" + "x".repeat(500);
    assertThat(Saves.view(start + "a'").diff(Saves.view(start + "b'")).map(Difference::after))
        .containsExactly('"' + "x".repeat(120) + "\"... (501 bytes), different from byte 501");
  }

  private static SaveView edited(String before, String after) {
    return SaveView.of(Saves.imported(Saves.sampleJson().replace(before, after)));
  }
}
