package dev.keepsake;

import dev.keepsake.internal.game.Parts;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Lua;
import java.util.List;
import java.util.Optional;
import org.luaj.vm2.LuaValue;

/**
 * A game's threads and its game time. Each method is the counterpart of a Lua function. A thread
 * runs on the game's own Java thread, inside {@link Keepsake#endFrame}.
 */
public final class Threads {
  private final Parts game;
  private final Scheduler scheduler;

  Threads(Parts game) {
    this.game = game;
    this.scheduler = game.progress().threads;
  }

  /**
   * {@code GameThread} or {@code MapThread}: returns a new thread that ends with its game or map.
   * To be saved, the function must be one of the scripts'.
   */
  public LuaValue start(Lifetime lifetime, LuaValue function, LuaValue... arguments) {
    return scheduler.start(lifetime, function, LuaValue.varargsOf(arguments));
  }

  /**
   * {@code RealTimeThread}: returns a new thread that follows the frames' own time. It outlives
   * games, and a save holds it as ended.
   */
  public LuaValue startInRealTime(LuaValue function, LuaValue... arguments) {
    return scheduler.start(null, function, LuaValue.varargsOf(arguments));
  }

  /**
   * {@code GameRepeat} or {@code MapRepeat}: runs some work at each interval of game time. Call it
   * before the first game. It outlives reloads.
   */
  public void repeat(Lifetime lifetime, String name, double milliseconds, Runnable work) {
    game.declarations()
        .repeat(
            "A repeat",
            name,
            new Scheduler.Repeat(
                lifetime, milliseconds, Lua.procedure(name, unused -> work.run())));
  }

  /**
   * {@code Sleep}, for a Java function that a thread calls. That must return this as its result.
   */
  public LuaValue sleep(double milliseconds) {
    return scheduler.await("Sleep", milliseconds, null, false);
  }

  /** {@code WaitMsg}, as for {@link #sleep}. The time may be infinite. */
  public LuaValue waitForMessage(String message, double milliseconds) {
    return scheduler.await("WaitMsg", milliseconds, message, false);
  }

  /** {@code WaitWakeup}, as for {@link #sleep}. The time may be infinite. */
  public LuaValue waitForWakeup(double milliseconds) {
    return scheduler.await("WaitWakeup", milliseconds, null, true);
  }

  /** {@code Wakeup}: ends a thread's {@code WaitWakeup}. Returns whether it was waiting so. */
  public boolean wakeUp(LuaValue thread, LuaValue... arguments) {
    return scheduler.wakeUp(thread, LuaValue.varargsOf(arguments));
  }

  /** {@code DeleteThread}: ends a thread. */
  public void delete(LuaValue thread) {
    scheduler.delete(thread);
  }

  /** {@code IsValidThread}: whether a value is a thread that has not ended. */
  public boolean isValid(LuaValue thread) {
    return scheduler.isValid(thread);
  }

  /** {@code CurrentThread}: the thread that is running, if any. */
  public Optional<LuaValue> current() {
    return Optional.ofNullable(scheduler.current());
  }

  /** {@code Threads}: those that have not ended, less those of kept maps. */
  public List<LuaValue> all() {
    return scheduler.all();
  }

  /** {@code GameTime}: the milliseconds of game time since the game began. */
  public double gameTime() {
    return scheduler.time();
  }

  /** {@code SetGameSpeed}: scales game time, and 0 pauses it. The speed is not saved. */
  public void setSpeed(double factor) {
    scheduler.setSpeed(factor);
  }

  /**
   * Lets time pass as {@link Keepsake#endFrame} does, for an instance that leaves frames to
   * another.
   */
  public void advance(double seconds) {
    if (!(seconds >= 0 && Double.isFinite(seconds))) {
      throw Lua.wrongType("A frame's length", "a number from 0 up", LuaValue.valueOf(seconds));
    }
    game.lifecycle().advance(seconds);
  }
}
