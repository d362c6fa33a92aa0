package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.Printer;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Gives written values their types: the one check behind files, defaults, tuning, edits and CSV. A
 * value of the wrong kind is left out; one outside its range is reported and kept as written.
 */
public final class Binder {
  private final ProblemSink report;
  private final List<Node.Link> links;

  /** The references that it meets are added to {@code links}, for the caller to look up. */
  Binder(ProblemSink report, List<Node.Link> links) {
    this.report = report;
    this.links = links;
  }

  /** Returns a value in the exact form of its field, or throws with the headline and the cause. */
  public static Value conform(
      Value value, Field field, String label, String headline, List<Node.Link> links) {
    ProblemSink refuse =
        (at, message) -> {
          throw Refusals.invalid(headline + ": " + message + ".");
        };
    Node node = Nodes.of(value, field.type());
    return requireNonNull(new Binder(refuse, links).value(node, field, label));
  }

  /** Returns the value if nothing at all is wrong with it. */
  static @Nullable Value clean(Node node, Field field) {
    List<String> problems = new ArrayList<>();
    Binder binder = new Binder((at, message) -> problems.add(message), new ArrayList<>());
    Value value = binder.value(node, field, field.name());
    return problems.isEmpty() ? value : null;
  }

  static String unknownField(String path, FieldType.StructOf type) {
    return "unknown field %s; the fields are %s"
        .formatted(
            AssetLiterals.excerpt(path), Refusals.choices(type.fields().stream().map(Field::name)));
  }

  /** Returns the fields that a block sets. {@code prefix} leads their names in messages. */
  Value.Struct fields(Node.Block block, FieldType.StructOf type, String prefix) {
    Map<String, Value> result = new LinkedHashMap<>();
    for (Node.Entry entry : block.entries()) {
      String label = prefix.isEmpty() ? entry.name() : prefix + entry.name();
      Field field = type.field(entry.name()).orElse(null);
      if (field == null) {
        report.problem(entry.at(), unknownField(label, type));
        continue;
      }
      Value value = value(entry.value(), field, label);
      if (value != null && result.put(field.name(), value) != null) {
        report.problem(entry.at(), label + " is set twice");
      }
    }
    return new Value.Struct(result);
  }

  @Nullable Value value(Node node, Field field, String label) {
    return value(node, field.type(), field, label);
  }

  private @Nullable Value value(Node node, FieldType type, Field range, String label) {
    if (type instanceof FieldType.Scalar scalar) {
      return scalar(node, scalar, range, label);
    }
    if (type instanceof FieldType.StructOf struct) {
      return node instanceof Node.Block block
          ? fields(block, struct, label + ".")
          : wrong(node, label, "a struct in braces");
    }
    if (type instanceof FieldType.ListOf list) {
      return node instanceof Node.Items given
          ? items(given, list.element(), range, label)
          : wrong(node, label, "a list in square brackets");
    }
    List<String> options = ((FieldType.EnumOf) type).values();
    long index = indexOf(node, options);
    return index >= 0 && index < options.size()
        ? new Value.Text(options.get((int) index))
        : wrong(node, label, "one of the words " + Refusals.choices(options.stream()));
  }

  /** An enum value is its word, in quotes if it cannot stand bare, or its number from 0. */
  private static long indexOf(Node node, List<String> options) {
    if (node instanceof Node.Word word) {
      return options.indexOf(word.text());
    } else if (node instanceof Node.Text text && !AssetLiterals.isBareWord(text.text())) {
      return options.indexOf(text.text());
    }
    return node instanceof Node.Numeral number ? number.whole().orElse(-1) : -1;
  }

  private @Nullable Value scalar(Node node, FieldType.Scalar type, Field range, String label) {
    return switch (type) {
      case BOOL ->
          node instanceof Node.Word w && (w.text().equals("true") || w.text().equals("false"))
              ? new Value.Bool(w.text().equals("true"))
              : wrong(node, label, "true or false");
      case INT -> integer(node, range, label);
      case FLOAT -> real(node, range, label);
      case STRING ->
          node instanceof Node.Text text
              ? new Value.Text(text.text())
              : wrong(node, label, "a string in quotes");
      case COLOR ->
          node instanceof Node.Color color
              ? new Value.Color(color.rgba())
              : wrong(node, label, "a color as #rrggbbaa");
      case VECTOR -> vector(node, range, label);
      case ASSET -> asset(node, label);
    };
  }

