package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.UserdataCodec;
import org.luaj.vm2.LuaValue;

/** An engine object that scripts hold as userdata. */
record Ship(String name) {
  static final class Codec implements UserdataCodec<Ship> {
    @Override
    public byte[] encode(Ship ship) {
      return ship.name().getBytes(UTF_8);
    }

    @Override
    public LuaValue decode(byte[] data, int version) {
      return LuaValue.userdataOf(new Ship(new String(data, UTF_8)));
    }
  }
}
