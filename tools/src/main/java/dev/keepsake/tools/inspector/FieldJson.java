package dev.keepsake.tools.inspector;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The values of fields as JSON, both ways. An {@code int} is a string of digits, since JavaScript
 * would round it. An asset is its file, or its id if no file has that.
 */
record FieldJson(DataAssets assets) {

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,3})?");

  Object write(Value value) {
    if (value instanceof Value.Bool flag) {
      return flag.value();
    } else if (value instanceof Value.Int whole) {
      return Long.toString(whole.value());
    } else if (value instanceof Value.Real real) {
      return real.value();
    } else if (value instanceof Value.Text text) {
      return text.value();
    } else if (value instanceof Value.Color color) {
      return "#" + HexFormat.of().toHexDigits(color.rgba());
    } else if (value instanceof Value.Vector vector) {
      return vector.components();
    } else if (value instanceof Value.Asset link) {
      return fileOf(link);
    } else if (value instanceof Value.Items list) {
      return list.items().stream().map(this::write).toList();
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    ((Value.Struct) value).fields().forEach((name, field) -> fields.put(name, write(field)));
    return fields;
  }

  private String fileOf(Value.Asset link) {
    try {
      return link.isEmpty() ? "" : assets.follow(link).file();
    } catch (DataException missing) {
      return link.id();
    }
  }

  /**
   * Reads the value for a path through structs. What does not fit is left for the edit to refuse.
   */
  Value read(FieldType.StructOf struct, String path, JsonNode json) {
    FieldType type = struct;
    for (String name : path.split("\\.", -1)) {
      type = typeOf(type, name);
    }
    return read(type, json);
  }

  private static FieldType typeOf(FieldType owner, String name) {
    return owner instanceof FieldType.StructOf struct
        ? struct.field(name).map(Field::type).orElse(FieldType.Scalar.STRING)
        : FieldType.Scalar.STRING;
  }

  /** The parser has limited the depth. */
  private Value read(FieldType type, JsonNode json) {
    if (json.isArray()) {
      FieldType item =
          type instanceof FieldType.ListOf list ? list.element() : FieldType.Scalar.FLOAT;
      return new Value.Items(json.valueStream().map(each -> read(item, each)).toList());
    } else if (json.isObject()) {
      Map<String, Value> fields = new LinkedHashMap<>();
      json.forEachEntry((name, each) -> fields.put(name, read(typeOf(type, name), each)));
      return new Value.Struct(fields);
    } else if (json.isBoolean()) {
      return new Value.Bool(json.booleanValue());
    } else if (type == FieldType.Scalar.INT || type == FieldType.Scalar.FLOAT) {
      return number(json.asText().strip());
    }
    return new Value.Text(json.asText());
  }

  private static Value number(String text) {
    try {
      return new Value.Int(Long.parseLong(text));
    } catch (NumberFormatException notWhole) {
      return NUMBER.matcher(text).matches()
          ? new Value.Real(Double.parseDouble(text))
          : new Value.Text(text);
    }
  }
}
