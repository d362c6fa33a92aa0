package dev.keepsake.format.spi;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.JavaType;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.Literals;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Words for what Keepsake's own codecs saved. Their bytes are described in savegame.proto. */
public final class OwnCodecs {
  public static final String CODE = "keepsake.code";

  public static final String JAVA = "keepsake.java";

  /** The variable that holds game time and the threads. */
  public static final String THREADS = "<threads>";

  /**
   * The variable that holds the kept maps by name: each its variables, its own {@link #THREADS} and
   * its {@link #REMOVED}; or true for the running one.
   */
  public static final String MAPS = "<maps>";

  /** By variable, the fields that play had removed. */
  public static final String REMOVED = "<removed>";

  private static final int FILE_REFERENCE = 2;

  private OwnCodecs() {}

  /** For the metatable of a closure, a coroutine or one of their parts, what that is. */
  public static Optional<Code> code(SavedObject object) {
    return parsed(object, CODE, Code.parser());
  }

  /** For the metatable of a Java object, or for a value that only Java has, what that is. */
  public static Optional<JavaType> javaType(SavedObject object) {
    return parsed(object, JAVA, JavaType.parser());
  }

  private static <T> Optional<T> parsed(SavedObject object, String codec, Parser<T> parser) {
    try {
      return object.getCodec().equals(codec)
          ? Optional.of(parser.parseFrom(object.getData()))
          : Optional.empty();
    } catch (InvalidProtocolBufferException damaged) {
      return Optional.empty();
    }
  }

  /** Such as {@code Ship}, {@code ArrayList}, {@code int[]}, {@code Long 5} or {@code null}. */
  public static String describe(JavaType type) {
    String text =
        switch (type.getKind()) {
          case WRAPPER -> "userdata";
          case VALUE -> type.getName() + (type.getText().isEmpty() ? "" : " " + type.getText());
          default -> type.getName().equals("[]") ? type.getItems() + "[]" : type.getName();
        };
    return text.replaceFirst("^java\\.([a-z]+\\.)*", "");
  }

  /** Such as {@code Rescue > pcall()}. */
  public static String nameOf(Code code) {
    return String.join(" > ", code.getStepsList());
  }

  public static String placeOf(Code code) {
    return code.getRealFile() + ":" + code.getLine();
  }

  public static String describe(Code code) {
    return switch (code.getKind()) {
      case CLOSURE -> "closure " + nameOf(code) + " at " + placeOf(code);
      case FRAME ->
          "call of " + nameOf(code) + ", in " + code.getWait().getCallee() + " at " + placeOf(code);
      default -> code.getKind().name().toLowerCase(Locale.ROOT);
    };
  }

  /** Such as {@code vector 1, 2.5, 0}. Empty for another codec, and for bytes that do not fit. */
  public static Optional<String> describe(SavedObject object) {
    DataInputStream in = new DataInputStream(object.getData().newInput());
    try {
      String text =
          switch (object.getVersion() == 1 ? object.getCodec() : "") {
            case "keepsake.vector" -> vector(in);
            case "keepsake.entity" -> "entity " + in.readLong();
            case "keepsake.data" -> asset(in);
            case CODE -> describe(Code.parseFrom(in));
            case JAVA -> describe(JavaType.parseFrom(in));
            default -> "";
          };
      return text.isEmpty() || in.available() > 0 ? Optional.empty() : Optional.of(text);
    } catch (IOException cutShort) {
      return Optional.empty();
    }
  }

  private static String vector(DataInputStream in) throws IOException {
    StringJoiner text = new StringJoiner(", ", "vector ", "");
    for (int i = 0; i < 4; i++) {
      double part = in.readDouble();
      if (i < 3 || part != 0) {
        text.add(Literals.number(part));
      }
    }
    return text.toString();
  }

  private static String asset(DataInputStream in) throws IOException {
    boolean isFile = in.readByte() == FILE_REFERENCE;
    String id = in.readUTF();
    String path = in.readUTF();
    StringBuilder text = new StringBuilder("asset ").append(isFile ? "named in " : "").append(path);
    while (in.available() > 0) {
      text.append(in.readBoolean() ? "[" + in.readInt() + "]" : "." + in.readUTF());
    }
    return id.isEmpty() ? text.toString() : text + ", id " + id;
  }
}
