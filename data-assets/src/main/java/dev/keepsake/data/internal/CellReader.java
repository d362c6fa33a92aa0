package dev.keepsake.data.internal;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Position;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a cell that is not blank into what an asset file would hold, or throws with the cause. */
final class CellReader {
  /** Spreadsheets save booleans in the language of their menus. */
  private static final Set<String> TRUE =
      words(
          "true yes 1 wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda"
              + " igaz doğru dogru истина істина αληθές αληθεσ αληθης αληθησ adevărat cert");

  private static final Set<String> FALSE =
      words(
          "false no 0 falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis"
              + " yanlış yanliş ложь хибність ψευδές ψευδης ψευδησ fals");

  private static final Pattern LINK = Pattern.compile("asset\\(\"(.*)\"\\)");
  private static final Position AT = Position.START;

  private final SheetNumbers numbers;
  private final UnaryOperator<String> assetIds;

  CellReader(SheetNumbers numbers, UnaryOperator<String> assetIds) {
    this.numbers = numbers;
    this.assetIds = assetIds;
  }

  static boolean isNumber(Field field) {
    return field.type() == FieldType.Scalar.INT || field.type() == FieldType.Scalar.FLOAT;
  }

  Node read(String cell, Field field) {
    Node node = spell(cell, field);
    ProblemSink refuse =
        (at, message) -> {
          throw Refusals.invalid(message);
        };
    new Binder(refuse, new ArrayList<>()).value(node, field, "the value");
    return node;
  }

  /** A cell that does not fit its field becomes text, which the binder then refuses. */
  private Node spell(String cell, Field field) {
    FieldType type = field.type();
    String text = CellText.restore(cell).replace("\r\n", "\n");
    if (isNumber(field)) {
      String number = numbers.read(cell, type == FieldType.Scalar.INT);
      if (number != null) {
        return new Node.Numeral(AT, number);
      }
    } else if (type == FieldType.Scalar.BOOL) {
      String word = text.toLowerCase(Locale.ROOT);
      if (TRUE.contains(word) || FALSE.contains(word)) {
        return new Node.Word(AT, Boolean.toString(TRUE.contains(word)));
      }
    } else if (type instanceof FieldType.EnumOf options) {
      String word = CsvHeader.match(text, options.values());
      if (word != null) {
        return new Node.Word(AT, word);
      }
      if (AssetLiterals.atom(AT, text) instanceof Node.Numeral number
          && Binder.clean(number, field) instanceof Value.Text numbered) {
        return new Node.Word(AT, numbered.value());
      }
    } else if (type == FieldType.Scalar.ASSET) {
      Matcher link = LINK.matcher(text);
      String name = link.matches() ? link.group(1) : text;
      return new Node.Link(AT, AssetLiterals.isNoAsset(name) ? "" : assetIds.apply(name));
    }
    return new Node.Text(AT, text);
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }
}
