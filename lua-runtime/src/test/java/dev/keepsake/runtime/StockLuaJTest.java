package dev.keepsake.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.UpValue;

/** Looks at the real LuaJ jar, which is behind our classes on the test class path. */
class StockLuaJTest {
  private static URLClassLoader stockFirst() throws IOException {
    URL entry = Collections.list(Vm.class.getClassLoader().getResources("lua.class")).get(0);
    URL stock = ((java.net.JarURLConnection) entry.openConnection()).getJarFileURL();
    URL ours = Vm.class.getProtectionDomain().getCodeSource().getLocation();
    return new URLClassLoader(new URL[] {stock, ours}, ClassLoader.getPlatformClassLoader());
  }

  @Test
  void startUpFailsWithTheExclusionIfStockLuaJComesFirst() throws Exception {
    try (URLClassLoader loader = stockFirst()) {
      java.lang.reflect.Method create = loader.loadClass(Vm.class.getName()).getMethod("create");
      assertThatThrownBy(() -> create.invoke(null))
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessage(
              """
          Stock LuaJ (org.luaj:luaj-jse) is ahead of Keepsake on the class path, and its tables cannot be saved. \
          Keepsake includes LuaJ, so remove that dependency, or exclude it from the library that brings it in.
          Maven:  <exclusions><exclusion><groupId>org.luaj</groupId><artifactId>luaj-jse</artifactId></exclusion></exclusions>
          Gradle: configurations.all { exclude(group = "org.luaj", module = "luaj-jse") }""");
    }
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        LuaTable.class,
        LuaClosure.class,
        LuaDouble.class,
        LuaError.class,
        LuaThread.class,
        LuaString.class,
        UpValue.class
      })
  void aReplacedClassKeepsItsPublicMembers(Class<?> ours) throws Exception {
    try (URLClassLoader loader = stockFirst()) {
      assertThat(members(ours)).containsAll(members(loader.loadClass(ours.getName())));
    }
  }

  /** The signatures, less modifiers and owner, and less those that expose LuaJ's table slots. */
  private static List<String> members(Class<?> type) {
    return Stream.<Member[]>of(type.getMethods(), type.getFields(), type.getConstructors())
        .flatMap(Arrays::stream)
        .map(
            member ->
                member
                    .toString()
                    .replace(Modifier.toString(member.getModifiers()), "")
                    .replace(member.getDeclaringClass().getName() + ".", ""))
        .filter(signature -> !signature.matches(".*(Slot|hashpow2|hashmod|arrayget| wrap\\().*"))
        .toList();
  }
}
