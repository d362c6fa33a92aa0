package dev.keepsake.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.jse.JseOsLib;
import org.luaj.vm2.lib.jse.JsePlatform;

/** Runs the runtime with its classes renamed, as an obfuscator leaves them. */
class RenamedClassesTest {
  /** Its results depend on telling LuaJ's classes from a game's. */
  public static final class Probe implements Supplier<String> {
    @Override
    public String get() {
      Globals globals = JsePlatform.standardGlobals();
      globals.load(
          new JseOsLib() {
            @Override
            protected double time(LuaTable date) {
              return 42;
            }
          });
      Vm vm = Vm.adopt(globals);
      String script =
          """
          local _, problem = pcall(function() local t = {} return t + 1 end)
          return math.log(8, 2), ("%.1f"):format(0.25), os.time(), io.stdout:flush(), problem""";
      LuaValue file = globals.get("io").get("stdout");
      return vm.load(script.getBytes(UTF_8), "game.lua").invoke()
          + " "
          + Vm.isLibraryObject(file.touserdata())
          + " "
          + Vm.isLibraryObject(this);
    }
  }

  /** The new names are as long as the old, so a class file needs no other change. */
  private static final class RenamingLoader extends ClassLoader {
    RenamingLoader() {
      super(getPlatformClassLoader());
    }

    static String rename(String text) {
      return text.replace("org/luaj/", "aaa/bbbb/").replace("dev/keepsake/", "aaa/cccccccc/");
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      String original =
          name.replace("aaa.bbbb.", "org.luaj.").replace("aaa.cccccccc.", "dev.keepsake.");
      try (InputStream in =
          Vm.class.getResourceAsStream("/" + original.replace('.', '/') + ".class")) {
        if (in == null) {
          throw new ClassNotFoundException(name);
        }
        String text = rename(new String(in.readAllBytes(), ISO_8859_1));
        // LuaJ's old compiler made a call to class$("name") of each class literal.
        byte[] bytes =
            (text.contains("class$") ? text.replace("org.luaj.", "aaa.bbbb.") : text)
                .getBytes(ISO_8859_1);
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  @Test
  void scriptsGiveTheSameResults() throws ReflectiveOperationException {
    String name = RenamingLoader.rename(Probe.class.getName().replace('.', '/')).replace('/', '.');
    Supplier<?> probe =
        (Supplier<?>) new RenamingLoader().loadClass(name).getConstructor().newInstance();
    assertThat(probe.get())
        .isEqualTo(
            "(3,0.2,42,true,game.lua:1: attempt to perform arithmetic on local 't' (a table value))"
                + " true false");
  }
}
