package dev.keepsake.qa.internal.boot;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.PackageLib;
import org.luaj.vm2.lib.jse.LuajavaLib;

/**
 * The classes of one version of a game. Its own libraries come before those that Keepsake uses,
 * except for the ones whose types pass between the two. So the Keepsake in a fat jar is not used.
 */
final class GameLoader extends URLClassLoader {
  private static final String NAME = "game";
  private static final ClassLoader TOOLS = GameLoader.class.getClassLoader();
  private static final List<String> SHARED =
      List.of("dev.keepsake.", "org.luaj.", "com.fasterxml.jackson.");

  /** It links to the game's own libGDX, so the game's copy of it comes first. */
  private static final String GDX_MODULE = "dev.keepsake.gdx.";

  GameLoader(List<Path> entries) {
    super(
        NAME,
        entries.stream().map(ClassPaths::locate).toArray(URL[]::new),
        ClassLoader.getPlatformClassLoader());
  }

  /** The innermost call of a game's own code that led to a failure, if any did. */
  static Optional<StackTraceElement> placeOf(Throwable failure) {
    return Stream.of(failure.getStackTrace())
        .filter(call -> NAME.equals(call.getClassLoaderName()) && call.getFileName() != null)
        .findFirst();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.equals(GameLuajava.class.getName())) {
      return defineAgain(GameLuajava.class);
    }
    boolean shared = !name.startsWith(GDX_MODULE) && SHARED.stream().anyMatch(name::startsWith);
    try {
      return shared ? TOOLS.loadClass(name) : super.findClass(name);
    } catch (ClassNotFoundException first) {
      return shared ? super.findClass(name) : TOOLS.loadClass(name);
    }
  }

  private Class<?> defineAgain(Class<?> type) throws ClassNotFoundException {
    try (InputStream file = type.getResourceAsStream(type.getSimpleName() + ".class")) {
      byte[] code = Objects.requireNonNull(file).readAllBytes();
      return defineClass(type.getName(), code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(type.getName(), e);
    }
  }

  /** Lets {@code luajava} and {@code require} find these classes, as they do in the real game. */
  void showTo(Globals globals) {
    if (globals.rawget("luajava") instanceof LuaTable luajava) {
      LuaTable scratch = new LuaTable();
      scratch.set("package", new LuaTable());
      scratch.get("package").set("loaded", new LuaTable());
      LuaValue ours = instantiate(GameLuajava.class.getName()).call(LuaValue.NIL, scratch);
      Stream.of(luajava.keys())
          .filter(name -> luajava.rawget(name).getClass() == LuajavaLib.class)
          .forEach(name -> luajava.rawset(name, ours.rawget(name)));
    }
    PackageLib modules = globals.package_;
    if (modules != null && globals.get("package").get("searchers") instanceof LuaTable searchers) {
      LuaValue stock = modules.java_searcher;
      modules.java_searcher =
          modules.new java_searcher() {
            @Override
            public Varargs invoke(Varargs arguments) {
              String name = PackageLib.toClassname(arguments.checkjstring(1));
              return findResource(name.replace('.', '/') + ".class") == null
                  ? stock.invoke(arguments)
                  : varargsOf(instantiate(name), globals);
            }
          };
      Stream.of(searchers.keys())
          .filter(place -> searchers.rawget(place) == stock)
          .forEach(place -> searchers.rawset(place, modules.java_searcher));
    }
  }

  private LuaValue instantiate(String name) {
    try {
      return loadClass(name).asSubclass(LuaValue.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new LuaError(
          "cannot make the library " + name + ": " + Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
