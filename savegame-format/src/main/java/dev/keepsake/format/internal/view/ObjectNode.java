package dev.keepsake.format.internal.view;

import com.google.protobuf.ByteString;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.JavaType;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One of the manifest's objects. An import may refer to it before it knows what it is. */
public final class ObjectNode implements SavedValue.External {
  private SavedObject saved = SavedObject.getDefaultInstance();

  /** The tables of a definition that the game holds. */
  public final Map<Part, TableNode> parts = new EnumMap<>(Part.class);

  /** Its contents with play's changes on top. Null in a graph that is as it is stored. */
  @Nullable TableNode current;

  /** What this says of the tables that have it as their metatable, if they are code. */
  @Nullable Code code;

  /** Likewise, if they are Java objects. Or the value that this is, if only Java has it. */
  @Nullable JavaType java;

  /** {@link #java} as words, or empty. */
  private String javaText = "";

  public SavedObject saved() {
    return saved;
  }

  public void define(SavedObject saved) {
    this.saved = saved;
    code = OwnCodecs.code(saved).orElse(null);
    java = OwnCodecs.javaType(saved).orElse(null);
    javaText = java == null ? "" : Literals.printable(OwnCodecs.describe(java));
  }

  /** The Java class or value that this stands for. */
  public Optional<String> javaText() {
    return java == null ? Optional.empty() : Optional.of(javaText);
  }

  @Override
  public boolean isNull() {
    return java != null && java.getKind() == JavaType.Kind.VALUE && java.getName().equals("null");
  }

  /** Whether play has changed this definition. */
  boolean isChanged() {
    return parts.containsKey(Part.CHANGES) || parts.containsKey(Part.REMOVED);
  }

  /** Fills {@link #current}. */
  void applyChanges(TableNode table) {
    TableNode contents = Objects.requireNonNull(parts.get(Part.CONTENTS));
    TableNode changes = parts.getOrDefault(Part.CHANGES, new TableNode());
    table.items = (saved.getNewSequence() ? changes : contents).items;
    table.metatable = (saved.getNewMetatable() ? changes : contents).metatable;
    Map<SavedValue, SavedValue> fields = contents.fields();
    parts.getOrDefault(Part.REMOVED, new TableNode()).items().forEach(fields::remove);
    fields.putAll(changes.fields());
    table.setFields(fields);
  }

  /** Whether it is the metatable of a closure, a coroutine or one of their parts. */
  public boolean isCode() {
    return saved.getCodec().equals(OwnCodecs.CODE);
  }

  boolean isEncoded() {
    return saved.getKind() == SavedObject.Kind.ENCODED;
  }

  @Override
  public String type() {
    return isEncoded() ? "userdata" : saved.getKind().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public List<String> names() {
    return saved.getPathsList();
  }

  @Override
  public Optional<String> codec() {
    return isEncoded() ? Optional.of(saved.getCodec()) : Optional.empty();
  }

  @Override
  public String toString() {
    if (isNull()) {
      return "null";
    }
    String text =
        isEncoded()
            ? OwnCodecs.describe(saved)
                .orElseGet(
                    () ->
                        "userdata "
                            + saved.getCodec()
                            + ", "
                            + describe(saved.getVersion(), saved.getData()))
            : names().isEmpty()
                ? "not saved"
                : type() + " " + PathSyntax.respelled(saved.getPaths(0));
    return Literals.printable("<" + text + ">");
  }

  /** Enough of what the game's Java code saved to see that two differ. */
  static String describe(int version, ByteString data) {
    CRC32C checksum = new CRC32C();
    checksum.update(data.asReadOnlyByteBuffer());
    return String.format(
        "version %s, %s, checksum %08x",
        Integer.toUnsignedString(version),
        Literals.count(data.size(), "byte"),
        checksum.getValue());
  }
}
