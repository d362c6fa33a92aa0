package dev.keepsake.format.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.Literals;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** A JSON stream whose every complaint has a line and a column. Each method reads one value. */
final class JsonIn {
  /** Reads the value of a member. */
  interface Member {
    void read(String name) throws IOException;
  }

  /** Reads one value. */
  interface Reading<T> {
    T read() throws IOException;
  }

  /** Where a token starts. */
  record Spot(int line, int column) {
    SaveException mistake(String problem, String remedy) {
      return new SaveException(
          Reason.INVALID,
          "line " + line + ", column " + column + ": " + Literals.printable(problem),
          remedy);
    }

    SaveException mistake(String problem) {
      return mistake(problem, "Correct the JSON there, and import it again.");
    }
  }

  /** Bounds the recursion of an import. An export nests far less, however deep its tables go. */
  private static final int MAX_DEPTH = 250;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final JsonParser json;

  private JsonIn(JsonParser json) {
    this.json = json;
  }

  /** Reads a document that is one object, by the function that {@code reader} makes for it. */
  static <T> T document(InputStream in, Function<JsonIn, Reading<T>> reader) throws IOException {
    try (JsonParser json = FACTORY.createParser(in)) {
      return new JsonIn(json).whole(reader);
    } catch (CharConversionException e) {
      throw new Spot(1, 1).mistake("the file is not Unicode text", "Save it as UTF-8.");
    }
  }

  private <T> T whole(Function<JsonIn, Reading<T>> reader) throws IOException {
    try {
      json.nextToken();
      T result = reader.apply(this).read();
      if (json.nextToken() != null) {
        throw mistake("there is more after the closing }");
      }
      return result;
    } catch (JsonEOFException e) {
      throw spot(json.currentLocation()).mistake("the file ends before the JSON does");
    } catch (StreamConstraintsException e) {
      throw spot(json.currentLocation()).mistake("the value is too long");
    } catch (JsonProcessingException e) {
      Spot spot = spot(Objects.requireNonNullElse(e.getLocation(), json.currentLocation()));
      String problem = e.getOriginalMessage();
      if (problem.startsWith("Invalid UTF-8")) {
        throw spot.mistake("the text is not UTF-8", "Save the file as UTF-8.");
      }
      // Jackson goes on to advise on its own settings.
      throw spot.mistake(
          problem.replaceFirst(
              "(?s)( \\(for \\w+ starting at| \\(start marker|: enable `| \\(not recognized as).*",
              ""));
    }
  }

  Spot spot() {
    return spot(json.hasCurrentToken() ? json.currentTokenLocation() : json.currentLocation());
  }

  private static Spot spot(JsonLocation location) {
    return new Spot(Math.max(1, location.getLineNr()), Math.max(1, location.getColumnNr()));
  }

  SaveException mistake(String problem) {
    return spot().mistake(problem);
  }

  SaveException expected(String what) throws IOException {
    JsonToken token = json.currentToken();
    String found;
    if (token == null) {
      found = "the end of the file";
    } else if (token.isStructStart()) {
      found = token == JsonToken.START_ARRAY ? "a list" : "an object";
    } else {
      found =
          token == JsonToken.VALUE_STRING
              ? SavedValue.Text.of(json.getText()).toString()
              : json.getText();
    }
    return mistake("expected " + what + ", found " + found);
  }

  SaveException unknown(String name, String known) {
    return spot()
        .mistake(
            "the member " + SavedValue.Text.of(name) + " is unknown here",
            "Use one of " + known + ".");
  }

  boolean is(JsonToken token) {
    return json.hasToken(token);
  }

  boolean isNumber() {
    return is(JsonToken.VALUE_NUMBER_INT) || is(JsonToken.VALUE_NUMBER_FLOAT);
  }

  boolean isBool() {
    return is(JsonToken.VALUE_TRUE) || is(JsonToken.VALUE_FALSE);
  }

  private void enter(JsonToken start, String what) throws IOException {
    if (!is(start)) {
      throw expected(what);
    } else if (json.getParsingContext().getNestingDepth() > MAX_DEPTH) {
      throw spot()
          .mistake(
              "the JSON nests more than " + MAX_DEPTH + " deep",
              "Move the inner tables to \"tables\", and refer to them with $ref.");
    }
  }

  void members(Member member) throws IOException {
    enter(JsonToken.START_OBJECT, "an object");
    Set<String> seen = new HashSet<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      String name = wellFormed(json.currentName());
      if (!seen.add(name)) {
        throw mistake("the key " + SavedValue.Text.of(name) + " is given twice");
      }
      json.nextToken();
      member.read(name);
    }
  }

  <T> List<T> list(Reading<T> item) throws IOException {
    enter(JsonToken.START_ARRAY, "a list");
    List<T> items = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      items.add(item.read());
    }
    return items;
  }

  List<String> strings() throws IOException {
    return list(this::string);
  }

  String string() throws IOException {
    if (!is(JsonToken.VALUE_STRING)) {
      throw expected("a string");
    }
    return wellFormed(json.getText());
  }

  /** UTF-8 has no bytes for half of a surrogate pair, and Java would write a question mark. */
  private String wellFormed(String text) {
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
        throw mistake("the string has half of a surrogate pair");
      }
    }
    return text;
  }

  boolean bool() throws IOException {
    if (!isBool()) {
      throw expected("true or false");
    }
    return json.getBooleanValue();
  }

  double number() throws IOException {
    double number = json.getDoubleValue();
    if (!Double.isFinite(number)) {
      throw spot()
          .mistake("the number is too large", "For infinity, write {\"$number\": \"inf\"}.");
    }
    return number;
  }

  /** The value of {@code $number}. */
  double nonFinite() throws IOException {
    return switch (string()) {
      case "nan" -> Double.NaN;
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      default -> throw expected("\"nan\", \"inf\" or \"-inf\"");
    };
  }

  /** Some tools write every number with a point, so 3.0 is whole. */
  long integer(long min, long max) throws IOException {
    String wanted = "a whole number" + (max == Long.MAX_VALUE ? "" : " from " + min + " to " + max);
    try {
      if (isNumber()) {
        long value = new BigDecimal(json.getText()).longValueExact();
        if (value >= min && value <= max) {
          return value;
        }
      }
    } catch (ArithmeticException | NumberFormatException e) {
      throw expected(wanted);
    }
    throw expected(wanted);
  }

  int unsigned() throws IOException {
    return (int) integer(0, 0xFFFFFFFFL);
  }

  byte[] base64() throws IOException {
    try {
      return Base64.getDecoder().decode(string());
    } catch (IllegalArgumentException e) {
      throw expected("bytes in Base64");
    }
  }

  <E extends Enum<E>> E choice(List<E> choices) throws IOException {
    String name = string();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(name)) {
        return choice;
      }
    }
    throw expected("one of " + choices.toString().toLowerCase(Locale.ROOT));
  }
}
