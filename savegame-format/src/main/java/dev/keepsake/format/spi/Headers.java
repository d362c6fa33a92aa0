package dev.keepsake.format.spi;

import com.google.protobuf.ByteString;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Header;
import dev.keepsake.format.spi.proto.Metadata;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between a {@link SaveHeader} and its message. */
final class Headers {
  private Headers() {}

  static Header.Builder toMessage(SaveHeader header) {
    Instant time = header.time();
    Header.Builder message =
        Header.newBuilder()
            .setDisplayName(header.displayName())
            .setTimeMicros(time.getEpochSecond() * 1_000_000 + time.getNano() / 1000)
            .setPlayTimeMillis(header.playTime().toMillis())
            .setSavegameVersion(header.savegameVersion())
            .setPlaythrough(header.playthrough())
            .setKindValue(kindNumber(header.kind()));
    if (header.map() != null) {
      message.setMap(header.map());
    }
    header.metadata().forEach((name, value) -> message.addMetadata(toMessage(name, value, 1)));
    for (SaveHeader.Mod mod : header.mods()) {
      message
          .addModsBuilder()
          .setId(mod.id())
          .setVersion(mod.version())
          .setSavegameVersion(mod.savegameVersion())
          .addAllMissedFixups(mod.missedFixups());
    }
    return message;
  }

  private static int kindNumber(SaveHeader.Kind kind) {
    return switch (kind) {
      case MANUAL -> Header.Kind.MANUAL_VALUE;
      case QUICK -> Header.Kind.QUICK_VALUE;
      case AUTO -> Header.Kind.AUTO_VALUE;
    };
  }

  private static Metadata toMessage(String name, @Nullable Object value, int depth) {
    Metadata.Builder field = Metadata.newBuilder().setName(name);
    if (depth > SaveLimits.METADATA_DEPTH) {
      throw invalid(name, "nests more than " + SaveLimits.METADATA_DEPTH + " deep");
    } else if (value instanceof Boolean flag) {
      field.setFlag(flag);
    } else if (value instanceof Number number) {
      field.setNumber(number.doubleValue());
    } else if (value instanceof String text) {
      field.setText(text);
    } else if (value instanceof byte[] bytes) {
      field.setData(ByteString.copyFrom(bytes));
    } else if (value instanceof List<?> items) {
      Metadata.Group.Builder list = field.getListBuilder();
      items.forEach(item -> list.addMembers(toMessage("", item, depth + 1)));
    } else if (value instanceof Map<?, ?> members) {
      Metadata.Group.Builder fields = field.getFieldsBuilder();
      members.forEach((key, item) -> fields.addMembers(toMessage("" + key, item, depth + 1)));
    } else {
      throw invalid(name, "is " + (value == null ? "null" : "a " + value.getClass().getName()));
    }
    return field.build();
  }

  private static SaveException invalid(String name, String problem) {
    return new SaveException(
        SaveException.Reason.INVALID,
        "the metadata field \"" + name + "\" " + problem,
        "Give it booleans, numbers, strings, and lists or maps of those.");
  }

  static SaveHeader fromMessage(Header message) {
    return new SaveHeader(
        message.getDisplayName(),
        Instant.EPOCH.plus(message.getTimeMicros(), ChronoUnit.MICROS),
        Duration.ofMillis(message.getPlayTimeMillis()),
        message.getSavegameVersion(),
        message.hasMap() ? message.getMap() : null,
        message.getPlaythrough(),
        switch (message.getKind()) {
          case QUICK -> SaveHeader.Kind.QUICK;
          case AUTO -> SaveHeader.Kind.AUTO;
          case MANUAL, UNRECOGNIZED -> SaveHeader.Kind.MANUAL;
        },
        fields(message.getMetadataList(), 1),
        message.getModsList().stream()
            .map(
                mod ->
                    new SaveHeader.Mod(
                        mod.getId(),
                        mod.getVersion(),
                        mod.getSavegameVersion(),
                        mod.getMissedFixupsList()))
            .toList());
  }

  private static Map<String, Object> fields(List<Metadata> members, int depth) {
    Map<String, Object> fields = new LinkedHashMap<>();
    members.forEach(member -> fields.put(member.getName(), value(member, depth)));
    return Collections.unmodifiableMap(fields);
  }

  private static Object value(Metadata field, int depth) {
    if (depth > SaveLimits.METADATA_DEPTH) {
      throw SaveException.damaged("its metadata nests too deep");
    }
    return switch (field.getValueCase()) {
      case FLAG -> field.getFlag();
      case NUMBER -> field.getNumber();
      case TEXT -> field.getText();
      case DATA -> field.getData().toByteArray();
      case FIELDS -> fields(field.getFields().getMembersList(), depth + 1);
      case LIST -> {
        List<Object> items = new ArrayList<>();
        field.getList().getMembersList().forEach(item -> items.add(value(item, depth + 1)));
        yield Collections.unmodifiableList(items);
      }
      case VALUE_NOT_SET -> throw SaveException.damaged("a metadata field has no value");
    };
  }
}
