package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.UserdataCodec;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Writer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;
import org.luaj.vm2.Tables;

/**
 * A class with one of the game's codecs. Only a definition, or a copy's model, is written to a
 * table.
 */
public final class BytesForm<T> extends Form {
  private static final LuaValue DATA = LuaValue.valueOf("data");
  private static final TableLayout LAYOUT = layoutOf(new LuaValue[] {DATA});

  final Class<T> type;
  private final String codecName;
  private final int version;
  private final UserdataCodec<T> codec;

  BytesForm(String name, int version, Class<T> type, UserdataCodec<T> codec) {
    super("java.codec " + name);
    this.codecName = name;
    this.version = version;
    this.type = type;
    this.codec = codec;
  }

  public String codecName() {
    return codecName;
  }

  public int version() {
    return version;
  }

  boolean isImmutable() {
    return codec.isImmutable();
  }

  byte[] encode(Object object) {
    try {
      return codec.encode(type.cast(object)).clone();
    } catch (IOException | RuntimeException e) {
      throw failed(e);
    }
  }

  /** Returns the object as the game wraps it, or a stand-in that says why there is none. */
  public LuaValue decodeOrMissing(byte[] data, int savedVersion) {
    try {
      return decode(data, savedVersion);
    } catch (Misfit misfit) {
      return new Missing(codecName, misfit.problem.what(), misfit.problem::remedy);
    }
  }

  private LuaValue decode(byte[] data, int savedVersion) {
    if (Integer.compareUnsigned(savedVersion, version) > 0) {
      throw new Misfit(
          subject()
              + " has version "
              + version
              + ", but the save has version "
              + Integer.toUnsignedString(savedVersion),
          "Update the game to load this save.");
    }
    LuaValue value;
    try {
      value = codec.decode(data, savedVersion);
    } catch (IOException | RuntimeException e) {
      throw failed(e);
    }
    if (value == null || !Tables.isReference(value)) {
      throw noUserdata();
    }
    return value;
  }

  private Misfit noUserdata() {
    return new Misfit(subject() + " returned no userdata", "Wrap the object that it decodes.");
  }

  private Misfit failed(Exception e) {
    return new Misfit(subject() + " failed: " + Failures.describe(e), "Mend the codec.");
  }

  private String subject() {
    return "the codec \"" + codecName + "\"";
  }

  @Override
  void write(Object object, LuaTable table, Writer writer) {
    byte[] data = encode(object);
    LuaValue[] values = {
      LuaString.valueOf(
          ByteBuffer.allocate(Integer.BYTES + data.length).putInt(version).put(data).array())
    };
    fillTable(table, JavaMark.object(name, "", ""), NONE, LAYOUT, values);
  }

  /** Returns the codec's wrapper. */
  @Override
  Object create(TableImage saved, JavaType expected, Reader reader) {
    if (!(saved.get(DATA) instanceof LuaString text && text.length() >= Integer.BYTES)) {
      throw Misfit.damaged("an object of " + subject() + " has no bytes");
    }
    byte[] all = Lua.bytes(text);
    if (decode(Arrays.copyOfRange(all, Integer.BYTES, all.length), ByteBuffer.wrap(all).getInt())
        instanceof LuaUserdata wrapper) {
      return wrapper;
    }
    throw noUserdata();
  }

  @Override
  boolean isFillable() {
    return false;
  }
}
