package dev.keepsake.internal.codec;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.internal.code.CodeMark;
import org.luaj.vm2.LuaValue;

/** Saves the marks of closures and coroutines. */
final class CodeCodec implements ValueCodec {
  @Override
  public String name() {
    return OwnCodecs.CODE;
  }

  @Override
  public boolean handles(LuaValue value) {
    return value instanceof CodeMark;
  }

  @Override
  public byte[] encode(LuaValue value) {
    return ((CodeMark) value).code().toByteArray();
  }

  @Override
  public LuaValue decode(byte[] data) {
    try {
      return new CodeMark(Code.parseFrom(data));
    } catch (InvalidProtocolBufferException e) {
      throw SaveException.damaged("the name of a function in it cannot be read");
    }
  }
}
