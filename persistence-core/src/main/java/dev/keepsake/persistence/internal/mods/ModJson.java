package dev.keepsake.persistence.internal.mods;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** What a {@code mod.json} says. */
public record ModJson(String id, String version, List<String> requires) {
  static final String FILE = "mod.json";

  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_LENGTH = 64;
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9_-]{1," + MAX_LENGTH + "}");
  private static final String EXAMPLE =
      "Write it like {\"id\": \"fishing\", \"version\": \"1.0\", \"requires\": [\"boats\"]}.";

  private static final JsonFactory AS_TYPED =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  static ModJson read(Path file) throws IOException, BadMod {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new BadMod(FILE + " is larger than 1 MiB", EXAMPLE);
    }
    try (JsonParser json = AS_TYPED.createParser(bytes)) {
      try {
        return read(json);
      } catch (JsonProcessingException e) {
        // The rest of Jackson's message is about its own settings.
        String what = e.getOriginalMessage().split(" \\((for|start marker)|: enable|\n", 2)[0];
        throw at(
            Objects.requireNonNullElse(e.getLocation(), json.currentLocation()), what, EXAMPLE);
      }
    }
  }

  private static ModJson read(JsonParser json) throws IOException, BadMod {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      throw at(json, "expected {", EXAMPLE);
    }
    String id = null;
    String version = null;
    List<String> requires = List.of();
    Set<String> seen = new HashSet<>();
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String key = json.currentName().strip().toLowerCase(Locale.ROOT);
      if (List.of("id", "version", "requires").contains(key) && !seen.add(key)) {
        throw at(json, "\"" + key + "\" is there twice", "Remove one of them.");
      }
      json.nextToken();
      switch (key) {
        case "id" -> id = id(json);
        case "version" -> version = version(json);
        case "requires" -> requires = ids(json);
        default -> json.skipChildren();
      }
    }
    if (id == null || version == null) {
      throw at(json, "\"" + (id == null ? "id" : "version") + "\" is missing", EXAMPLE);
    } else if (json.nextToken() != null) {
      throw at(json, "there is more after the last }", "Remove it.");
    }
    return new ModJson(id, version, requires);
  }

  private static List<String> ids(JsonParser json) throws IOException, BadMod {
    if (json.currentToken() != JsonToken.START_ARRAY) {
      return json.currentToken() == JsonToken.VALUE_NULL || json.getText().isBlank()
          ? List.of()
          : List.of(id(json));
    }
    List<String> ids = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      ids.add(id(json));
    }
    return List.copyOf(ids);
  }

  private static String id(JsonParser json) throws IOException, BadMod {
    String id = text(json, "an id");
    if (!ID.matcher(id).matches()) {
      throw at(
          json,
          "\"" + id + "\" is not an id",
          "Use only the letters A to Z and a to z, digits, _ and -.");
    }
    return id;
  }

  private static String version(JsonParser json) throws IOException, BadMod {
    String version = text(json, "a version");
    if (version.chars().anyMatch(Character::isISOControl)
        || !UTF_8.newEncoder().canEncode(version)) {
      throw at(json, "the version has a character that cannot be shown", EXAMPLE);
    }
    return version;
  }

  /** A number is taken as it is written, so 1.10 is not 1.1. */
  private static String text(JsonParser json, String what) throws IOException, BadMod {
    if (json.currentToken() != JsonToken.VALUE_STRING && !json.currentToken().isNumeric()) {
      throw at(json, "expected " + what + ", but found " + json.getText(), EXAMPLE);
    }
    String text = json.getText().strip();
    if (text.isEmpty() || text.length() > MAX_LENGTH) {
      throw at(
          json, what + " has 1 to " + MAX_LENGTH + " characters, not " + text.length(), EXAMPLE);
    }
    return text;
  }

  private static BadMod at(JsonParser json, String problem, String remedy) {
    return at(
        json.hasCurrentToken() ? json.currentTokenLocation() : json.currentLocation(),
        problem,
        remedy);
  }

  private static BadMod at(JsonLocation place, String problem, String remedy) {
    return new BadMod(
        FILE + ", line " + place.getLineNr() + ", column " + place.getColumnNr() + ": " + problem,
        remedy);
  }
}
