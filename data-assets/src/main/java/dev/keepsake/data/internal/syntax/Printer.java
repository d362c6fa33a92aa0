package dev.keepsake.data.internal.syntax;

import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Writes documents and values in the one layout that Keepsake produces. */
public final class Printer {
  private static final Pattern PADDING = Pattern.compile("^\\+?(-?)0*(?=\\d)");

  private final StringBuilder out = new StringBuilder();

  private Printer() {}

  public static String print(Document document) {
    Printer printer = new Printer();
    printer.document(document);
    return printer.out.toString();
  }

  public static String print(Node node) {
    Printer printer = new Printer();
    printer.value(node, 0);
    return printer.out.toString();
  }

  private void document(Document document) {
    out.append(document.table() ? "table" : "data").append(" version=").append(AssetParser.VERSION);
    out.append(" type=").append(AssetLiterals.quote(document.type().text()));
    Node.Link base = document.base();
    if (base != null) {
      out.append(" base=");
      value(base, 0);
    }
    out.append(" {");
    fields(document.body(), 1);
    for (Document.Row row : document.rows()) {
      newLine(1).append(row.hasId() ? "row " + AssetLiterals.quote(row.id()) + " " : "row ");
      block(row.body(), 1);
    }
    out.append("\n}\n");
  }

  private void fields(Node.Block block, int indent) {
    for (Node.Entry entry : block.entries()) {
      newLine(indent).append(entry.name()).append('=');
      value(entry.value(), indent);
    }
  }

  private void block(Node.Block block, int indent) {
    out.append('{');
    fields(block, indent + 1);
    if (!block.entries().isEmpty()) {
      newLine(indent);
    }
    out.append('}');
  }

  private void value(Node node, int indent) {
    if (node instanceof Node.Numeral number) {
      out.append(shortest(number));
    } else if (node instanceof Node.Word word) {
      out.append(
          AssetLiterals.isBareWord(word.text()) ? word.text() : AssetLiterals.quote(word.text()));
    } else if (node instanceof Node.Color color) {
      out.append('#').append(HexFormat.of().toHexDigits(color.rgba()));
    } else if (node instanceof Node.Text text) {
      out.append(AssetLiterals.quote(text.text()));
    } else if (node instanceof Node.Link link) {
      out.append("asset(").append(AssetLiterals.quote(link.id())).append(')');
    } else if (node instanceof Node.SceneLink link) {
      out.append("node(").append(AssetLiterals.quote(link.id())).append(')');
    } else if (node instanceof Node.Items list) {
      items(list.items(), indent);
    } else if (node instanceof Node.Block block) {
      struct(block, indent);
    }
  }

  private void struct(Node.Block block, int indent) {
    if (block.entries().size() == 1 && !nests(block.entries().get(0).value())) {
      Node.Entry only = block.entries().get(0);
      out.append("{ ").append(only.name()).append('=');
      value(only.value(), indent);
      out.append(" }");
    } else {
      block(block, indent);
    }
  }

  private void items(List<Node> items, int indent) {
    boolean tall = items.stream().anyMatch(Printer::nests);
    out.append('[');
    for (int i = 0; i < items.size(); i++) {
      if (i > 0) {
        out.append(tall ? "," : ", ");
      }
      if (tall) {
        newLine(indent + 1);
      }
      value(items.get(i), indent + 1);
    }
    if (tall) {
      newLine(indent);
    }
    out.append(']');
  }

  private static boolean nests(Node node) {
    return node instanceof Node.Block || node instanceof Node.Items;
  }

  /** An integer may hold more digits than a double, so it only loses its padding. */
  private static String shortest(Node.Numeral number) {
    if (number.isInteger()) {
      return PADDING.matcher(number.text()).replaceFirst("$1");
    }
    double value = Double.parseDouble(number.text());
    String text = Double.isFinite(value) ? AssetLiterals.number(value) : number.text();
    OptionalLong whole = Math.abs(value) < 0x1p53 ? OptionalLong.empty() : number.whole();
    return whole.isEmpty() || whole.equals(new Node.Numeral(number.at(), text).whole())
        ? text
        : Long.toString(whole.getAsLong());
  }

  private StringBuilder newLine(int indent) {
    return out.append('\n').append("  ".repeat(indent));
  }
}
