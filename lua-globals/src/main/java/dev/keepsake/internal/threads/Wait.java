package dev.keepsake.internal.threads;

import dev.keepsake.format.SaveException;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.persistence.Lifetime;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/** What a thread waits for. It never changes, so a background save can read it. */
public final class Wait implements Comparable<Wait>, Missing.Holder {
  /** What the call that saved a thread returns in the loaded game. */
  public static final Varargs LOADED =
      LuaValue.varargsOf(LuaValue.FALSE, LuaValue.valueOf("loaded"));

  public static final LuaValue MESSAGE = LuaValue.valueOf("message");
  static final double NEVER = Double.POSITIVE_INFINITY;
  private static final LuaValue LIFETIME = LuaValue.valueOf("lifetime");
  private static final LuaValue MAP = LuaValue.valueOf("map");
  private static final LuaValue GAME = LuaValue.valueOf("game");
  private static final LuaValue ID = LuaValue.valueOf("id");
  private static final LuaValue DUE = LuaValue.valueOf("due");
  private static final LuaValue LEFT = LuaValue.valueOf("left");
  private static final LuaValue ORDER = LuaValue.valueOf("order");
  private static final LuaValue WAKEUP = LuaValue.valueOf("wakeup");

  final Task task;
  final double due;

  /** Among waits with the same due time, the lowest goes first. */
  final long order;

  final @Nullable String message;
  final boolean forWakeup;

  Wait(Task task, double due, long order, @Nullable String message, boolean forWakeup) {
    this.task = task;
    this.due = due;
    this.order = order;
    this.message = message;
    this.forWakeup = forWakeup;
  }

  Wait dueAt(double time) {
    return new Wait(task, time, order, message, forWakeup);
  }

  @Override
  public @Nullable Missing standIn() {
    return task.standIn;
  }

  /** Makes a saved table say how much time is left, in place of when it is due. */
  static void pause(LuaTable table, double now) {
    if (table.rawget(DUE) instanceof LuaNumber due) {
      table.rawset(DUE, LuaValue.NIL);
      table.rawset(LEFT, LuaValue.valueOf(due.todouble() - now));
    }
  }

  /** The time that a saved table has left, if it was {@linkplain #pause paused}. Else NaN. */
  static double leftIn(LuaTable table) {
    return table.rawget(LEFT) instanceof LuaNumber left ? left.todouble() : Double.NaN;
  }

  /** This wait with no due time, message or wakeup, so that nothing ends it. */
  Wait forEver() {
    return new Wait(task, NEVER, order, null, false);
  }

  /** Whether a coroutine's schedule shows it to be a thread of real time, which no save holds. */
  public static boolean isInRealTime(@Nullable Object schedule) {
    return schedule instanceof Wait wait && wait.task.lifetime == null;
  }

  /** A thread that is {@code running} goes on before all others. */
  public void writeTo(LuaTable table, boolean running) {
    Tables.append(table, LIFETIME, task.lifetime == Lifetime.MAP ? MAP : GAME);
    Tables.append(table, ID, LuaValue.valueOf((double) task.id));
    Tables.append(table, ORDER, LuaValue.valueOf(running ? -1 : (double) order));
    if (due != NEVER) {
      Tables.append(table, DUE, LuaValue.valueOf(due));
    }
    if (!running && (message != null || forWakeup)) {
      Tables.append(
          table,
          message == null ? WAKEUP : MESSAGE,
          message == null ? LuaValue.TRUE : LuaValue.valueOf(message));
    }
  }

  /** Whether a saved coroutine is a thread. */
  static boolean isIn(LuaTable table) {
    return !table.rawget(LIFETIME).isnil();
  }

  static Wait read(LuaValue table, Schedule schedule, @Nullable LuaThread thread, String repeat) {
    LuaValue due = table.istable() ? table.rawget(DUE) : LuaValue.FALSE;
    if (!(due.isnil() || (due instanceof LuaNumber && !Double.isNaN(due.todouble())))) {
      throw SaveException.damaged("a thread is due at no time");
    }
    Task task =
        new Task(
            schedule,
            table.rawget(LIFETIME).raweq(MAP) ? Lifetime.MAP : Lifetime.GAME,
            thread,
            repeat,
            table.rawget(ID).tolong());
    String message =
        table.rawget(MESSAGE) instanceof LuaString name && thread != null ? name.tojstring() : null;
    return new Wait(
        task,
        due.isnil() ? NEVER : due.todouble(),
        table.rawget(ORDER).tolong(),
        message,
        table.rawget(WAKEUP).toboolean());
  }

  @Override
  public int compareTo(Wait other) {
    return due != other.due ? Double.compare(due, other.due) : Long.compare(order, other.order);
  }
}
