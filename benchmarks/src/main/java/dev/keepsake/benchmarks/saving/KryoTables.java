package dev.keepsake.benchmarks.saving;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.IntArray;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import com.github.luben.zstd.Zstd;
import dev.keepsake.format.spi.BodyWriter;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * What a careful team would write for Kryo: one pass over each table, no keys for a sequence,
 * references for tables and strings, classes by name, buffers and maps that keep their size between
 * saves, and tables that are loaded at their final size.
 */
final class KryoTables {
  private static final int FALSE = 0;
  private static final int TRUE = 1;
  private static final int INTEGER = 2;
  private static final int DOUBLE = 3;
  private static final int STRING = 4;
  private static final int TABLE = 5;
  private static final int NONE = 6;

  /** Added to a value's tag when its key is the next of the sequence. */
  private static final int ITEM = 8;

  private final Kryo kryo = new Kryo(new MapReferenceResolver(1 << 22));
  private final Output output = new Output(1 << 20, -1);
  private final LuaTable globals;
  private final Map<LuaValue, LuaValue> classNames = new IdentityHashMap<>();

  /** Each table's counts of items and fields. They are known last, so they follow the tables. */
  private final IntArray sizes = new IntArray();

  private Input sizesIn = new Input();

  KryoTables(LuaTable globals) {
    this.globals = globals;
    for (LuaValue name : globals.keys()) {
      classNames.put(globals.rawget(name), name);
    }
    kryo.register(LuaString.class, new Strings());
    kryo.register(LuaTable.class, new Tables());
  }

  /** Serializes into the reused buffer, and returns its length. */
  int serialize(LuaTable state) {
    output.reset();
    sizes.clear();
    kryo.writeObject(output, state);
    int sizesStart = output.position();
    output.writeInts(sizes.items, 0, sizes.size, true);
    output.writeInt(sizesStart);
    return output.position();
  }

  byte[] save(LuaTable state) {
    serialize(state);
    return compress(output);
  }

  static byte[] decompress(byte[] save) {
    return Zstd.decompress(save, (int) Zstd.getFrameContentSize(save));
  }

  static byte[] compress(Output output) {
    int length = output.position();
    byte[] frame = new byte[(int) Zstd.compressBound(length)];
    long size =
        Zstd.compressByteArray(
            frame, 0, frame.length, output.getBuffer(), 0, length, BodyWriter.COMPRESSION_LEVEL);
    return Arrays.copyOf(frame, (int) size);
  }

  LuaTable load(byte[] save) {
    byte[] bytes = decompress(save);
    sizesIn = new Input(bytes);
    sizesIn.setPosition(new Input(bytes, bytes.length - 4, 4).readInt());
    return kryo.readObject(new Input(bytes), LuaTable.class);
  }

  private void writeValue(Output out, LuaValue value, int flag) {
    switch (value.type()) {
      case LuaValue.TBOOLEAN -> out.writeByte(flag + (value.toboolean() ? TRUE : FALSE));
      case LuaValue.TNUMBER -> {
        out.writeByte(flag + (value.isinttype() ? INTEGER : DOUBLE));
        if (value.isinttype()) {
          out.writeVarInt(value.toint(), false);
        } else {
          out.writeDouble(value.todouble());
        }
      }
      case LuaValue.TNIL -> out.writeByte(NONE);
      default -> {
        out.writeByte(flag + (value.istable() ? TABLE : STRING));
        kryo.writeObject(out, value);
      }
    }
  }

  private LuaValue readValue(Input in, int tag) {
    return switch (tag) {
      case FALSE -> LuaValue.FALSE;
      case TRUE -> LuaValue.TRUE;
      case INTEGER -> LuaValue.valueOf(in.readVarInt(false));
      case DOUBLE -> LuaValue.valueOf(in.readDouble());
      case STRING -> kryo.readObject(in, LuaString.class);
      case TABLE -> kryo.readObject(in, LuaTable.class);
      default -> LuaValue.NIL;
    };
  }

  private static final class Strings extends Serializer<LuaString> {
    @Override
    public void write(Kryo kryo, Output out, LuaString string) {
      out.writeVarInt(string.m_length, true);
      out.writeBytes(string.m_bytes, string.m_offset, string.m_length);
    }

    @Override
    public LuaString read(Kryo kryo, Input in, Class<? extends LuaString> type) {
      return LuaString.valueUsing(in.readBytes(in.readVarInt(true)));
    }
  }

  private final class Tables extends Serializer<LuaTable> {
    @Override
    public void write(Kryo kryo, Output out, LuaTable table) {
      int slot = sizes.size;
      sizes.add(0);
      sizes.add(0);
      LuaValue metatable = table.getmetatable();
      writeValue(
          out, metatable == null ? LuaValue.NIL : classNames.getOrDefault(metatable, metatable), 0);
      int items = 0;
      int fields = 0;
      for (Varargs at = table.next(LuaValue.NIL); !at.isnil(1); at = table.next(at.arg1())) {
        if (at.arg1().raweq(items + 1)) {
          items++;
          writeValue(out, at.arg(2), ITEM);
        } else {
          fields++;
          writeValue(out, at.arg1(), 0);
          writeValue(out, at.arg(2), 0);
        }
      }
      sizes.set(slot, items);
      sizes.set(slot + 1, fields);
    }

    @Override
    public LuaTable read(Kryo kryo, Input in, Class<? extends LuaTable> type) {
      int items = sizesIn.readVarInt(true);
      int fields = sizesIn.readVarInt(true);
      LuaTable table = new LuaTable(items, fields);
      kryo.reference(table);
      LuaValue metatable = readValue(in, in.readByte());
      for (int left = items + fields, next = 1; left > 0; left--) {
        int tag = in.readByte();
        if (tag >= ITEM) {
          table.rawset(next++, readValue(in, tag - ITEM));
        } else {
          table.rawset(readValue(in, tag), readValue(in, in.readByte()));
        }
      }
      if (!metatable.isnil()) {
        table.setmetatable(metatable.istable() ? metatable : globals.rawget(metatable));
      }
      return table;
    }
  }
}
