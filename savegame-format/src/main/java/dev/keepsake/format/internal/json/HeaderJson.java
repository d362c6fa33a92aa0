package dev.keepsake.format.internal.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.ManifestOrBuilder;
import dev.keepsake.format.spi.proto.Mod;
import dev.keepsake.format.text.JsonOut;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A save's header as JSON, and back. */
final class HeaderJson {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private final JsonIn in;
  private String displayName = "";
  private Instant time = Instant.now();
  private long playTime;
  private long savegameVersion;
  private boolean ownMap;
  private @Nullable String map;
  private String playthrough = UUID.randomUUID().toString();
  private SaveHeader.Kind kind = SaveHeader.Kind.MANUAL;
  private Map<String, Object> metadata = Map.of();
  private List<SaveHeader.Mod> mods = List.of();

  HeaderJson(JsonIn in) {
    this.in = in;
  }

  /** The header's map is left out when it is the state's, so that there is one place to edit. */
  static void write(SaveHeader header, Manifest manifest, JsonOut out) throws IOException {
    out.name("displayName").value(header.displayName());
    out.name("time").value(header.time());
    out.name("playTimeMillis").value(header.playTime().toMillis());
    out.name("savegameVersion").value(header.savegameVersion());
    if (!Objects.equals(header.map(), mapOf(manifest))) {
      out.name("map").value(header.map());
    }
    out.name("playthrough").value(header.playthrough());
    out.name("kind").value(header.kind());
    out.name("metadata").value(escaped(header.metadata()));
    if (!header.mods().isEmpty()) {
      out.name("mods").array(false, () -> writeMods(header.mods(), out));
    }
  }

  private static void writeMods(List<SaveHeader.Mod> mods, JsonOut out) throws IOException {
    for (SaveHeader.Mod mod : mods) {
      out.object(
          true,
          () -> {
            out.name("id").value(mod.id());
            out.name("version").value(mod.version());
            out.name("savegameVersion").value(mod.savegameVersion());
            out.name("missedFixups").value(mod.missedFixups());
          });
    }
  }

  private static @Nullable String mapOf(ManifestOrBuilder manifest) {
    return manifest.hasMap() ? manifest.getMap().toStringUtf8() : null;
  }

  private static Object escaped(Object value) {
    if (value instanceof Map<?, ?> fields) {
      Map<String, Object> copy = new LinkedHashMap<>();
      fields.forEach((key, item) -> copy.put(ValueWriter.escape(key.toString()), escaped(item)));
      return copy;
    } else if (value instanceof byte[] bytes) {
      return Map.of("$bytes", bytes);
    }
    return value instanceof List<?> items
        ? items.stream().map(HeaderJson::escaped).toList()
        : value;
  }

  void read(String name) throws IOException {
    switch (name) {
      case "displayName" -> displayName = in.string();
      case "time" -> time = time();
      case "playTimeMillis" -> playTime = in.integer(Long.MIN_VALUE, Long.MAX_VALUE);
      case "savegameVersion" -> savegameVersion = in.integer(Long.MIN_VALUE, Long.MAX_VALUE);
      case "map" -> {
        ownMap = true;
        map = in.is(JsonToken.VALUE_NULL) ? null : in.string();
      }
      case "playthrough" -> playthrough = in.string();
      case "kind" -> kind = in.choice(List.of(SaveHeader.Kind.values()));
      case "mods" -> mods = in.list(this::mod);
      case "metadata" -> {
        Map<String, Object> fields = new LinkedHashMap<>();
        in.members(key -> fields.put(ValueReader.unescape(key), field(1)));
        metadata = fields;
      }
      default ->
          throw in.unknown(
              name,
              "displayName, time, playTimeMillis, savegameVersion, map, playthrough, kind, metadata, mods");
    }
  }

  private SaveHeader.Mod mod() throws IOException {
    Mod.Builder mod = Mod.newBuilder();
    in.members(
        name -> {
          switch (name) {
            case "id" -> mod.setId(in.string());
            case "version" -> mod.setVersion(in.string());
            case "savegameVersion" ->
                mod.setSavegameVersion(in.integer(Long.MIN_VALUE, Long.MAX_VALUE));
            case "missedFixups" -> mod.addAllMissedFixups(in.strings());
            default -> throw in.unknown(name, "id, version, savegameVersion, missedFixups");
          }
        });
    return new SaveHeader.Mod(
        mod.getId(), mod.getVersion(), mod.getSavegameVersion(), mod.getMissedFixupsList());
  }

  private Instant time() throws IOException {
    try {
      Instant parsed = OffsetDateTime.parse(in.string().replace(' ', 'T'), TIME).toInstant();
      if (Math.abs(parsed.getEpochSecond()) <= Long.MAX_VALUE / 1_000_000 + 1) {
        return parsed;
      }
      throw in.mistake("the time is too far from the present");
    } catch (DateTimeException e) {
      throw in.expected("a time such as \"2030-01-31T18:00:00Z\"");
    }
  }

  private Object field(int depth) throws IOException {
    if (depth > SaveLimits.METADATA_DEPTH) {
      throw in.mistake("the metadata nests more than " + SaveLimits.METADATA_DEPTH + " deep");
    } else if (in.is(JsonToken.START_ARRAY)) {
      return in.list(() -> field(depth + 1));
    } else if (in.is(JsonToken.START_OBJECT)) {
      Map<String, Object> fields = new LinkedHashMap<>();
      List<Object> tagged = new ArrayList<>();
      in.members(
          key -> {
            switch (key) {
              case "$number" -> tagged.add(in.nonFinite());
              case "$bytes" -> tagged.add(in.base64());
              default -> fields.put(ValueReader.unescape(key), field(depth + 1));
            }
            if (!tagged.isEmpty() && tagged.size() + fields.size() > 1) {
              throw in.mistake("$number or $bytes must be the only member of its object");
            }
          });
      return tagged.isEmpty() ? fields : tagged.get(0);
    } else if (in.isBool()) {
      return in.bool();
    }
    return in.isNumber() ? (Object) in.number() : in.string();
  }

  SaveHeader header(Manifest.Builder manifest) {
    return new SaveHeader(
        displayName,
        time,
        Duration.ofMillis(playTime),
        savegameVersion,
        ownMap ? map : mapOf(manifest),
        playthrough,
        kind,
        metadata,
        mods);
  }
}
