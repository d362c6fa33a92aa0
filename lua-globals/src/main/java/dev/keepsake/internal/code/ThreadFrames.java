package dev.keepsake.internal.code;

import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.runtime.Vm;
import dev.keepsake.runtime.spi.Outline;
import java.util.List;
import java.util.stream.IntStream;
import org.luaj.vm2.CoroutineImage;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.StackLevel;

/** A thread's calls, the innermost first, as fixups and tools see them. */
public final class ThreadFrames {
  private ThreadFrames() {}

  public static LuaTable of(LuaThread thread) {
    Missing standIn = Missing.of(thread);
    if (standIn != null) {
      return standIn.frames;
    }
    LuaTable frames = new LuaTable();
    CoroutineImage image = Moment.NOW.look(thread);
    if (image.body() instanceof LuaClosure body) {
      LuaTable arguments = new LuaTable();
      IntStream.range(0, body.p.numparams)
          .forEach(i -> arguments.rawset(body.p.locvars[i].varname, image.given().arg(i + 1)));
      frames.insert(0, entry(nameOf(body), Vm.madeAt(body), arguments));
    }
    for (StackLevel level :
        image.status() == LuaThread.STATUS_DEAD
            ? List.<StackLevel>of()
            : thread.calls().levels(Long.MAX_VALUE)) {
      if (level.function() instanceof LuaClosure function) {
        LuaTable locals = new LuaTable();
        int number = 1;
        for (LuaString name = level.localName(number);
            name != null;
            name = level.localName(++number)) {
          locals.rawset(name, name.luaByte(0) == '(' ? LuaValue.NIL : level.local(number));
        }
        frames.insert(0, entry(nameOf(function), level.place(), locals));
      }
    }
    return frames;
  }

  private static String nameOf(LuaClosure function) {
    Outline outline = Descriptions.outlineOf(function.p);
    return outline == null ? "?" : String.join(" > ", outline.steps());
  }

  static LuaTable entry(String name, String place, LuaTable locals) {
    LuaTable entry = new LuaTable();
    entry.rawset("name", LuaValue.valueOf(name));
    entry.rawset("place", LuaValue.valueOf(place));
    entry.rawset("locals", locals);
    return entry;
  }
}
