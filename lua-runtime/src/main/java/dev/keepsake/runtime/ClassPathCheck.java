package dev.keepsake.runtime;

import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Finds out whether stock LuaJ hides our classes. It may use only what stock LuaJ has too. */
final class ClassPathCheck {
  private ClassPathCheck() {}

  static void run() {
    LuaTable table = new LuaTable();
    table.set("code", 1);
    table.set("code", "007");
    if (table.get("code").type() != LuaValue.TSTRING
        || !LuaValue.valueOf(1e100).tojstring().equals("1e+100")) {
      throw new IllegalStateException(
          """
          Stock LuaJ (org.luaj:luaj-jse) is ahead of Keepsake on the class path, and its tables \
          cannot be saved. Keepsake includes LuaJ, so remove that dependency, or exclude it from \
          the library that brings it in.
          Maven:  <exclusions><exclusion><groupId>org.luaj</groupId>\
          <artifactId>luaj-jse</artifactId></exclusion></exclusions>
          Gradle: configurations.all { exclude(group = "org.luaj", module = "luaj-jse") }""");
    }
  }
}
