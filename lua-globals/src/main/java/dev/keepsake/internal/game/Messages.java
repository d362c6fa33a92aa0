package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code OnMsg} and {@code Msg}. */
public final class Messages {
  private final Engine engine;

  Messages(Engine engine) {
    this.engine = engine;
  }

  public void add(String message, LuaValue handler) {
    if (!handler.isfunction()) {
      throw Lua.wrongType("OnMsg." + message, "a function", handler);
    }
    engine.program.handlers.computeIfAbsent(message, unused -> new ArrayList<>()).add(handler);
    if (engine.loading.scriptsAreRunning()) {
      engine.program.scriptHandlers.add(handler);
    }
  }

  boolean isHandled(String message) {
    return engine.program.handlers.containsKey(message);
  }

  /** Sends a message. {@code NewGame} and {@code NewMap} first start their lifetimes. */
  public void send(String message, Varargs arguments) {
    if (message.equals("NewGame")) {
      engine.lifecycle.startGame(arguments.arg1());
    } else if (message.equals("NewMap")) {
      engine.lifecycle.startMap(arguments.arg1());
    }
    call(
        message,
        arguments,
        e ->
            engine.notice(
                Notice.Kind.CALLBACK_FAILED,
                "A handler of " + message + " raised: " + Failures.describe(e)));
  }

  /** Sends a message whose handlers must all succeed, and throws the first failure at the end. */
  void sendOrFail(String message, Varargs arguments) {
    List<RuntimeException> failures = new ArrayList<>();
    call(message, arguments, failures::add);
    if (!failures.isEmpty()) {
      List<String> texts =
          failures.stream()
              .map(e -> "a handler of " + message + " raised: " + Failures.describe(e))
              .toList();
      throw new KeepsakeException(String.join("\nAlso, ", texts), failures.get(0));
    }
  }

  /** A handler that is added meanwhile hears the next message, not this one. */
  private void call(String message, Varargs arguments, Consumer<RuntimeException> failed) {
    List<LuaValue> handlers = engine.program.handlers.getOrDefault(message, List.of());
    for (int i = 0, count = handlers.size(); i < count; i++) {
      try {
        handlers.get(i).invoke(arguments);
      } catch (RuntimeException e) {
        failed.accept(e);
      }
    }
  }
}
