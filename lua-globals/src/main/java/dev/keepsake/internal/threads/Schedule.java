package dev.keepsake.internal.threads;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A clock, and the threads and repeats that follow it. */
final class Schedule {
  /** In milliseconds. The lengths of frames do not add up exactly, which must not cost a frame. */
  private static final double TOLERANCE = 1e-6;

  private static final double PARTS = 1e6;

  /** A table, so that a background save can have it as it was without a copy. */
  final LuaTable threads = new LuaTable();

  /** Until a load has ended, the stand-ins for its threads that do not fit. */
  final Set<LuaValue> standIns = new LinkedHashSet<>();

  final Map<String, Task> repeats = new LinkedHashMap<>();

  /** By name, the schedules of the kept maps, whose clocks stand still. */
  final Map<LuaValue, Schedule> kept = new HashMap<>();

  /** By place in {@link #threads}, from 0. */
  private final List<Task> tasks = new ArrayList<>();

  /** A wait that is no longer its task's stays here until it is due, or such waits are many. */
  private final Queue<Wait> queue = new PriorityQueue<>();

  private final Map<String, Set<Task>> listeners = new HashMap<>();

  /** Where time will stand once all that is due has run. */
  private double goal;

  private double now;
  private boolean advancing;
  private long nextOrder;

  Schedule(double time, long nextOrder) {
    this.goal = time;
    this.now = rounded(time);
    this.nextOrder = nextOrder;
  }

  private static double rounded(double time) {
    return Math.rint(time * PARTS) / PARTS;
  }

  double now() {
    return now;
  }

  /** The time as a save records it. */
  double time() {
    return advancing ? now : goal;
  }

  long nextOrder() {
    return nextOrder;
  }

  List<Task> tasks() {
    return tasks.stream().sorted(Comparator.comparingLong(task -> task.id)).toList();
  }

  void add(Task task) {
    if (task.thread == null) {
      repeats.put(task.repeat, task);
    } else {
      task.place = tasks.size();
      tasks.add(task);
      threads.rawset(tasks.size(), task.thread);
    }
  }

  void remove(Task task) {
    stopWaiting(task);
    if (task.thread == null) {
      repeats.remove(task.repeat);
    } else if (task.place >= 0) {
      Task last = tasks.remove(tasks.size() - 1);
      threads.rawset(tasks.size() + 1, LuaValue.NIL);
      if (last != task) {
        last.place = task.place;
        tasks.set(last.place, last);
        threads.rawset(last.place + 1, Objects.requireNonNull(last.thread));
      }
      task.place = -1;
    }
  }

  /** Ends the threads of a schedule that will not be used again. */
  void endAll() {
    kept.values().forEach(Schedule::endAll);
    for (Task task : tasks) {
      task.place = -1;
      task.wait = null;
      Coroutines.end(Objects.requireNonNull(task.thread));
    }
  }

  /** Makes a task wait, from now, for a time and perhaps for a message or a wakeup. */
  void await(Task task, double delay, @Nullable String message, boolean forWakeup, Varargs given) {
    begin(new Wait(task, now + delay, nextOrder++, message, forWakeup), given);
  }

  void begin(Wait wait, Varargs given) {
    Task task = wait.task;
    stopWaiting(task);
    task.wait = wait;
    if (task.thread != null) {
      Coroutines.schedule(task.thread, wait, given);
    }
    if (wait.message != null) {
      listeners.computeIfAbsent(wait.message, unused -> new LinkedHashSet<>()).add(task);
    }
    if (queue.size() > 2 * (tasks.size() + repeats.size())) {
      queue.removeIf(each -> each.task.wait != each);
    }
    if (wait.due != Wait.NEVER) {
      queue.add(wait);
    }
  }

  private void stopWaiting(Task task) {
    Wait wait = task.wait;
    task.wait = null;
    if (wait != null && wait.message != null) {
      listeners.computeIfPresent(
          wait.message, (name, all) -> all.remove(task) && all.isEmpty() ? null : all);
    }
  }

  /** Those that wait for a message, in the order in which they began to. */
  List<Task> listenersOf(String message) {
    Set<Task> all = listeners.get(message);
    return all == null
        ? List.of()
        : all.stream()
            .sorted(Comparator.comparingLong(task -> Objects.requireNonNull(task.wait).order))
            .toList();
  }

  /** Goes on from a schedule whose time is over, with the tasks that it still has. */
  void follow(Schedule earlier) {
    nextOrder = earlier.tasks.isEmpty() && earlier.repeats.isEmpty() ? 0 : earlier.nextOrder;
    adopt(earlier, task -> true);
  }

  /** The threads, the oldest first, and then the repeats. */
  List<Task> all() {
    return Stream.concat(tasks().stream(), repeats.values().stream()).toList();
  }

  /** Takes over some tasks of another schedule, each with the time that it has left. */
  void adopt(Schedule other, Predicate<Task> wanted) {
    for (Task task : other.all().stream().filter(wanted).toList()) {
      Wait wait = task.wait;
      other.remove(task);
      task.schedule = this;
      add(task);
      if (wait != null) {
        begin(
            wait.dueAt(now == other.now ? wait.due : wait.due - other.now + now),
            task.thread == null ? LuaValue.NONE : Coroutines.given(task.thread));
      }
    }
  }

  void advance(double milliseconds) {
    goal += milliseconds;
    advancing = true;
  }

  /**
   * Moves time on to the next task that is due, and returns it; or to the goal, and returns null.
   */
  @Nullable Task nextDue() {
    for (Wait wait = queue.peek();
        wait != null && wait.due <= Math.max(now, goal + TOLERANCE);
        wait = queue.peek()) {
      queue.remove();
      if (wait.task.wait == wait) {
        now = Math.max(now, wait.due);
        stopWaiting(wait.task);
        return wait.task;
      }
    }
    now = Math.max(now, rounded(goal));
    advancing = false;
    return null;
  }
}
