package dev.keepsake.data.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keepsake.data.DataException;
import dev.keepsake.data.DataType;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Position;
import dev.keepsake.data.internal.syntax.Printer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Data types as JSON, for tools that run without the game's classes. */
final class SchemaFile {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Schema(int version, @Nullable List<@Nullable Entry> types) {}

  /** A data type, a field or a list's element. Defaults are spelled as in an asset file. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Entry(
      @Nullable String name,
      @Nullable String type,
      @JsonProperty("default") @Nullable String initial,
      @Nullable Double min,
      @Nullable Double max,
      @Nullable Boolean live,
      @Nullable List<@Nullable String> values,
      @Nullable Entry of,
      @Nullable List<@Nullable Entry> fields) {}

  private SchemaFile() {}

  static byte[] write(List<DataType> types) {
    List<@Nullable Entry> entries = new ArrayList<>();
    types.forEach(type -> entries.add(entry(type.name(), type.struct(), null)));
    // The same bytes on every system, since the file goes into version control.
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
    try {
      String text = JSON.writer(layout).writeValueAsString(new Schema(VERSION, entries));
      return (text + "\n").getBytes(UTF_8);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<DataType> read(String file, byte[] bytes) {
    Position at = Position.START;
    String cause;
    try {
      if (JSON.readTree(bytes).path("version").asInt() > VERSION) {
        throw Refusals.invalid("A newer version of Keepsake wrote this file.");
      }
      List<DataType> types = new ArrayList<>();
      for (Entry entry : need(need(JSON.readValue(bytes, Schema.class), "types").types, "types")) {
        types.add(DataType.of(need(need(entry, "type").name, "name"), fields(need(entry, "type"))));
      }
      return types;
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      if (place != null) {
        at = new Position(Math.max(1, place.getLineNr()), Math.max(1, place.getColumnNr()));
      }
      cause = "this is not the JSON of a schema file; have the game write it again";
    } catch (IOException | DataException e) {
      cause = String.valueOf(e.getMessage());
    }
    throw new DataException(
        "Cannot read the data types:", List.of(Problems.at(file, at, cause, true)));
  }

  private static Entry entry(@Nullable String name, FieldType type, @Nullable Field field) {
    List<@Nullable Entry> fields = null;
    if (type instanceof FieldType.StructOf struct) {
      fields = new ArrayList<>();
      for (Field inner : struct.fields()) {
        fields.add(entry(inner.name(), inner.type(), inner));
      }
    }
    Value initial = field == null ? null : field.defaultValue();
    return new Entry(
        name,
        type.toString(),
        initial == null ? null : Printer.print(Nodes.of(initial, type)),
        field != null && Double.isFinite(field.min()) ? field.min() : null,
        field != null && Double.isFinite(field.max()) ? field.max() : null,
        (field != null && field.live()) ? true : null,
        type instanceof FieldType.EnumOf options ? new ArrayList<>(options.values()) : null,
        type instanceof FieldType.ListOf list ? entry(null, list.element(), null) : null,
        fields);
  }

  private static List<Field> fields(Entry struct) {
    List<Field> fields = new ArrayList<>();
    for (Entry item : need(struct.fields, "fields")) {
      Entry entry = need(item, "field");
      Field field =
          new Field(
              need(entry.name, "name"),
              type(entry),
              null,
              Objects.requireNonNullElse(entry.min, Double.NEGATIVE_INFINITY),
              Objects.requireNonNullElse(entry.max, Double.POSITIVE_INFINITY),
              Objects.requireNonNullElse(entry.live, false));
      fields.add(entry.initial == null ? field : RecordShapes.withDefault(field, entry.initial));
    }
    return fields;
  }

  /** Jackson's own limit on nesting bounds the recursion. */
  private static FieldType type(Entry entry) {
    String word = need(entry.type, "type");
    return switch (word) {
      case "enum" ->
          new FieldType.EnumOf(
              need(entry.values, "values").stream().map(value -> need(value, "value")).toList());
      case "list" -> new FieldType.ListOf(type(need(entry.of, "of")));
      case "struct" -> new FieldType.StructOf(fields(entry));
      default ->
          FieldType.Scalar.named(word)
              .orElseThrow(
                  () -> Refusals.invalid(AssetLiterals.excerpt(word) + " is no field type."));
    };
  }

  private static <T> T need(@Nullable T value, String key) {
    if (value == null) {
      throw Refusals.invalid("An entry lacks its \"" + key + "\".");
    }
    return value;
  }
}
