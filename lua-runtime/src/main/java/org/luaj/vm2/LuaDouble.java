package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A number that is not an {@code int}. Its text is Lua 5.2's. */
@NullMarked
public final class LuaDouble extends LuaNumber {
  public static final LuaDouble NAN = new LuaDouble(Double.NaN);
  public static final LuaDouble POSINF = new LuaDouble(Double.POSITIVE_INFINITY);
  public static final LuaDouble NEGINF = new LuaDouble(Double.NEGATIVE_INFINITY);
  public static final String JSTR_NAN = "nan";
  public static final String JSTR_POSINF = "inf";
  public static final String JSTR_NEGINF = "-inf";

  final double v;

  private LuaDouble(double v) {
    this.v = v;
  }

  /** Returns a {@link LuaInteger} if the value is one, so that each number has one form. */
  public static LuaNumber valueOf(double value) {
    int whole = (int) value;
    return whole == value ? LuaInteger.valueOf(whole) : new LuaDouble(value);
  }

  public static LuaValue ddiv(double x, double y) {
    return valueOf(x / y);
  }

  public static double ddiv_d(double x, double y) {
    return x / y;
  }

  public static LuaValue dmod(double x, double y) {
    return valueOf(dmod_d(x, y));
  }

  public static double dmod_d(double x, double y) {
    return x - Math.floor(x / y) * y;
  }

  /** C's {@code pow}, which unlike Java's gives 1 for any power of 1. */
  public static double power(double x, double y) {
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
  }

  @Override
  public int hashCode() {
    return Double.hashCode(v);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LuaDouble number && number.v == v;
  }

  @Override
  public boolean islong() {
    return v == (double) (long) v;
  }

  @Override
  public boolean isvalidkey() {
    return !Double.isNaN(v);
  }

  @Override
  public int strcmp(LuaString other) {
    throw new LuaError("attempt to compare number with string");
  }

  @Override
  public LuaValue neg() {
    return valueOf(-v);
  }

  @Override
  public byte tobyte() {
    return (byte) (long) v;
  }

  @Override
  public char tochar() {
    return (char) (long) v;
  }

  @Override
  public short toshort() {
    return (short) (long) v;
  }

  @Override
  public int toint() {
    return (int) (long) v;
  }

  @Override
  public long tolong() {
    return (long) v;
  }

  @Override
  public float tofloat() {
    return (float) v;
  }

  @Override
  public double todouble() {
    return v;
  }

  @Override
  public double checkdouble() {
    return v;
  }

  @Override
  public double optdouble(double otherwise) {
    return v;
  }

  @Override
  public int checkint() {
    return toint();
  }

  @Override
  public int optint(int otherwise) {
    return toint();
  }

  @Override
  public long checklong() {
    return tolong();
  }

  @Override
  public long optlong(long otherwise) {
    return tolong();
  }

  @Override
  public LuaInteger checkinteger() {
    return LuaInteger.valueOf(toint());
  }

  @Override
  public LuaInteger optinteger(LuaInteger otherwise) {
    return LuaInteger.valueOf(toint());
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
    return strvalue();
  }

  @Override
  public LuaString optstring(LuaString otherwise) {
    return strvalue();
  }

  @Override
  public String tojstring() {
    return NumberText.of(v);
  }

  @Override
  public LuaString strvalue() {
    return valueOf(tojstring());
  }

  @Override
  public LuaValue tostring() {
    return strvalue();
  }

  @Override
  public LuaValue eq(LuaValue other) {
    return valueOf(other.raweq(v));
  }

  @Override
  public boolean eq_b(LuaValue other) {
    return other.raweq(v);
  }

  @Override
  public boolean raweq(LuaValue other) {
    return other.raweq(v);
  }

  @Override
  public boolean raweq(double other) {
    return v == other;
  }

  @Override
  public boolean raweq(int other) {
    return v == other;
  }

  @Override
  public LuaValue add(LuaValue other) {
    return other.add(v);
  }

  @Override
  public LuaValue add(double other) {
    return valueOf(v + other);
  }