  private @Nullable Value integer(Node node, Field range, String label) {
    if (!(node instanceof Node.Numeral number)) {
      return wrong(node, label, "a whole number");
    }
    OptionalLong whole = number.whole();
    if (whole.isEmpty()) {
      boolean large = Math.abs(Double.parseDouble(number.text())) >= 0x1p63;
      return wrong(node, label, large ? "a whole number that fits in 64 bits" : "a whole number");
    }
    long value = whole.getAsLong();
    checkRange(
        number, compare(value, range.min()) < 0, compare(value, range.max()) > 0, range, label);
    return new Value.Int(value);
  }

  /**
   * Compares exactly. Past 2^53, converting the long to a double could round it onto a bound that
   * it exceeds.
   */
  private static int compare(long value, double bound) {
    double rounded = (double) value;
    if (rounded == bound) {
      return Long.compare(value, (long) bound);
    }
    return rounded < bound ? -1 : 1;
  }

  private @Nullable Value real(Node node, Field range, String label) {
    if (!(node instanceof Node.Numeral number)) {
      return wrong(node, label, "a number");
    }
    double value = Double.parseDouble(number.text());
    if (Double.isInfinite(value)) {
      return wrong(node, label, "a number that fits in 64 bits");
    }
    checkRange(number, value < range.min(), value > range.max(), range, label);
    return new Value.Real(value);
  }

  private void checkRange(Node.Numeral n, boolean below, boolean above, Field range, String label) {
    if (below || above) {
      String bound =
          below
              ? "below its min of " + AssetLiterals.number(range.min())
              : "above its max of " + AssetLiterals.number(range.max());
      report.problem(n.at(), label + " is " + n.text() + ", out of range: " + bound);
    }
  }

  private @Nullable Value vector(Node node, Field range, String label) {
    if (!(node instanceof Node.Items given && given.items().size() >= 2)
        || given.items().size() > 4) {
      return wrong(node, label, "a vector of 2 to 4 numbers");
    }
    Value.Items numbers = items(given, FieldType.Scalar.FLOAT, range, label);
    return numbers == null
        ? null
        : new Value.Vector(numbers.items().stream().map(n -> ((Value.Real) n).value()).toList());
  }

  private @Nullable Value asset(Node node, String label) {
    Node.Link link = Node.Link.of(node);
    if (link == null || !(link.id().isEmpty() || AssetLiterals.isId(link.id()))) {
      return wrong(node, label, "asset(\"ID\") with an id of 32 hex digits");
    }
    if (!AssetLiterals.isNoAsset(link.id())) {
      links.add(link);
    }
    return new Value.Asset(link.id());
  }

  /** Returns null if any item is wrong. Leaving out only that item would shift the others. */
  private Value.@Nullable Items items(Node.Items given, FieldType type, Field range, String label) {
    List<Value> items = new ArrayList<>();
    int index = 0;
    for (Node node : given.items()) {
      index++;
      Value item = value(node, type, range, label + "[" + index + "]");
      if (item != null) {
        items.add(item);
      }
    }
    return items.size() == index ? new Value.Items(items) : null;
  }

  private @Nullable Value wrong(Node node, String label, String expected) {
    report.problem(node.at(), label + " must be " + expected + ", found " + describe(node));
    return null;
  }

  private static String describe(Node node) {
    if (node instanceof Node.Items list) {
      return "a list of " + list.items().size();
    } else if (node instanceof Node.Text text) {
      return "the string " + AssetLiterals.excerpt(text.text());
    } else if (node instanceof Node.Numeral number) {
      return number.text();
    } else if (node instanceof Node.Word word) {
      return word.text();
    }
    return node instanceof Node.Block ? "a struct" : Printer.print(node);
  }
}
