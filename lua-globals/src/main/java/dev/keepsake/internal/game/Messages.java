package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code OnMsg} and {@code Msg}. */
public final class Messages {
  /**
   * For each fixup, initializer and handler of a load, which a stranger's save could send into a
   * loop.
   */
  static final long LOAD_STEPS = 200_000_000;

  private static final LuaValue SILENT = Lua.procedure("handler", arguments -> {});

  /** By message, in the order in which they were added. */
  Map<String, List<LuaValue>> handlers = new LinkedHashMap<>();

  /** The handlers that were added while the scripts ran, wherever their code came from. */
  private Set<LuaValue> ofScripts = Lua.identitySet();

  /** By handler, the mod that added it. */
  private Map<LuaValue, String> ofMods = new IdentityHashMap<>();

  private final Vm vm;
  private final ModState mods;
  private final Scheduler threads;
  private final Phase phase;
  private final Notices notices;

  Messages(Vm vm, Phase phase, Notices notices, Scheduler threads, ModState mods) {
    this.mods = mods;
    this.threads = threads;
    this.vm = vm;
    this.phase = phase;
    this.notices = notices;
  }

  /** Returns the handlers that no reload adds again: those of Java, a driver or a console. */
  Map<String, List<LuaValue>> addedByOthers(Predicate<LuaValue> isScriptCode) {
    Map<String, List<LuaValue>> others = new LinkedHashMap<>();
    handlers.forEach(
        (message, all) ->
            others.put(
                message,
                all.stream()
                    .filter(
                        each ->
                            !ofScripts.contains(each)
                                && !ofMods.containsKey(each)
                                && each != SILENT
                                && !isScriptCode.test(each))
                    .toList()));
    return others;
  }

  /** Drops every handler, and returns what brings them back. */
  Runnable forget() {
    Runnable undo = checkpoint();
    handlers = new LinkedHashMap<>();
    ofScripts = Lua.identitySet();
    ofMods = new IdentityHashMap<>();
    return undo;
  }

  /** Returns what puts the handlers back as they are now. */
  Runnable checkpoint() {
    Map<String, List<LuaValue>> handlersThen = new LinkedHashMap<>();
    handlers.forEach((message, all) -> handlersThen.put(message, new ArrayList<>(all)));
    Set<LuaValue> ofScriptsThen = Lua.identitySet();
    ofScriptsThen.addAll(ofScripts);
    Map<LuaValue, String> ofModsThen = new IdentityHashMap<>(ofMods);
    return () -> {
      handlers = handlersThen;
      ofScripts = ofScriptsThen;
      ofMods = ofModsThen;
    };
  }

  public void add(String message, LuaValue handler) {
    if (!handler.isfunction()) {
      throw Lua.wrongType("OnMsg." + message, "a function", handler);
    }
    String mod =
        handler instanceof LuaClosure closure && mods.declaring().isEmpty()
            ? CompiledFunction.strangerOf(closure.p)
            : mods.declaring();
    if (mod != null && !mod.isEmpty()) {
      // The game, or another mod, may have added the very same function.
      LuaValue own =
          handlers.values().stream().anyMatch(all -> all.contains(handler))
              ? Lua.function(message, handler::invoke)
              : handler;
      ofMods.put(own, mod);
      handlers.computeIfAbsent(message, unused -> new ArrayList<>()).add(own);
      return;
    }
    handlers.computeIfAbsent(message, unused -> new ArrayList<>()).add(handler);
    if (phase.scriptsAreRunning) {
      ofScripts.add(handler);
    }
  }

  boolean isHandled(String message) {
    return handlers.containsKey(message);
  }

  /** Calls the handlers. One that raises is reported, and the others still run. */
  void send(String message, Varargs arguments) {
    call(message, arguments, handler -> handler.invoke(arguments), e -> report(message, e));
  }

  /** As {@link #send}, and stops a handler that runs too long. */
  void sendLimited(String message, Varargs arguments) {
    call(
        message,
        arguments,
        handler -> vm.runLimited(LOAD_STEPS, () -> handler.invoke(arguments)),
        e -> report(message, e));
  }

  private void report(String message, RuntimeException failure) {
    notices.send(
        Notice.Kind.CALLBACK_FAILED,
        "A handler of " + message + " raised: " + Failures.describe(failure));
  }

  /** Sends a message whose handlers must all succeed, and throws the first failure at the end. */
  void sendOrFail(String message, Varargs arguments) {
    List<RuntimeException> failures = new ArrayList<>();
    call(message, arguments, handler -> handler.invoke(arguments), failures::add);
    if (!failures.isEmpty()) {
      List<String> texts =
          failures.stream()
              .map(e -> "a handler of " + message + " raised: " + Failures.describe(e))
              .toList();
      throw new KeepsakeException(String.join("\nAlso, ", texts), failures.get(0));
    }
  }

  /** A handler that is added meanwhile hears the next message, not this one. */
  private void call(
      String message,
      Varargs arguments,
      Consumer<LuaValue> caller,
      Consumer<RuntimeException> failed) {
    threads.hear(message, arguments);
    List<LuaValue> heard = handlers.getOrDefault(message, List.of());
    for (int i = 0, count = heard.size(); i < count; i++) {
      String mod = ofMods.isEmpty() ? null : ofMods.get(heard.get(i));
      try {
        if (mod == null) {
          caller.accept(heard.get(i));
        } else if (!mods.isDormant(mod)) {
          callOfMod(message, mod, heard, i, arguments);
        }
      } catch (RuntimeException e) {
        failed.accept(e);
      }
    }
  }

  /** A mod's handler fails nothing else. One that loops is never called again. */
  private void callOfMod(
      String message, String mod, List<LuaValue> heard, int place, Varargs arguments) {
    boolean[] ended = {false};
    try {
      vm.runLimited(
          LOAD_STEPS,
          () -> {
            try {
              heard.get(place).invoke(arguments);
            } catch (RuntimeException e) {
              ended[0] = true;
              throw e;
            }
          });
    } catch (RuntimeException e) {
      if (!ended[0]) {
        heard.set(place, SILENT);
      }
      notices.send(
          Notice.Kind.CALLBACK_FAILED,
          "A handler of "
              + message
              + " in the mod "
              + mod
              + " raised: "
              + Failures.describe(e)
              + (ended[0] ? "" : "\nIt will not be called again."));
    }
  }
}
