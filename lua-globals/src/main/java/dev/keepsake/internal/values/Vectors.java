package dev.keepsake.internal.values;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.codec.ValueCodec;
import dev.keepsake.spi.Lua;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.WeakHashMap;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Makes and saves an instance's vectors. Equal vectors are one object, so they compare by value as
 * table keys too.
 */
public final class Vectors implements ValueCodec {
  private static final int BYTES = 4 * Double.BYTES;

  private final Map<LuaVector.Parts, WeakReference<LuaVector>> inUse = new WeakHashMap<>();

  Vectors() {}

  public LuaVector of(double x, double y, double z, double w) {
    LuaVector.Parts parts = new LuaVector.Parts(x, y, z, w);
    WeakReference<LuaVector> known = inUse.get(parts);
    LuaVector vector = known == null ? null : known.get();
    if (vector == null) {
      vector = new LuaVector(parts);
      // An entry lasts as long as its first key, so that must be the one which the vector holds.
      inUse.remove(parts);
      inUse.put(parts, new WeakReference<>(vector));
    }
    return vector;
  }

  /** {@code vector.create}. */
  LuaValue create(Varargs arguments) {
    return of(
        Lua.number(arguments.arg(1), "vector.create's x"),
        Lua.number(arguments.arg(2), "vector.create's y"),
        arguments.isnil(3) ? 0 : Lua.number(arguments.arg(3), "vector.create's z"),
        arguments.isnil(4) ? 0 : Lua.number(arguments.arg(4), "vector.create's w"));
  }

  @Override
  public String name() {
    return "keepsake.vector";
  }

  @Override
  public boolean handles(LuaValue value) {
    return value instanceof LuaVector;
  }

  @Override
  public byte[] encode(LuaValue value) {
    LuaVector.Parts parts = ((LuaVector) value).parts();
    ByteBuffer out = ByteBuffer.allocate(BYTES).putDouble(parts.x()).putDouble(parts.y());
    return out.putDouble(parts.z()).putDouble(parts.w()).array();
  }

  @Override
  public LuaValue decode(byte[] data) {
    if (data.length != BYTES) {
      throw new KeepsakeException("a vector is damaged");
    }
    ByteBuffer in = ByteBuffer.wrap(data);
    return of(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
  }
}
