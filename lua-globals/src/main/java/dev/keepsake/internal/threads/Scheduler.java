package dev.keepsake.internal.threads;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Runs a game's threads and repeats when they are due. */
public final class Scheduler {
  /** The steps that a thread, and those that it starts, may take while no time passes. */
  private static final long STEPS = 100_000_000;

  /** What a start or a resume counts for among those. */
  private static final long STEPS_PER_RESUME = 100;

  private static final int MAX_THREADS = 2_000_000;
  private static final int TRACED_CALLS = 12;

  /** A declaration of {@code GameRepeat} or {@code MapRepeat}. */
  public record Repeat(Lifetime lifetime, double period, LuaValue function) {}

  /** What a thread hands over as it begins to wait. */
  record Request(double delay, @Nullable String message, boolean forWakeup) {}

  /** By name. A reload replaces them. */
  public Map<String, Repeat> repeats = new LinkedHashMap<>();

  /** Whether a repeat is of a mod that is absent or turned off. */
  public Predicate<String> isDormant = name -> false;

  Schedule game = new Schedule(0, 0);
  private final Schedule real = new Schedule(0, 0);
  private final Vm vm;
  private final Predicate<Lifetime> runs;
  private final Consumer<String> report;
  private final Deque<Runnable> putOff = new ArrayDeque<>();
  private @Nullable Task current;
  private boolean advancing;
  private double speed = 1;

  /** Rises whenever time passes, and with each frame. */
  private long instant;

  /** {@code report} hears of each thread that fails. */
  public Scheduler(Vm vm, Predicate<Lifetime> runs, Consumer<String> report) {
    this.vm = vm;
    this.runs = runs;
    this.report = report;
  }

  public double time() {
    return game.now();
  }

  public void setSpeed(double factor) {
    if (!(factor >= 0 && Double.isFinite(factor))) {
      throw Lua.wrongType("The game's speed", "a number from 0 up", LuaValue.valueOf(factor));
    }
    speed = factor;
  }

  public @Nullable LuaThread current() {
    return current == null ? null : current.thread;
  }

  /** Starts a thread of a lifetime or, with none, of real time. */
  public LuaThread start(@Nullable Lifetime lifetime, LuaValue function, Varargs arguments) {
    Schedule schedule = lifetime == null ? real : game;
    if (!function.isfunction() && function.metatag(LuaValue.CALL).isnil()) {
      throw Lua.wrongType("What a thread runs", "a function", function);
    } else if (lifetime == Lifetime.PROFILE) {
      throw new KeepsakeException(
          "A thread belongs to a game or a map.\nFor one that outlives them, use startInRealTime.");
    } else if (lifetime != null && !runs.test(lifetime)) {
      String name = lifetime == Lifetime.GAME ? "Game" : "Map";
      throw new KeepsakeException(
          name
              + "Thread cannot be called while no "
              + name.toLowerCase(Locale.ROOT)
              + " is running.\nCall it in a handler of New"
              + name
              + ", or use RealTimeThread.");
    } else if (schedule.threads.rawlen() >= MAX_THREADS) {
      throw new KeepsakeException(
          "There are "
              + MAX_THREADS
              + " threads already.\nLook for one that starts others without end.");
    }
    LuaThread thread = new LuaThread(vm.globals(), function);
    Task task = new Task(schedule, lifetime, thread, "", schedule.nextOrder());
    if (current != null) {
      task.instant = current.instant;
      task.steps = current.steps - STEPS_PER_RESUME;
    }
    schedule.add(task);
    schedule.await(task, 0, null, false, arguments);
    return thread;
  }

  /** What a Java function returns to make its thread wait. {@code call} names it in errors. */
  public LuaValue await(
      String call, double milliseconds, @Nullable String message, boolean forWakeup) {
    LuaThread thread = current();
    if (thread == null) {
      throw new KeepsakeException(
          call
              + " cannot be called outside a thread.\nStart one with GameThread, MapThread or RealTimeThread.");
    } else if (!Coroutines.canYield(thread)) {
      String where =
          vm.globals().running == thread
              ? "in a handler, a sort or another call from Java, where a save could not hold it"
              : "in a coroutine of the thread's own";
      throw new KeepsakeException(
          call + " cannot be called " + where + ".\nWait in the thread itself, or start another.");
    } else if (Double.isNaN(milliseconds)) {
      throw Lua.wrongType(call + "'s time", "a number", LuaValue.valueOf(milliseconds));
    }
    return Coroutines.waiting(
        LuaValue.userdataOf(new Request(Math.max(0, milliseconds), message, forWakeup)));
  }

