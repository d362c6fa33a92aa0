package dev.keepsake.format.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON for people to read: indented, with short things on one line, and no control codes.
 */
public final class JsonOut implements AutoCloseable {
  /** Writes the inside of an object or an array. */
  public interface Contents {
    void write() throws IOException;
  }

  private static final int ITEMS_PER_LINE = 20;
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .characterEscapes(new Escapes())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .build();

  private final JsonGenerator json;
  private final Layout layout = new Layout();

  public JsonOut(Writer out) throws IOException {
    json = FACTORY.createGenerator(out).setPrettyPrinter(layout);
  }

  public JsonOut name(String name) throws IOException {
    json.writeFieldName(name);
    return this;
  }

  public void object(boolean inline, Contents contents) throws IOException {
    json.writeStartObject();
    boolean outer = layout.enter(inline);
    contents.write();
    json.writeEndObject();
    layout.inline = outer;
  }

  public void array(boolean inline, Contents contents) throws IOException {
    json.writeStartArray();
    boolean outer = layout.enter(inline);
    contents.write();
    json.writeEndArray();
    layout.inline = outer;
  }

  /** Writes an object of one member, which is how the notation marks what JSON lacks. */
  public void tagged(String tag, Object value) throws IOException {
    object(true, () -> name(tag).value(value));
  }

  public void number(double value) throws IOException {
    if (Double.isFinite(value)) {
      json.writeNumber(Literals.number(value));
    } else {
      tagged("$number", Literals.number(value));
    }
  }

  /** Writes null, a boolean, a number, bytes, a list or map of these, or anything else's text. */
  public void value(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Double number) {
      number(number);
    } else if (value instanceof Number number) {
      json.writeNumber(number.longValue());
    } else if (value instanceof byte[] bytes) {
      json.writeBinary(bytes);
    } else if (value instanceof List<?> items) {
      boolean flat = items.stream().noneMatch(item -> item instanceof Map || item instanceof List);
      array(
          flat,
          () -> {
            for (Object item : items) {
              value(item);
            }
          });
    } else if (value instanceof Map<?, ?> members) {
      object(
          false,
          () -> {
            for (Map.Entry<?, ?> member : members.entrySet()) {
              name(member.getKey().toString()).value(member.getValue());
            }
          });
    } else if (value instanceof Enum<?> constant) {
      json.writeString(constant.name().toLowerCase(Locale.ROOT));
    } else {
      json.writeString(value.toString());
    }
  }

  @Override
  public void close() throws IOException {
    json.writeRaw('\n');
    json.close();
  }

  private static final class Layout extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    private boolean inline;
    private int depth;

    boolean enter(boolean nowInline) {
      boolean outer = inline;
      inline = nowInline;
      depth++;
      return outer;
    }

    private void gap(JsonGenerator json, boolean newLine, String otherwise) throws IOException {
      json.writeRaw(newLine ? "\n" + "  ".repeat(depth) : otherwise);
    }

    private void end(JsonGenerator json, int count, char bracket) throws IOException {
      depth--;
      gap(json, !inline && count > 0, "");
      json.writeRaw(bracket);
    }

    @Override
    public void beforeObjectEntries(JsonGenerator json) throws IOException {
      gap(json, !inline, "");
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
      gap(json, !inline, "");
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
      json.writeRaw(',');
      gap(json, !inline, " ");
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(',');
      gap(json, !inline || json.getOutputContext().getCurrentIndex() % ITEMS_PER_LINE == 0, " ");
    }

    @Override
    public void writeEndObject(JsonGenerator json, int members) throws IOException {
      end(json, members, '}');
    }

    @Override
    public void writeEndArray(JsonGenerator json, int items) throws IOException {
      end(json, items, ']');
    }
  }

  private static final class Escapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[0x7F] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return Literals.isControl(c) ? new SerializedString(String.format("\\u%04X", c)) : null;
    }
  }
}
