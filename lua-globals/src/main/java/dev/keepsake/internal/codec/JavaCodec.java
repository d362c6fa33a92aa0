package dev.keepsake.internal.codec;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.JavaType;
import dev.keepsake.internal.objects.JavaMark;
import java.io.IOException;
import org.luaj.vm2.LuaValue;

/** Saves the marks of Java objects. */
final class JavaCodec implements ValueCodec {
  @Override
  public String name() {
    return OwnCodecs.JAVA;
  }

  @Override
  public boolean handles(LuaValue value) {
    return value instanceof JavaMark;
  }

  @Override
  public byte[] encode(LuaValue value) {
    return ((JavaMark) value).saved().toByteArray();
  }

  @Override
  public LuaValue decode(byte[] data) throws IOException {
    return JavaMark.of(JavaType.parseFrom(data));
  }
}
