package org.luaj.vm2;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A Lua string: bytes that never change. To and from Java text, they are UTF-8. */
@NullMarked
@SuppressWarnings("InconsistentHashCode") // equals reads the same bytes, through raweq.
public final class LuaString extends LuaValue {
  /** The string metatable that Java callers see. Scripts see their own VM's. */
  public static @Nullable LuaValue s_metatable;

  public final byte[] m_bytes;
  public final int m_offset;
  public final int m_length;

  /** 0 until it is needed. Threads that race to set it agree on its value. */
  private int hash;

  private LuaString(byte[] bytes, int offset, int length) {
    m_bytes = bytes;
    m_offset = offset;
    m_length = length;
  }

  public static LuaString valueOf(String text) {
    return valueUsing(text.getBytes(UTF_8));
  }

  public static LuaString valueOf(byte[] bytes) {
    return valueUsing(bytes.clone());
  }

  public static LuaString valueOf(byte[] bytes, int offset, int length) {
    return valueUsing(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  /** Takes the low byte of each character. */
  public static LuaString valueOf(char[] bytes) {
    return valueOf(bytes, 0, bytes.length);
  }

  public static LuaString valueOf(char[] bytes, int offset, int length) {
    byte[] narrowed = new byte[length];
    for (int i = 0; i < length; i++) {
      narrowed[i] = (byte) bytes[offset + i];
    }
    return valueUsing(narrowed);
  }

  /** Wraps bytes that the caller will not change. */
  public static LuaString valueUsing(byte[] bytes) {
    return new LuaString(bytes, 0, bytes.length);
  }

  /** Wraps bytes that the caller will not change. A small part is copied, to let the rest go. */
  public static LuaString valueUsing(byte[] bytes, int offset, int length) {
    return length < bytes.length / 2
        ? valueOf(bytes, offset, length)
        : new LuaString(bytes, offset, length);
  }

  public static String decodeAsUtf8(byte[] bytes, int offset, int length) {
    return new String(bytes, offset, length, UTF_8);
  }

  public static int lengthAsUtf8(char[] text) {
    return Utf8.encode(text, text.length).length;
  }

  /** Writes the first {@code count} characters at {@code offset}. Returns the number of bytes. */
  public static int encodeToUtf8(char[] text, int count, byte[] bytes, int offset) {
    byte[] encoded = Utf8.encode(text, count);
    System.arraycopy(encoded, 0, bytes, offset, encoded.length);
    return encoded.length;
  }

  public boolean isValidUtf8() {
    return raweq(valueOf(tojstring()));
  }

  public LuaString substring(int from, int to) {
    return valueUsing(m_bytes, m_offset + from, to - from);
  }

  public int luaByte(int index) {
    return m_bytes[m_offset + index] & 0xff;
  }

  public int charAt(int index) {
    return luaByte(Objects.checkIndex(index, m_length));
  }

  public void copyInto(int from, byte[] target, int offset, int length) {
    System.arraycopy(m_bytes, m_offset + from, target, offset, length);
  }

  public InputStream toInputStream() {
    return new ByteArrayInputStream(m_bytes, m_offset, m_length);
  }

  public void write(DataOutputStream out, int from, int length) throws IOException {
    out.write(m_bytes, m_offset + from, length);
  }

  public void printToStream(PrintStream out) {
    out.write(m_bytes, m_offset, m_length);
  }

  public int indexOf(byte wanted, int from) {
    for (int at = from; at < m_length; at++) {
      if (m_bytes[m_offset + at] == wanted) {
        return at;
      }
    }
    return -1;
  }

  public int indexOf(LuaString wanted, int from) {
    for (int at = from; at <= m_length - wanted.m_length; at++) {
      if (wanted.m_length == 0
          || (luaByte(at) == wanted.luaByte(0) && equals(this, at, wanted, 0, wanted.m_length))) {
        return at;
      }
    }
    return -1;
  }

  public int lastIndexOf(LuaString wanted) {
    int at = m_length - wanted.m_length;
    while (at >= 0 && !equals(this, at, wanted, 0, wanted.m_length)) {
      at--;
    }
    return Math.max(at, -1);
  }

  /** The position of the first byte that {@code set} has too, or -1. */
  public int indexOfAny(LuaString set) {
    for (int at = 0; at < m_length; at++) {
      if (set.indexOf(m_bytes[m_offset + at], 0) >= 0) {
        return at;
      }
    }
    return -1;
  }

  @Override
  public int hashCode() {
    int known = hash;
    if (known == 0) {
      known = hashCode(m_bytes, m_offset, m_length);
      hash = known;
    }
    return known;
  }

  public static int hashCode(byte[] bytes, int offset, int length) {
    return KeyHash.of(bytes, offset, length);
  }

  public static boolean equals(LuaString a, int aFrom, LuaString b, int bFrom, int length) {
    return equals(a.m_bytes, a.m_offset + aFrom, b.m_bytes, b.m_offset + bFrom, length);
  }

  public static boolean equals(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
    return length <= a.length - aFrom
        && length <= b.length - bFrom
        && Arrays.equals(a, aFrom, aFrom + length, b, bFrom, bFrom + length);
  }

  @Override
  public boolean raweq(LuaString other) {
    return this == other
        || (m_length == other.m_length
            && !hashesDiffer(hash, other.hash)
            && equals(this, 0, other, 0, m_length));
  }

  private static boolean hashesDiffer(int a, int b) {
    return a != b && a != 0 && b != 0;
  }

  @Override
  public int strcmp(LuaString other) {
    return Arrays.compareUnsigned(
        m_bytes,
        m_offset,
        m_offset + m_length,
        other.m_bytes,
        other.m_offset,
        other.m_offset + other.m_length);
  }

  @Override
  public LuaValue concatTo(LuaString left) {
    byte[] joined = new byte[left.m_length + m_length];
    left.copyInto(0, joined, 0, left.m_length);
    copyInto(0, joined, left.m_length, m_length);
    return valueUsing(joined);
  }

  /** Returns the whole number that this spells in a base, or nil. */
  public LuaValue tonumber(int base) {
    return NumberText.toNumber(this, base);
  }

  /** Returns the number that this spells, or NaN. */
  public double scannumber() {
    return tonumber().optdouble(Double.NaN);
  }

  public double scannumber(int base) {
    return tonumber(base).optdouble(Double.NaN);
  }

  /** The number that arithmetic uses. */
  private LuaValue operand() {
    return isnumber() ? tonumber() : aritherror();
  }

  @Override
  public int type() {
    return TSTRING;
  }

  @Override
  public String typename() {
    return "string";
  }

  @Override
  public boolean isstring() {
    return true;
  }

  @Override
  public @Nullable LuaValue getmetatable() {
    return s_metatable;
  }

  @Override
  public String tojstring() {
    return decodeAsUtf8(m_bytes, m_offset, m_length);
  }

  @Override
  public String checkjstring() {
    return tojstring();
  }

  @Override
  public String optjstring(String otherwise) {
    return tojstring();
  }

  @Override
  public LuaString checkstring() {
    return this;
  }

  @Override
  public LuaString optstring(LuaString otherwise) {
    return this;
  }

  @Override
  public LuaString strvalue() {
    return this;
  }

  @Override
  public LuaValue tostring() {
    return this;
  }

  @Override
  public LuaValue len() {
    return valueOf(m_length);
  }

  @Override
  public int length() {
    return m_length;
  }

  @Override
  public int rawlen() {
    return m_length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LuaString text && raweq(text);
  }

  @Override
  public boolean raweq(LuaValue other) {
    return equals(other);
  }

  @Override
  public boolean eq_b(LuaValue other) {
    return equals(other);
  }

  @Override
  public LuaValue eq(LuaValue other) {
    return valueOf(equals(other));
  }

  @Override
  public int strcmp(LuaValue other) {
    return -other.strcmp(this);
  }

  @Override
  public LuaValue concat(LuaValue right) {
    return right.concatTo(this);
  }

  @Override
  public Buffer concat(Buffer right) {
    return right.concatTo(this);
  }

  @Override
  public LuaValue concatTo(LuaNumber left) {
    return concatTo(left.strvalue());
  }

  @Override
  public LuaValue tonumber() {
    return NumberText.toNumber(this);
  }

  @Override
  public boolean isnumber() {
    return !tonumber().isnil();
  }

  @Override
  public boolean isint() {
    return tonumber().isint();
  }

  @Override
  public boolean islong() {
    return tonumber().islong();
  }

  @Override
  public LuaNumber checknumber() {
    return (LuaNumber) (isnumber() ? tonumber() : argerror("number"));
  }

  @Override
  public LuaNumber checknumber(String message) {
    return tonumber().checknumber(message);
  }

  @Override
  public LuaNumber optnumber(LuaNumber otherwise) {
    return checknumber();
  }

  @Override
  public LuaValue neg() {
    return isnumber() ? tonumber().neg() : super.neg();
  }

  @Override
  public byte tobyte() {
    return tonumber().tobyte();
  }

  @Override
  public char tochar() {
    return tonumber().tochar();
  }

  @Override
  public short toshort() {
    return tonumber().toshort();
  }

  @Override
  public int toint() {
    return tonumber().toint();
  }

  @Override
  public long tolong() {
    return tonumber().tolong();
  }

  @Override
  public float tofloat() {
    return tonumber().tofloat();
  }

  @Override
  public double todouble() {
    return tonumber().todouble();
  }

  @Override
  public double checkdouble() {
    return checknumber().checkdouble();
  }

  @Override
  public double optdouble(double otherwise) {
    return checkdouble();
  }

  @Override
  public int checkint() {
    return checknumber().checkint();
  }

  @Override
  public int optint(int otherwise) {
    return checkint();
  }

  @Override
  public long checklong() {
    return checknumber().checklong();
  }

  @Override
  public long optlong(long otherwise) {
    return checklong();
  }

  @Override
  public LuaInteger checkinteger() {
    return checknumber().checkinteger();
  }

  @Override
  public LuaInteger optinteger(LuaInteger otherwise) {
    return checkinteger();
  }

  @Override
  public LuaValue add(LuaValue other) {
    return isnumber() ? tonumber().add(other) : super.add(other);
  }

  @Override
  public LuaValue add(double other) {
    return operand().add(other);
  }

  @Override
  public LuaValue add(int other) {
    return operand().add(other);
  }

  @Override
  public LuaValue sub(LuaValue other) {
    return isnumber() ? tonumber().sub(other) : super.sub(other);
  }

  @Override
  public LuaValue sub(double other) {
    return operand().sub(other);
  }

  @Override
  public LuaValue sub(int other) {
    return operand().sub(other);
  }

  @Override
  public LuaValue subFrom(double other) {
    return operand().subFrom(other);
  }

  @Override
  public LuaValue mul(LuaValue other) {
    return isnumber() ? tonumber().mul(other) : super.mul(other);
  }

  @Override
  public LuaValue mul(double other) {
    return operand().mul(other);
  }

  @Override
  public LuaValue mul(int other) {
    return operand().mul(other);
  }

  @Override
  public LuaValue div(LuaValue other) {
    return isnumber() ? tonumber().div(other) : super.div(other);
  }

  @Override
  public LuaValue div(double other) {
    return operand().div(other);
  }

  @Override
  public LuaValue div(int other) {
    return operand().div(other);
  }

  @Override
  public LuaValue divInto(double other) {
    return operand().divInto(other);
  }

  @Override
  public LuaValue mod(LuaValue other) {
    return isnumber() ? tonumber().mod(other) : super.mod(other);
  }

  @Override
  public LuaValue mod(double other) {
    return operand().mod(other);
  }

  @Override
  public LuaValue mod(int other) {
    return operand().mod(other);
  }

  @Override
  public LuaValue modFrom(double other) {
    return operand().modFrom(other);
  }

  @Override
  public LuaValue pow(LuaValue other) {
    return isnumber() ? tonumber().pow(other) : super.pow(other);
  }

  @Override
  public LuaValue pow(double other) {
    return operand().pow(other);
  }

  @Override
  public LuaValue pow(int other) {
    return operand().pow(other);
  }

  @Override
  public LuaValue powWith(double other) {
    return operand().powWith(other);
  }

  @Override
  public LuaValue lt(LuaValue other) {
    return valueOf(lt_b(other));
  }

  @Override
  public boolean lt_b(LuaValue other) {
    return compare(other) < 0;
  }

  @Override
  public LuaValue lteq(LuaValue other) {
    return valueOf(lteq_b(other));
  }

  @Override
  public boolean lteq_b(LuaValue other) {
    return compare(other) <= 0;
  }

  @Override
  public LuaValue gt(LuaValue other) {
    return valueOf(gt_b(other));
  }

  @Override
  public boolean gt_b(LuaValue other) {
    return compare(other) > 0;
  }

  @Override
  public LuaValue gteq(LuaValue other) {
    return valueOf(gteq_b(other));
  }

  @Override
  public boolean gteq_b(LuaValue other) {
    return compare(other) >= 0;
  }

  private int compare(LuaValue other) {
    if (other instanceof LuaString text) {
      return strcmp(text);
    }
    throw TypeErrors.comparison(this, other);
  }
}
