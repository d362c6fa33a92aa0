package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.internal.game.Extension;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.bind.Bindings;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** One instance's view of a store of named values. */
public final class ValuesFace implements Extension {
  final Vm vm;
  final Entities entities = new Entities(this);
  final StoreCalls calls = new StoreCalls(this);
  final Trees trees;
  final Subscriptions subscriptions;

  private final NamedValues store;
  private final Vectors vectors = new Vectors();
  private final Bindings bindings = new Bindings();

  /** Takes back what a reload has added, newest first. Null outside a reload. */
  private @Nullable Deque<Runnable> undo;

  /** Installs {@code values}, {@code entity}, {@code vector} and the bindings' globals. */
  public ValuesFace(ExtensionHost host, NamedValues store) {
    this.vm = host.vm();
    this.store = store;
    this.trees = new Trees(vectors);
    this.subscriptions = new Subscriptions(host, this);
    host.extensions().add(subscriptions);
    host.extensions().add(this);
    host.addCodec(vectors);
    host.addCodec(entities);

    Api.global(host, "vector").function("create", vectors::create);
    Api.global(host, "entity")
        .function("spawn", this::spawn)
        .function("spawnSynced", args -> spawned(store.builtIn().spawnSynced(name(args))))
        .function("find", this::find);
    calls.addTo(
        Api.global(host, "values")
            .function("entities", args -> holders())
            .function("stats", args -> stats())
            .function("onAnyChange", subscriptions::onAnyChange));
    BindingCalls.install(host, this);
  }

  public NamedValues store() {
    return store;
  }

  public Bindings bindings() {
    return bindings;
  }

  public Vectors vectors() {
    return vectors;
  }

  public Entities entities() {
    return entities;
  }

  private static String name(Varargs arguments) {
    return Lua.text(arguments.arg1(), "An entity's name");
  }

  private LuaValue spawn(Varargs arguments) {
    Entity parent = arguments.isnil(2) ? null : entities.argument(arguments.arg(2), "The parent");
    return spawned(store.builtIn().spawn(name(arguments), parent));
  }

  private LuaValue spawned(Entity entity) {
    // An older entity that the reload put under this one must not go with it.
    ifReloadFails(() -> store.engine().remove(entity));
    return entities.toLua(entity);
  }

  /** Keeps a step for the case that the reload under way fails. Outside a reload it is dropped. */
  void ifReloadFails(Runnable step) {
    if (undo != null) {
      undo.push(step);
    }
  }

  /** By name, or by the id that a callback or {@code values.entities} gave. */
  private LuaValue find(Varargs arguments) {
    Entity found =
        arguments.arg1() instanceof LuaNumber
            ? entities.argument(arguments.arg1(), "entity.find's argument")
            : store.find(name(arguments)).orElse(null);
    return found != null && found.valid() ? entities.toLua(found) : NIL;
  }

  private LuaValue holders() {
    subscriptions.bookmark();
    return trees.toLua(store.entities().stream().map(Entity::id).toList());
  }

  private LuaValue stats() {
    NamedValues.Stats stats = store.stats();
    NamedValues.Stats.Replication net = stats.replication();
    LuaTable replication = new LuaTable();
    replication.set("sent", (double) net.sent());
    replication.set("received", (double) net.received());
    replication.set("dropped", (double) net.dropped());
    replication.set("peers", net.peers());
    LuaTable table = new LuaTable();
    table.set("entities", stats.entities());
    table.set("values", stats.values());
    table.set("subscriptions", stats.subscriptions());
    table.set("replication", replication);
    return table;
  }

  @Override
  public void beforeScripts(boolean reloading) {
    undo = reloading ? new ArrayDeque<>() : null;
  }

  @Override
  public void afterReload(boolean succeeded) {
    if (!succeeded && undo != null) {
      undo.forEach(Runnable::run);
    }
    undo = null;
  }
}
