package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.Notice;
import dev.keepsake.internal.game.Extension;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Listener;
import dev.keepsake.values.SubscriptionGroup;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** One instance's subscriptions. Those that a run of the scripts makes end with that run. */
final class Subscriptions implements Extension {
  private final ExtensionHost host;
  private final ValuesFace face;
  private final Listener listener;

  private SubscriptionGroup ofScripts = new SubscriptionGroup();

  /** Those of the run before, while a reload may yet fail. */
  private SubscriptionGroup ofEarlierScripts = ofScripts;

  Subscriptions(ExtensionHost host, ValuesFace face) {
    this.host = host;
    this.face = face;
    this.listener = face.store().newListener();
  }

  /** Takes a callback and, optionally, the component that the subscription ends with. */
  LuaValue subscribe(Entity entity, @Nullable String name, Varargs arguments) {
    return connect(arguments, callback -> listener.subscribe(entity, name, callback));
  }

  LuaValue onAnyChange(Varargs arguments) {
    return connect(arguments, listener::onAnyChange);
  }

  /** Makes sure that a script which lists values and then subscribes misses nothing between. */
  void bookmark() {
    listener.bookmark();
  }

  void deliver() {
    listener.deliver();
  }

  private LuaValue connect(
      Varargs arguments, Function<Listener.Callback, Listener.Subscription> subscribe) {
    LuaValue function = arguments.arg1();
    LuaValue owner = arguments.arg(2);
    if (!function.isfunction()) {
      throw Lua.wrongType("A subscription's callback", "a function", function);
    } else if (!owner.isnil() && !(owner instanceof LuaComponent)) {
      throw Lua.wrongType("What a subscription ends with", "a component", owner);
    }
    Listener.Subscription subscription =
        subscribe.apply((value, name, id) -> call(function, value, name, id));
    if (owner instanceof LuaComponent part) {
      part.component.subscriptions().add(subscription);
    }
    if (host.phase().willRunAgain()) {
      ofScripts.add(subscription);
    }
    return new Connection(subscription);
  }

  private void call(LuaValue function, @Nullable Object value, String name, long id) {
    try {
      function.call(face.trees.toLua(value), LuaValue.valueOf(name), LuaValue.valueOf((double) id));
    } catch (RuntimeException e) {
      host.notices()
          .send(
              Notice.Kind.CALLBACK_FAILED,
              "A subscriber to \"%s\" on %s raised: %s"
                  .formatted(name, face.store().entity(id), Failures.describe(e)));
    }
  }

  @Override
  public void beforeScripts(boolean reloading) {
    ofEarlierScripts = ofScripts;
    ofScripts = new SubscriptionGroup();
  }

  @Override
  public void afterReload(boolean succeeded) {
    if (succeeded) {
      ofEarlierScripts.close();
    } else {
      ofScripts.close();
      ofScripts = ofEarlierScripts;
    }
  }

  @Override
  public void close() {
    listener.close();
  }

  private static final class Connection extends ScriptObject {
    private final Listener.Subscription subscription;

    Connection(Listener.Subscription subscription) {
      this.subscription = subscription;
    }

    @Override
    LuaValue field(String name) {
      return switch (name) {
        case "Disconnect" -> Lua.procedure(name, unused -> subscription.disconnect());
        case "connected" -> valueOf(subscription.connected());
        default -> NIL;
      };
    }

    @Override
    public String tojstring() {
      return "a connection";
    }
  }
}
