package dev.keepsake;

import java.io.IOException;
import org.luaj.vm2.LuaValue;

/**
 * Saves the Java objects of one class that scripts hold as userdata. An object held in several
 * places is written once, and comes back as one. Its methods run on the game's thread, unless it
 * {@link #isImmutable}.
 */
public interface UserdataCodec<T> {
  /**
   * Returns the object's state as it is now. A background save may ask this of one that the scripts
   * have dropped, and then ignores the result or the exception.
   */
  byte[] encode(T object) throws IOException;

  /**
   * Whether an object always encodes to the same bytes, as a handle or an id does. {@link #encode}
   * may then run on any thread, after the game has moved on, and adds nothing to the pause of a
   * background save.
   */
  default boolean isImmutable() {
    return false;
  }

  /**
   * Makes the object again, wrapped as the game wraps it for scripts. It must leave the running
   * game alone, since the load may still fail.
   *
   * @param version the codec's version when it was saved, never above today's
   */
  LuaValue decode(byte[] data, int version) throws IOException;
}
