package dev.keepsake.format.internal.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.UnsafeByteOperations;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.Hashes;
import dev.keepsake.format.spi.LongStrings;
import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A string, as a run of an array that never changes. */
public final class TextNode implements SavedValue.Text, Comparable<TextNode> {
  /** How many bytes {@link #toString} shows. */
  private static final int SHOWN = 120;

  private final byte[] bytes;
  private final int offset;
  private final int length;
  private int hash;

  /** Long strings that were found equal get the same token, so each pair is compared once. */
  private @Nullable Object token;

  public TextNode(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  TextNode(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
  }

  @Override
  public String type() {
    return "string";
  }

  @Override
  public byte[] bytes() {
    return Arrays.copyOfRange(bytes, offset, offset + length);
  }

  @Override
  public String value() {
    return new String(bytes, offset, length, UTF_8);
  }

  @Override
  public String literal() {
    return Literals.quoted(bytes, offset, length);
  }

  public boolean isUtf8() {
    return UnsafeByteOperations.unsafeWrap(bytes, offset, length).isValidUtf8();
  }

  int length() {
    return length;
  }

  /** Whether {@link #toString} shows all of it. */
  public boolean isShort() {
    return length <= SHOWN;
  }

  /** Whether it can follow a dot in a path. */
  boolean isName() {
    return isShort() && PathSyntax.isIdentifier(value());
  }

  void writeTo(BlockWriter block) {
    block.string(bytes, offset, length, hashCode());
  }

  /** Being comparable keeps a hash map quick when a save's keys were chosen to collide. */
  @Override
  public int compareTo(TextNode other) {
    return Arrays.compareUnsigned(
        bytes, offset, offset + length, other.bytes, other.offset, other.offset + other.length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof TextNode text
            && length == text.length
            && (isLong() ? equalsLong(text) : compareTo(text) == 0));
  }

  private boolean equalsLong(TextNode other) {
    Object mine = token;
    if (mine != null && mine == other.token) {
      return true;
    } else if (hashCode() != other.hashCode() || compareTo(other) != 0) {
      return false;
    }
    token = mine != null ? mine : Objects.requireNonNullElseGet(other.token, Object::new);
    other.token = token;
    return true;
  }

  /** Whether it is so long that a save holds it once, and that work on it should be done once. */
  public boolean isLong() {
    return length >= LongStrings.SHORTEST;
  }

  /** The position of the first byte that differs. */
  int mismatch(TextNode other) {
    return Arrays.mismatch(
        bytes, offset, offset + length, other.bytes, other.offset, other.offset + other.length);
  }

  @Override
  public int hashCode() {
    int result = hash;
    if (result == 0) {
      result = (int) Hashes.of(bytes, offset, length) | 1;
      hash = result;
    }
    return result;
  }

  @Override
  public String toString() {
    if (isShort()) {
      return literal();
    }
    int shown = SHOWN;
    while (shown > SHOWN - 3 && (bytes[offset + shown] & 0xC0) == 0x80) {
      shown--;
    }
    return Literals.quoted(bytes, offset, shown) + "... (" + length + " bytes)";
  }
}
