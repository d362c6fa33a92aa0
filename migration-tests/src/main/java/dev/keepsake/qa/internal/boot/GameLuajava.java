package dev.keepsake.qa.internal.boot;

import org.luaj.vm2.lib.jse.LuajavaLib;

/**
 * A {@code luajava} that looks for classes where it was loaded itself. LuaJ makes proxies in the
 * loader of this class, so each {@link GameLoader} defines a copy of it.
 */
public final class GameLuajava extends LuajavaLib {
  @Override
  protected Class<?> classForName(String name) throws ClassNotFoundException {
    return Class.forName(name, true, GameLuajava.class.getClassLoader());
  }
}
