package dev.keepsake.internal.threads;

import dev.keepsake.format.SaveException;
import dev.keepsake.internal.definitions.Carried;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.spi.Lua;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/** Game time, the threads and the repeats' due times, as one more variable of a save. */
public record SavedThreads(Scheduler scheduler) {
  private static final LuaValue TIME = LuaValue.valueOf("time");
  private static final LuaValue ORDER = LuaValue.valueOf("order");
  private static final LuaValue THREADS = LuaValue.valueOf("threads");
  private static final LuaValue REPEATS = LuaValue.valueOf("repeats");
  private static final LuaValue UNFIT = LuaValue.valueOf("unfit");

  /** The variable's value now, which is nil in a game that has had no time and no thread. */
  public LuaValue value() {
    return valueOf(scheduler.game);
  }

  /** As {@link #value}, for the threads of a kept map. */
  public LuaValue valueOfKept(LuaValue map) {
    return valueOf(Objects.requireNonNull(scheduler.game.kept.get(map)));
  }

  private static LuaValue valueOf(Schedule game) {
    if (game.time() == 0
        && game.nextOrder() == 0
        && game.standIns.isEmpty()
        && game.threads.rawlen() == 0) {
      return LuaValue.NIL;
    }
    LuaTable repeats = new LuaTable();
    game.repeats.forEach(
        (name, task) -> {
          LuaTable due = Tables.unshared(new LuaTable());
          Objects.requireNonNull(task.wait).writeTo(due, false);
          repeats.rawset(LuaValue.valueOf(name), Objects.requireNonNullElse(task.paused, due));
        });
    LuaTable table = new LuaTable();
    table.rawset(TIME, LuaValue.valueOf(game.time()));
    table.rawset(ORDER, LuaValue.valueOf((double) game.nextOrder()));
    table.rawset(THREADS, game.threads);
    table.rawset(REPEATS, repeats);
    table.rawset(
        UNFIT,
        game.standIns.isEmpty()
            ? LuaValue.NIL
            : LuaValue.listOf(game.standIns.toArray(LuaValue[]::new)));
    return table;
  }

  /**
   * Gives the scheduler a save's time and threads. Those that it had are left as they are.
   *
   * @param kept the same for each kept map, by name
   * @param fill gives the save's coroutines their calls, and tells of each with its saved table
   */
  public void restore(
      LuaValue saved,
      Map<LuaValue, LuaValue> kept,
      Consumer<BiConsumer<LuaThread, LuaTable>> fill) {
    Schedule game = clockOf(saved);
    Map<LuaValue, Double> left = new IdentityHashMap<>();
    fill.accept(
        (thread, table) -> {
          Missing standIn = Missing.of(thread);
          if (Wait.isIn(table)
              && thread.state.status != LuaThread.STATUS_DEAD
              && Missing.faultIn(thread) == null) {
            Wait wait = Wait.read(table, game, thread, "");
            wait.task.standIn = standIn;
            Coroutines.schedule(
                thread, standIn == null ? wait : wait.forEver(), Coroutines.given(thread));
            if (wait.due == Wait.NEVER && !Double.isNaN(Wait.leftIn(table))) {
              left.put(thread, Wait.leftIn(table));
            }
          }
        });
    beginAll(saved, game, game, left);
    kept.forEach(
        (map, threads) -> {
          Schedule schedule = clockOf(threads);
          beginAll(threads, schedule, game, left);
          game.kept.put(map, schedule);
        });
    scheduler.game = game;
  }

  private static Schedule clockOf(LuaValue saved) {
    if (saved.isnil()) {
      return new Schedule(0, 0);
    }
    double time =
        saved.istable() && saved.rawget(TIME) instanceof LuaNumber number ? number.todouble() : -1;
    if (!(time >= 0
        && Double.isFinite(time)
        && saved.rawget(THREADS).istable()
        && saved.rawget(REPEATS).istable())) {
      throw SaveException.damaged("its threads have no time");
    }
    return new Schedule(time, saved.rawget(ORDER).tolong());
  }

  /** {@code left} has the time that is left to the threads which were carried until now. */
  private void beginAll(
      LuaValue saved, Schedule schedule, Schedule game, Map<LuaValue, Double> left) {
    if (saved.isnil()) {
      return;
    }
    Tables.forEach(
        saved.rawget(THREADS).checktable(),
        (place, value) -> {
          Object note = value instanceof LuaThread thread ? Coroutines.scheduleOf(thread) : null;
          if (note == null || (note instanceof Wait wait && wait.task.place >= 0)) {
            throw SaveException.damaged("one of its threads is none, or is listed twice");
          } else if (note instanceof Wait wait && wait.task.standIn != null) {
            Wait.pause(
                Objects.requireNonNull(Objects.requireNonNull(Carried.of(wait.task.standIn)).table),
                schedule.now());
            begin(wait, schedule, LuaValue.NONE);
          } else if (note instanceof Wait wait) {
            Double time = left.isEmpty() ? null : left.get(value);
            begin(
                time == null ? wait : wait.dueAt(schedule.now() + time),
                schedule,
                Coroutines.given(value.checkthread()));
          } else {
            game.standIns.add(value);
          }
        });
    Tables.forEach(
        saved.rawget(REPEATS).checktable(),
        (name, due) -> beginRepeat(name.tojstring(), due, schedule));
  }

  private void beginRepeat(String name, LuaValue saved, Schedule schedule) {
    Wait wait = Wait.read(saved, schedule, null, name);
    double left = Wait.leftIn(saved.checktable());
    if (scheduler.isDormant.test(name)) {
      LuaTable paused = Lua.copyOf(saved.checktable());
      Wait.pause(paused, schedule.now());
      wait.task.paused = paused;
      begin(wait.forEver(), schedule, LuaValue.NONE);
    } else {
      begin(Double.isNaN(left) ? wait : wait.dueAt(schedule.now() + left), schedule, LuaValue.NONE);
    }
  }

  private static void begin(Wait wait, Schedule schedule, Varargs given) {
    wait.task.schedule = schedule;
    schedule.add(wait.task);
    schedule.begin(wait.due < schedule.now() ? wait.dueAt(schedule.now()) : wait, given);
  }

  /** Returns what brings back the present time and threads, after another {@link #restore}. */
  public Runnable checkpoint() {
    Schedule then = scheduler.game;
    return () -> scheduler.game = then;
  }

  /** Returns what ends the present threads, once others have taken their place. */
  public Runnable ending() {
    Schedule then = scheduler.game;
    return then::endAll;
  }
}
