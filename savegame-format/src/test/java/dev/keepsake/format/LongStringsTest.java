package dev.keepsake.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.proto.Body;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A long string that many tables hold is written once, in the file and in an export. */
class LongStringsTest {
  private static final String TEXT = "0123456789".repeat(100_000);

  private static SaveView heldByMany(String text) {
    SavedValue string = SavedValue.Text.of(text);
    SavedValue[] holders = new SavedValue[30_000];
    for (int i = 0; i < holders.length; i++) {
      TableNode holder = new TableNode();
      holder.setItems(new SavedValue[] {string});
      holder.setFields(new SavedValue[] {string}, new SavedValue[] {new SavedValue.Num(i)});
      holders[i] = holder;
    }
    TableNode list = new TableNode();
    list.setItems(holders);
    return SaveView.of(Saves.of(SaveLimits.DEFAULT, List.of(list, string)));
  }

  @Test
  void itSurvivesTheFileAndAnExport() throws IOException {
    SaveView view = heldByMany(TEXT);
    Body body = Body.parseFrom(Saves.body(view.file()));
    assertThat(body.getBlocksCount()).isGreaterThan(1);
    assertThat(body.getLongStringsList()).containsExactly(ByteString.copyFromUtf8(TEXT));
    String json = Saves.exported(view);
    assertThat(json.length()).isLessThan(10 * TEXT.length());
    SaveView again = SaveView.of(Saves.imported(json));
    assertThat(again.diff(view)).isEmpty();
    assertThat(again.get("V0[30000][1]")).isEqualTo(SavedValue.Text.of(TEXT));
    assertThat(again.search("no such text")).isEmpty();
  }

  @Test
  void aChangeInItIsFoundAtEachPlace() {
    assertThat(
            heldByMany(TEXT + "a")
                .diff(heldByMany(TEXT + "b"))
                .filter(found -> found.kind() == Difference.Kind.CHANGED))
        .hasSize(30_001)
        .allMatch(found -> found.after().endsWith("different from byte 1000001"));
  }

  @Test
  void aReferenceMayComeBeforeItsText() {
    SaveView view =
        Saves.view("'A': {'$ref': 't'}, 'B': [{'$ref': 't'}], 'C': {'$text': 'hi', '$id': 't'}");
    assertThat(List.of(view.get("A"), view.get("B[1]"), view.get("C")))
        .containsOnly(SavedValue.Text.of("hi"));
    assertThatThrownBy(
            () ->
                Saves.view("'A': {'$metatable': {'$ref': 't'}}, 'C': {'$text': 'hi', '$id': 't'}"))
        .hasMessageContaining("expected a table as the metatable, found \"hi\"");
  }

  @Test
  void metadataThatIsNotUtf8SurvivesAnExport() {
    SaveView view = Saves.view("", ", 'header': {'metadata': {'badge': {'$bytes': '/wD+'}}}");
    assertThat((byte[]) Saves.imported(Saves.exported(view)).header().metadata().get("badge"))
        .containsExactly(-1, 0, -2);
  }
}
