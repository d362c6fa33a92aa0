package dev.keepsake.internal.codec;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Saves a kind of value as bytes of its own. A table of that kind must be tagged. */
public interface ValueCodec {
  /** What a save records as the version of each of these codecs. */
  int VERSION = 1;

  /** Saves hold this name. Those of Keepsake's own codecs start with {@code keepsake.}. */
  String name();

  /** The mod whose values it saves, or empty. Several mods' codecs may have one name. */
  default String mod() {
    return "";
  }

  boolean handles(LuaValue value);

  byte[] encode(LuaValue value) throws IOException;

  /**
   * Whether {@link #encode} cannot fail and can run later, on any thread, while the game goes on.
   */
  default boolean canWait() {
    return true;
  }

  /**
   * Returns a codec that any thread can use later for values as they are now, or null. A codec for
   * which {@link #canWait} is false must override this.
   */
  default @Nullable ValueCodec forAnyThread() {
    return this;
  }

  /** An exception fails the load only if the loaded state needs the value. */
  LuaValue decode(byte[] data) throws IOException;
}
