package dev.keepsake.internal.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/** The definitions of a script, found with no game around it. */
record Surveyed(Vm vm, DefinitionIndex index) {
  static Surveyed of(String script) {
    Vm vm = Vm.create();
    Map<String, LuaValue> permanents = new LinkedHashMap<>();
    vm.globals()
        .set(
            "Permanent",
            Lua.procedure("Permanent", args -> permanents.put(args.tojstring(1), args.arg(2))));
    NamePolicy policy = new NamePolicy(vm.globals());
    StoreLog stores = new StoreLog(() -> "main.lua");
    vm.listenToStores(stores);
    vm.load(script.getBytes(UTF_8), "main.lua").call();
    vm.listenToStores(null);
    Roots roots =
        new Roots(
            permanents,
            vm.globals(),
            vm.globals(),
            new LuaTable(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of());
    return new Surveyed(
        vm, new Survey(policy, stores, value -> false, TableImage::pin).index(roots, Set.of()));
  }

  /** The definition that a Lua expression gives. */
  Definition get(String expression) {
    return index.find(vm.load(("return " + expression).getBytes(UTF_8), "test").call());
  }

  List<String> pathsOf(String expression) {
    return index.paths(get(expression));
  }

  /** What a save of that definition leads to in patched scripts, or null. */
  Definition resolveIn(Surveyed patched, String expression) {
    Definition saved = get(expression);
    return new Resolver(patched.index, Resolver.otherNames(index, List.of(saved)))
        .resolve(index.paths(saved), saved.value().type());
  }
}
