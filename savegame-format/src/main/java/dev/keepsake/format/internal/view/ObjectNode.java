package dev.keepsake.format.internal.view;

import com.google.protobuf.ByteString;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.Literals;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32C;

/** One of the manifest's objects. An import may refer to it before it knows what it is. */
public final class ObjectNode implements SavedValue.External {
  private SavedObject saved = SavedObject.getDefaultInstance();

  public SavedObject saved() {
    return saved;
  }

  public void define(SavedObject saved) {
    this.saved = saved;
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
    String text =
        isEncoded()
            ? OwnCodecs.describe(saved)
                .orElseGet(
                    () ->
                        "userdata "
                            + saved.getCodec()
                            + ", "
                            + describe(saved.getVersion(), saved.getData()))
            : type() + " " + saved.getPaths(0);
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