  /** Wakes the threads that wait for a message. They run once the sender has returned or waited. */
  public void hear(String message, Varargs arguments) {
    for (Schedule schedule : List.of(game, real)) {
      schedule.listenersOf(message).forEach(task -> wake(task, arguments));
    }
  }

  private static void wake(Task task, Varargs arguments) {
    task.schedule.await(task, 0, null, false, LuaValue.varargsOf(LuaValue.TRUE, arguments));
  }

  /** Returns whether the thread was waiting for this. */
  public boolean wakeUp(LuaValue thread, Varargs arguments) {
    Task task = Task.of(thread);
    boolean waiting = task != null && task.wait != null && task.wait.forWakeup && !isKept(task);
    if (task != null && waiting) {
      wake(task, arguments);
    }
    return waiting;
  }

  /** Whether a value is a thread that has not ended. */
  public boolean isValid(LuaValue value) {
    Task task = Task.of(value);
    return task == null ? game.standIns.contains(value) : task.place >= 0;
  }

  /** Whether a value is a stand-in for a thread, or a thread, ended or not. */
  public boolean mayBeThread(LuaValue value) {
    return value instanceof LuaThread thread
        && (isValid(value) || Task.of(value) != null || thread.getStatus().equals("dead"));
  }

  public void delete(LuaValue value) {
    Task task = Task.of(value);
    if (task != null) {
      end(task);
    } else if (game.standIns.remove(value)) {
      Coroutines.end(value.checkthread());
    }
  }

  private static void end(Task task) {
    task.schedule.remove(task);
    if (task.thread != null) {
      Coroutines.end(task.thread);
    }
  }

  /** The living threads, the oldest first: those of game time, and then those of real time. */
  public List<LuaValue> all() {
    Stream<LuaValue> running =
        Stream.of(game, real)
            .flatMap(schedule -> schedule.tasks().stream())
            .filter(task -> task.standIn == null)
            .map(task -> Objects.requireNonNull(task.thread));
    return Stream.concat(game.standIns.stream(), running).toList();
  }

  /** In words, what a thread waits for. */
  public String describe(LuaValue thread) {
    Task task = Task.of(thread);
    Wait wait = task == null ? null : task.wait;
    if (wait == null) {
      return "running";
    }
    String reason =
        wait.message != null ? "the message " + wait.message : wait.forWakeup ? "a wakeup" : "";
    String time =
        wait.due == Wait.NEVER
            ? ""
            : (Wait.isInRealTime(wait) ? "real" : "game") + " time " + LuaValue.valueOf(wait.due);
    return "waits for "
        + (reason.isEmpty() || time.isEmpty() ? reason + time : reason + ", or " + time);
  }

  /** Ends a lifetime's threads and repeats. */
  public void end(Lifetime lifetime) {
    game.all().stream().filter(task -> task.lifetime == lifetime).forEach(Scheduler::end);
  }

  /** Stops the clock for the running map's threads and repeats, until it is brought back. */
  public void putAside(LuaValue map) {
    Schedule kept = new Schedule(game.now(), game.nextOrder());
    kept.adopt(game, task -> task.lifetime == Lifetime.MAP);
    game.kept.put(map, kept);
  }

  public void bringBack(LuaValue map) {
    Optional.ofNullable(game.kept.remove(map)).ifPresent(kept -> game.adopt(kept, task -> true));
  }

  /** Ends the threads of a kept map. */
  public void forget(LuaValue map) {
    Optional.ofNullable(game.kept.remove(map))
        .ifPresent(kept -> kept.all().forEach(Scheduler::end));
  }

  /** Ends the threads and repeats that are carried for a mod. */
  public void forgetMod(String mod) {
    Stream.concat(Stream.of(game), game.kept.values().stream())
        .flatMap(schedule -> schedule.all().stream())
        .filter(
            task ->
                task.standIn == null
                    ? task.paused != null && PathSyntax.modOf(task.repeat).equals(mod)
                    : task.standIn.mod.equals(mod))
        .toList()
        .forEach(Scheduler::end);
  }

  private boolean isKept(Task task) {
    return task.schedule != game && task.schedule != real;
  }

