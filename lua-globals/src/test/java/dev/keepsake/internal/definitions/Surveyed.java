package dev.keepsake.internal.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.objects.JavaObjects;
import dev.keepsake.internal.objects.Registry;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.UpValue;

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
    LuaClosure chunk = vm.load(script.getBytes(UTF_8), "main.lua").checkclosure();
    ScriptFile file = new ScriptFile("main.lua", "main", script.getBytes(UTF_8), chunk.p, false);
    StoreLog stores = new StoreLog(() -> file);
    vm.listenToStores(stores);
    chunk.call();
    vm.listenToStores(null);
    Roots roots = new Roots();
    roots.permanents.putAll(permanents);
    roots.environments.add(new Roots.Environment("", vm.globals(), vm.globals()));
    DefinitionIndex index =
        new DefinitionIndex(stores, new JavaObjects(new Registry()), () -> "", file.digest());
    new Survey(index, policy, value -> false, Surveyed::contentsOf).run(roots, List.of());
    return new Surveyed(vm, index);
  }

  private static TableImage contentsOf(Object holder) {
    return holder instanceof UpValue local
        ? Definition.holding(local.getValue())
        : TableImage.pin((LuaTable) holder);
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
    Naming naming = new Naming();
    SavedObject saved = naming.describe(get(expression), false).build();
    return new Resolver(patched.index, naming.otherNames(), false, path -> path).resolve(saved);
  }
}
