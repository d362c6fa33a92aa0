package dev.keepsake.format.internal.json;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.JavaType;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.JsonOut;
import java.io.IOException;
import java.util.Optional;

/**
 * Spells out the class of a Java object, or a value that only Java has, so that it can be edited.
 */
final class JavaTypeJson {
  private static final int VERSION = 1;

  private JavaTypeJson() {}

  /** Empty for any other object, and for bytes that an import would not make again. */
  static Optional<JavaType> of(SavedObject object) {
    return OwnCodecs.javaType(object)
        .filter(
            type -> object.getVersion() == VERSION && type.getKind() != JavaType.Kind.UNRECOGNIZED)
        .filter(
            type ->
                type.getUnknownFields().asMap().isEmpty()
                    && type.toByteString().equals(object.getData()));
  }

  static void write(JavaType type, JsonOut out) throws IOException {
    if (type.getKind() != JavaType.Kind.OBJECT) {
      out.name("kind").value(type.getKind());
    }
    text("name", type.getName(), out);
    text("keys", type.getKeys(), out);
    text("items", type.getItems(), out);
    text("text", type.getText(), out);
  }

  private static void text(String name, String text, JsonOut out) throws IOException {
    if (!text.isEmpty()) {
      out.name(name).value(text);
    }
  }

  static void read(JsonIn in, SavedObject.Builder object) throws IOException {
    JavaType.Builder type = JavaType.newBuilder();
    in.members(
        name -> {
          switch (name) {
            case "kind" -> type.setKind(in.choice(JsonImport.known(JavaType.Kind.values())));
            case "name" -> type.setName(in.string());
            case "keys" -> type.setKeys(in.string());
            case "items" -> type.setItems(in.string());
            case "text" -> type.setText(in.string());
            default -> throw in.unknown(name, "kind, name, keys, items, text");
          }
        });
    object.setCodec(OwnCodecs.JAVA).setVersion(VERSION).setData(type.build().toByteString());
  }
}
