package dev.keepsake.internal.game;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.code.ThreadFrames;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Lua;
import java.util.Objects;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The Lua functions of threads and game time. */
record ThreadApi(Parts game, Scheduler threads) {
  void install() {
    offer("GameThread", args -> start(Lifetime.GAME, "GameThread", args));
    offer("MapThread", args -> start(Lifetime.MAP, "MapThread", args));
    offer("RealTimeThread", args -> threads.start(null, args.arg1(), args.subargs(2)));
    offer(
        "Sleep",
        args -> threads.await("Sleep", Lua.number(args.arg1(), "Sleep's time"), null, false));
    offer(
        "WaitMsg",
        args ->
            threads.await(
                "WaitMsg", limit(args.arg(2)), Lua.text(args.arg1(), "WaitMsg's name"), false));
    offer("WaitWakeup", args -> threads.await("WaitWakeup", limit(args.arg1()), null, true));
    offer(
        "Wakeup",
        args ->
            LuaValue.valueOf(threads.wakeUp(threadOrNone(args.arg1(), "Wakeup"), args.subargs(2))));
    offer(
        "DeleteThread",
        args -> {
          threads.delete(threadOrNone(args.arg1(), "DeleteThread"));
          return LuaValue.NONE;
        });
    offer("IsValidThread", args -> LuaValue.valueOf(threads.isValid(args.arg1())));
    offer(
        "CurrentThread",
        args -> Objects.<LuaValue>requireNonNullElse(threads.current(), LuaValue.FALSE));
    offer("GameTime", args -> LuaValue.valueOf(threads.time()));
    add("GameRepeat", args -> repeat(Lifetime.GAME, "GameRepeat", args));
    add("MapRepeat", args -> repeat(Lifetime.MAP, "MapRepeat", args));
    add(
        "SetGameSpeed",
        args -> {
          threads.setSpeed(Lua.number(args.arg1(), "The game's speed"));
          return LuaValue.NONE;
        });
    add("Threads", args -> LuaValue.listOf(threads.all().toArray(LuaValue[]::new)));
    add(
        "ThreadFrames",
        args -> {
          if (!(args.arg1() instanceof LuaThread thread) || thread.isMainThread()) {
            throw Lua.wrongType(
                "The argument of ThreadFrames", "a thread or a coroutine", args.arg1());
          }
          return ThreadFrames.of(thread);
        });
  }

  private LuaValue start(Lifetime lifetime, String call, Varargs arguments) {
    if (game.phase().scriptsAreRunning
        && game.phase().loading
        && !game.variables().get(Loading.FIRST_LOAD).toboolean()) {
      throw Phase.notNow(call, "while the scripts reload, or each reload would start another");
    }
    return threads.start(lifetime, arguments.arg1(), arguments.subargs(2));
  }

  private LuaValue repeat(Lifetime lifetime, String call, Varargs arguments) {
    game.declarations()
        .repeat(
            call,
            Lua.text(arguments.arg1(), call + "'s name"),
            new Scheduler.Repeat(
                lifetime, Lua.number(arguments.arg(2), call + "'s time"), arguments.arg(3)));
    return LuaValue.NONE;
  }

  private LuaValue threadOrNone(LuaValue value, String call) {
    if (value.toboolean() && !threads.mayBeThread(value)) {
      throw Lua.wrongType(
          "The argument of " + call, "from GameThread, MapThread or RealTimeThread", value);
    }
    return value;
  }

  private static double limit(LuaValue time) {
    return time.toboolean() ? Lua.number(time, "The time to wait") : Double.POSITIVE_INFINITY;
  }

  /** Adds a function that a save may hold. */
  private void offer(String name, Builtin.Body body) {
    game.loading().predefined.put(PathSyntax.part("keepsake", name), add(name, body));
  }

  private LuaValue add(String name, Builtin.Body body) {
    return game.loading().optional.add(name, new Builtin(name, body));
  }
}
