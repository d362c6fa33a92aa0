package dev.keepsake.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  private final String sample = Saves.sampleJson();

  @Test
  void anExportIsWhatWasImported() {
    assertThat(Saves.exported(Saves.sample())).isEqualTo(Saves.sampleExport());
  }

  @Test
  void editorsMaySaveItTheirOwnWay() {
    assertThat(
            List.of(
                ("\uFEFF" + sample).getBytes(UTF_8),
                ("\uFEFF" + sample).getBytes(UTF_16LE),
                sample.replace("\n", "\r\n").getBytes(UTF_8),
                sample.replace("T18:00:00.000123Z", " 19:00:00.000123+0100").getBytes(UTF_8),
                sample.replace("61001", "61001.0").replace("125", "1.25e2").getBytes(UTF_8),
                sample.replace("  ", "\t").getBytes(UTF_8),
                sample.replaceAll("\n *", "").getBytes(UTF_8)))
        .allSatisfy(
            json ->
                assertThat(Saves.imported(json).bytes()).isEqualTo(Saves.imported(sample).bytes()));
  }

  @Property(seed = "1", tries = 50)
  void membersMayComeInAnyOrder(@ForAll Random random) throws IOException {
    try (JsonParser json = new JsonFactory().createParser(sample)) {
      json.nextToken();
      assertThat(Saves.imported(shuffled(json, random)).bytes())
          .isEqualTo(Saves.imported(sample).bytes());
    }
  }

  private static String shuffled(JsonParser json, Random random) throws IOException {
    JsonToken token = json.currentToken();
    if (token.isStructStart()) {
      List<String> parts = new ArrayList<>();
      while (!json.nextToken().isStructEnd()) {
        parts.add(shuffled(json, random));
      }
      if (token == JsonToken.START_OBJECT) {
        Collections.shuffle(parts, random);
      }
      return token.asString() + String.join(",", parts) + json.getText();
    }
    String text = '"' + json.getText().replace("\033", "\\u001B") + '"';
    if (token == JsonToken.FIELD_NAME) {
      json.nextToken();
      return text + ":" + shuffled(json, random);
    }
    return token == JsonToken.VALUE_STRING ? text : json.getText();
  }

  @Test
  void anEditChangesOnlyWhatWasEdited() {
    String edited = sample.replace("125", "9000").replace("\"Ann\",\n", "\"Ann\", \"xp\": 1,\n");
    assertThat(Saves.sample().diff(SaveView.of(Saves.imported(edited))).map(Difference::toString))
        .containsExactly("Gold: 125 -> 9000", "Colonists[1].xp: (absent) -> 1");
  }

  @Test
  void theHeaderFollowsAnEditedMap() {
    assertThat(Saves.imported(sample.replace("harbour", "mine")).header().map()).isEqualTo("mine");
  }

  @Test
  void keysInOrJustPastTheSequenceJoinIt() {
    SaveView edited =
        Saves.view(
            "'T': {'$items': [1, null, 3, null], '$entries': [[5, 5], [7, 7], [2, 2], [4, 4]], 'gone': null}");
    assertThat(edited.diff(Saves.view("'T': {'$items': [1, 2, 3, 4, 5], '$entries': [[7, 7]]}")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          125 | 12x5 | line 16, column 15: Unexpected character ('x' (code 120)): was expecting comma to separate Object entries
          125 | NaN | line 16, column 16: Non-standard token 'NaN'
          125 | 1e999 | line 16, column 13: the number is too large
          125 | "\\ud800" | line 16, column 13: the string has half of a surrogate pair
          "Unset" | "Gold" | line 17, column 5: the key "Gold" is given twice
          "rope"] | "rope"} | line 24, column 36: Unexpected close marker '}': expected ']'
          "who": {"$ref": "Colonists[1]" | "who": {"$ref": "Ann" | line 35, column 23: no table has the $id "Ann"
          "$$price" | "$price" | line 36, column 17: the member "$price" is unknown here
          "nan" | "none" | line 36, column 30: expected "nan", "inf" or "-inf", found "none"
          "nan" | "nan", "x": 1 | line 36, column 42: $ref, $object, $bytes or $number must be the only member of its object
          {"$object": "Unit"} | 7 | line 21, column 23: expected a table as the metatable, found 7
          {"$object": "Unit"} | {"$object": "Plans.Flee"} | line 21, column 23: expected a table as the metatable, found <function Plans.Flee>
          {"$object": "vector"} | {"$object": "vec"} | line 47, column 48: "objects" has no "vec"
          [100, | [2, | line 46, column 9: the key 2 is in $items too
          [100, | [null, | line 46, column 9: a key cannot be null
          [100, | [true, | line 48, column 9: the key true is given twice
          [100, | [100, 1, | line 46, column 9: expected a key and a value, found a list of 3
          /wA= | ! | line 46, column 26: expected bytes in Base64, found "!"
          "quick" | "slow" | line 9, column 13: expected one of [manual, quick, auto], found "slow"
          2030-01-31T | 31/01/2030 | line 5, column 13: expected a time such as "2030-01-31T18:00:00Z", found "31/01/203018:00:00.000123Z"
          61001 | 1.5 | line 6, column 23: expected a whole number, found 1.5
          "keepsake": 1, | `` | line 1, column 1: the document has no "keepsake"
          "keepsake": 1 | "keepsake": 3 | the export has format version 3, and this release reads up to 2
          """)
  void aMistakeGivesItsPlace(String right, String wrong, String problem) {
    assertThat(problem(sample.replace(right, wrong).getBytes(UTF_8))).isEqualTo(problem);
  }

  @Test
  void whatIsNoExportIsRefused() {
    assertThat(problem(new byte[0]))
        .isEqualTo("line 1, column 1: expected an object, found the end of the file");
    assertThat(problem(sample.substring(0, 25).getBytes(UTF_8)))
        .isEqualTo("line 3, column 7: the file ends before the JSON does");
    assertThat(problem((sample + "{}").getBytes(UTF_8)))
        .isEqualTo("line 76, column 1: there is more after the closing }");
    assertThat(problem(sample.getBytes(ISO_8859_1)))
        .isEqualTo("line 4, column 23: the text is not UTF-8");
    assertThat(problem(("{\"variables\": {\"T\": " + "[".repeat(100_000)).getBytes(UTF_8)))
        .isEqualTo("line 1, column 269: the JSON nests more than 250 deep");
  }

  private static String problem(byte[] json) {
    return catchThrowableOfType(SaveException.class, () -> Saves.imported(json)).problem();
  }
}