  @Override
  public LuaValue sub(LuaValue other) {
    return other.subFrom(v);
  }

  @Override
  public LuaValue sub(double other) {
    return valueOf(v - other);
  }

  @Override
  public LuaValue sub(int other) {
    return valueOf(v - other);
  }

  @Override
  public LuaValue subFrom(double other) {
    return valueOf(other - v);
  }

  @Override
  public LuaValue mul(LuaValue other) {
    return other.mul(v);
  }

  @Override
  public LuaValue mul(double other) {
    return valueOf(v * other);
  }

  @Override
  public LuaValue mul(int other) {
    return valueOf(v * other);
  }

  @Override
  public LuaValue div(LuaValue other) {
    return other.divInto(v);
  }

  @Override
  public LuaValue div(double other) {
    return valueOf(v / other);
  }

  @Override
  public LuaValue div(int other) {
    return valueOf(v / other);
  }

  @Override
  public LuaValue divInto(double other) {
    return valueOf(other / v);
  }

  @Override
  public LuaValue mod(LuaValue other) {
    return other.modFrom(v);
  }

  @Override
  public LuaValue mod(double other) {
    return valueOf(dmod_d(v, other));
  }

  @Override
  public LuaValue mod(int other) {
    return valueOf(dmod_d(v, other));
  }

  @Override
  public LuaValue modFrom(double other) {
    return valueOf(dmod_d(other, v));
  }

  @Override
  public LuaValue pow(LuaValue other) {
    return other.powWith(v);
  }

  @Override
  public LuaValue pow(double other) {
    return valueOf(power(v, other));
  }

  @Override
  public LuaValue pow(int other) {
    return valueOf(power(v, other));
  }

  @Override
  public LuaValue powWith(double other) {
    return valueOf(power(other, v));
  }

  @Override
  public LuaValue powWith(int other) {
    return valueOf(power(other, v));
  }

  @Override
  public LuaValue lt(LuaValue other) {
    return valueOf(lt_b(other));
  }

  @Override
  public boolean lt_b(LuaValue other) {
    return other.gt_b(v);
  }

  @Override
  public LuaValue lt(double other) {
    return valueOf(v < other);
  }

  @Override
  public boolean lt_b(double other) {
    return v < other;
  }

  @Override
  public LuaValue lt(int other) {
    return valueOf(v < other);
  }

  @Override
  public boolean lt_b(int other) {
    return v < other;
  }

  @Override
  public LuaValue lteq(LuaValue other) {
    return valueOf(lteq_b(other));
  }

  @Override
  public boolean lteq_b(LuaValue other) {
    return other.gteq_b(v);
  }

  @Override
  public LuaValue lteq(double other) {
    return valueOf(v <= other);
  }

  @Override
  public boolean lteq_b(double other) {
    return v <= other;
  }

  @Override
  public LuaValue lteq(int other) {
    return valueOf(v <= other);
  }

  @Override
  public boolean lteq_b(int other) {
    return v <= other;
  }

  @Override
  public LuaValue gt(LuaValue other) {
    return valueOf(gt_b(other));
  }

  @Override
  public boolean gt_b(LuaValue other) {
    return other.lt_b(v);
  }

  @Override
  public LuaValue gt(double other) {
    return valueOf(v > other);
  }

  @Override
  public boolean gt_b(double other) {
    return v > other;
  }

  @Override
  public LuaValue gt(int other) {
    return valueOf(v > other);
  }

  @Override
  public boolean gt_b(int other) {
    return v > other;
  }

  @Override
  public LuaValue gteq(LuaValue other) {
    return valueOf(gteq_b(other));
  }

  @Override
  public boolean gteq_b(LuaValue other) {
    return other.lteq_b(v);
  }

  @Override
  public LuaValue gteq(double other) {
    return valueOf(v >= other);
  }

  @Override
  public boolean gteq_b(double other) {
    return v >= other;
  }

  @Override
  public LuaValue gteq(int other) {
    return valueOf(v >= other);
  }

  @Override
  public boolean gteq_b(int other) {
    return v >= other;
  }
}
