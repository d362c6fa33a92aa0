package dev.keepsake.internal.threads;

import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.persistence.Lifetime;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;

/** A thread or a repeat, as its {@link Schedule} knows it. */
final class Task {
  Schedule schedule;

  /** Null for a thread of real time. */
  final @Nullable Lifetime lifetime;

  /** Null for a repeat, which has a {@link #repeat} name instead. */
  final @Nullable LuaThread thread;

  final String repeat;

  /** The order of the wait with which it began. */
  final long id;

  @Nullable Wait wait;

  /** For a thread of a mod that is absent, its stand-in. */
  @Nullable Missing standIn;

  /** For a repeat of such a mod, its saved table. */
  @Nullable LuaTable paused;

  /** Its place in the schedule's list of threads, or -1. */
  int place = -1;

  /** The steps that it has left, in the instant of that number. */
  long steps;

  long instant = -1;

  Task(
      Schedule schedule,
      @Nullable Lifetime lifetime,
      @Nullable LuaThread thread,
      String repeat,
      long id) {
    this.schedule = schedule;
    this.lifetime = lifetime;
    this.thread = thread;
    this.repeat = repeat;
    this.id = id;
  }

  static @Nullable Task of(LuaValue value) {
    return value instanceof LuaThread thread && Coroutines.scheduleOf(thread) instanceof Wait wait
        ? wait.task
        : null;
  }
}