  /**
   * What a Java function that may have ended a map returns. A thread of that map which was put
   * aside then waits, so that it does not go on among another map's variables.
   */
  public Varargs afterLeavingMap() {
    LuaThread thread = current();
    return thread != null
            && current != null
            && current.place >= 0
            && isKept(current)
            && Coroutines.canYield(thread)
        ? await("ChangeMap", 0, null, false)
        : LuaValue.NONE;
  }

  /** Starts game time again. The threads of a map that is running go on. */
  public void restartTime() {
    Schedule earlier = game;
    end(Lifetime.GAME);
    game = new Schedule(0, 0);
    game.follow(earlier);
  }

  /** Schedules the declared repeats of the running lifetimes, and no others. */
  public void followRepeats() {
    for (Task task : List.copyOf(game.repeats.values())) {
      Repeat repeat = repeats.get(task.repeat);
      if (task.paused == null && (repeat == null || repeat.lifetime != task.lifetime)) {
        game.remove(task);
      }
    }
    repeats.forEach(
        (name, repeat) -> {
          if (runs.test(repeat.lifetime)
              && !isDormant.test(name)
              && !game.repeats.containsKey(name)) {
            Task task = new Task(game, repeat.lifetime, null, name, game.nextOrder());
            game.add(task);
            game.await(task, repeat.period, null, false, LuaValue.NONE);
          }
        });
  }

  /** Lets so much real time pass, and runs all that comes due. */
  public void advance(double seconds) {
    if (advancing) {
      throw new KeepsakeException(
          "A frame cannot be ended by a thread.\nUse Sleep to let time pass.");
    }
    advancing = true;
    instant++;
    try {
      game.advance(seconds * 1000 * speed);
      real.advance(seconds * 1000);
      for (boolean ran = true; ran; ran = runDue(real)) {
        runDue(game);
      }
    } finally {
      advancing = false;
    }
  }

  private boolean runDue(Schedule schedule) {
    boolean any = false;
    double since = schedule.now();
    // A thread that loads or starts a game replaces the schedule.
    for (Task task = schedule.nextDue();
        task != null;
        task = schedule == game || schedule == real ? schedule.nextDue() : null) {
      if (schedule.now() >= since + 0.001) {
        since = schedule.now();
        instant++;
      }
      any = true;
      if (task.thread != null) {
        run(task, task.thread);
      } else {
        repeat(task);
      }
    }
    return any;
  }

  private void repeat(Task task) {
    Repeat repeat = Objects.requireNonNull(repeats.get(task.repeat));
    game.await(task, repeat.period, null, false, LuaValue.NONE);
    LuaThread thread = start(repeat.lifetime, repeat.function, LuaValue.NONE);
    Task call = Objects.requireNonNull(Task.of(thread));
    call.wait = null;
    run(call, thread);
  }

  private void run(Task task, LuaThread thread) {
    task.steps = (task.instant == instant ? task.steps : STEPS) - STEPS_PER_RESUME;
    task.instant = instant;
    current = task;
    Varargs[] handed = {LuaValue.NONE};
    try {
      task.steps = vm.runLimited(Math.max(0, task.steps), () -> handed[0] = Coroutines.run(thread));
    } catch (LuaError e) {
      report.accept(
          "A thread raised: "
              + Failures.describe(e)
              + e.places()
                  .limit(TRACED_CALLS)
                  .map(place -> "\n  at " + place)
                  .collect(Collectors.joining()));
    } finally {
      current = null;
      if (task.place >= 0
          && thread.getStatus().equals("suspended")
          && handed[0].touserdata(1) instanceof Request request) {
        task.schedule.await(
            task,
            request.delay,
            request.message,
            request.forWakeup,
            request.message != null || request.forWakeup ? LuaValue.FALSE : LuaValue.NONE);
      } else {
        end(task);
      }
    }
    runPutOff();
  }

  /** Whether a thread is running, and could not be saved as it stands. */
  public boolean isInTheWay() {
    LuaThread thread = current();
    return thread != null
        && current != null
        && current.lifetime != null
        && current.place >= 0
        && !Coroutines.canYield(thread);
  }

  /** Has a save taken when the running thread next waits or ends. */
  public void putOff(Runnable save) {
    putOff.add(save);
  }

  public void runPutOff() {
    while (!putOff.isEmpty()) {
      putOff.remove().run();
    }
  }
}
