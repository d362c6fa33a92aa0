package dev.keepsake.runtime.internal.lib;

import dev.keepsake.runtime.spi.Permissions;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Member;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.luaj.vm2.Args;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.StockClasses;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/**
 * Keeps scripts from files, processes, reflection, bytecode and {@code debug}. Each function that
 * could reach those is wrapped before any script runs, so no script ever holds the bare one.
 */
public final class ScriptLimits {
  private static final Pattern MODULE = Pattern.compile("[\\w-]+([./][\\w-]+)*");
  private static final String EVERYTHING =
      "allowEverything() on the builder, or --allow-everything";

  private final VmState vm;
  private final Globals globals;
  private final Permissions allowed;
  private final Set<String> boundClasses = new HashSet<>();
  private final Set<String> modulePaths = new HashSet<>();
  private boolean enforced;

  /** A function that checks its arguments first, unless the host calls it. */
  private final class Guard implements Builtin.Body {
    private final LuaValue function;
    private final UnaryOperator<Varargs> check;
    private final boolean compiles;

    Guard(LuaValue function, UnaryOperator<Varargs> check, boolean compiles) {
      this.function = function;
      this.check = check;
      this.compiles = compiles;
    }

    @Override
    public Varargs apply(Varargs arguments) {
      boolean byHost = vm.calleeOfHost() instanceof Builtin callee && callee.body() == this;
      Varargs given = byHost ? arguments : check.apply(arguments);
      Varargs results =
          function instanceof Builtin builtin
              ? builtin.body().apply(given)
              : function.invoke(given);
      if (byHost && compiles) {
        CompiledFunction.trust(results.arg1());
      }
      return results;
    }
  }

  public ScriptLimits(VmState vm, Permissions allowed, boolean strangers) {
    this.vm = vm;
    this.globals = vm.globals();
    this.allowed = allowed;
    if (strangers) {
      vm.strangerCheck =
          (holder, key, member) -> {
            if (reflects(holder, key, member)) {
              throw refusalToStranger("reflect on a Java object");
            }
          };
      guard(Library.named(globals, "os").table(), "exit", args -> refuseStranger("exit"));
    }
    if (!allowed.everything() || strangers) {
      guardFiles();
      guardCode();
      guardJava();
    }
  }

  /** Until this is called, scripts may do anything. */
  public void enforce() {
    if (!enforced && !allowed.everything()) {
      enforced = true;
      modulePaths.addAll(templates());
      vm.memberCheck = ScriptLimits::checkMember;
    }
  }

  private void guardFiles() {
    LuaValue io = Library.named(globals, "io").table();
    LuaValue os = Library.named(globals, "os").table();
    for (String name : List.of("open", "lines", "input", "output")) {
      guard(io, name, args -> checkFile(args.arg1()));
    }
    guard(os, "remove", args -> checkFile(args.arg1()));
    guard(os, "rename", args -> List.of(args.arg1(), args.arg(2)).forEach(this::checkFile));
    guard(io, "tmpfile", args -> require(false, "make a temporary file", EVERYTHING));
    guard(os, "tmpname", args -> require(false, "make a temporary file", EVERYTHING));
    Consumer<Varargs> process =
        args ->
            require(
                allowed.processes(),
                "start a process",
                "allowProcesses() on the builder, or --allow-processes");
    guard(io, "popen", process);
    guard(os, "execute", process);
  }

  private void checkFile(LuaValue name) {
    refuseStranger("use files");
    if (enforced && name.isstring()) {
      require(
          allowed.allowsFile(name.tojstring()),
          "use the file " + name.tojstring(),
          "allowFiles(folder) on the builder, or --allow-files FOLDER");
    }
  }

  private void guardCode() {
    for (String name : List.of("load", "loadstring")) {
      wrap(
          globals,
          name,
          true,
          args -> {
            refuseStranger("use the game's load");
            require(
                !(args.arg1() instanceof LuaString text
                    && text.length() > 0
                    && text.luaByte(0) == Chunks.ESCAPE),
                "load bytecode",
                EVERYTHING);
            return textOnly(args, 3);
          });
    }
    LuaValue loadFile = globals.rawget("loadfile");
    wrap(
        globals,
        "loadfile",
        true,
        args -> {
          checkFile(args.arg1());
          return textOnly(args, 2);
        });
    LuaValue guardedLoadFile = globals.rawget("loadfile");
    if (globals.rawget("dofile") instanceof Builtin && loadFile.isfunction()) {
      globals.rawset(
          "dofile",
          new Builtin(
              "dofile",
              args -> {
                boolean byHost = Builtin.isNamed(vm.calleeOfHost(), "dofile");
                Varargs chunk = (byHost ? loadFile : guardedLoadFile).invoke(args.arg1());
                if (chunk.isnil(1)) {
                  throw new LuaError(chunk.tojstring(2), 0);
                }
                return (byHost ? CompiledFunction.trust(chunk.arg1()) : chunk.arg1()).invoke();
              }));
    } else {
      guard(globals, "dofile", args -> checkFile(args.arg1()));
    }
    if (Library.named(globals, "debug").table() instanceof LuaTable debug) {
      Stream.of(debug.keys())
          .map(LuaValue::tojstring)
          .filter(name -> !name.equals("traceback"))
          .forEach(
              name -> guard(debug, name, args -> require(false, "use debug." + name, EVERYTHING)));
    }
    if (Library.named(globals, "package").table() instanceof LuaTable modules) {
      guard(
          modules,
          "searchpath",
          args ->
              require(
                  isKnownPlace(args.arg1(), List.of(args.tojstring(2).split(";", -1)))
                      && args.narg() <= 2,
                  "look for files",
                  EVERYTHING));
      if (modules.rawget("searchers") instanceof LuaTable searchers) {
        Tables.forEach(
            searchers, (place, searcher) -> searchers.rawset(place, guardSearcher(searcher)));
      }
    }
  }

  /** Sets a loading function's mode. An environment that was not given must stay so. */
  private Varargs textOnly(Varargs args, int mode) {
    if (!enforced) {
      return args;
    }
    LuaValue[] values = new LuaValue[Math.max(mode, args.narg())];
    Arrays.setAll(values, i -> args.arg(i + 1));
    values[mode - 1] = LuaValue.valueOf(Args.text(args, mode, "t").replace("b", ""));
    return LuaValue.varargsOf(values);
  }

  private LuaValue guardSearcher(LuaValue searcher) {
    boolean findsClasses = globals.package_ != null && searcher == globals.package_.java_searcher;
    if (!findsClasses && !(searcher instanceof Builtin)) {
      return searcher;
    }
    return new Builtin(
        "searcher",
        args -> {
          refuseStranger("look for modules outside itself");
          String module = args.tojstring(1);
          boolean free = !enforced || Builtin.isNamed(vm.calleeOfHost(), "require");
          if (!free
              && !(findsClasses ? isBindable(module) : isKnownPlace(args.arg1(), templates()))) {
            return LuaValue.valueOf(
                findsClasses
                    ? ""
                    : "\n\tpackage.path is not searched, since it has changed. To allow that, use "
                        + EVERYTHING);
          }
          Varargs found = searcher.invoke(args);
          if (found.isfunction(1) && findsClasses) {
            boundClasses.add(module);
          } else if (found.isfunction(1) && !free) {
            require(
                found.arg1() instanceof LuaClosure chunk && chunk.p instanceof CompiledFunction,
                "load bytecode",
                EVERYTHING);
          }
          return found;
        });
  }

  private List<String> templates() {
    LuaValue modules = Library.named(globals, "package").table();
    return modules.istable() ? List.of(modules.get("path").tojstring().split(";", -1)) : List.of();
  }

  private boolean isKnownPlace(LuaValue module, List<String> templates) {
    return MODULE.matcher(module.tojstring()).matches() && modulePaths.containsAll(templates);
  }

  private void guardJava() {
    LuaValue luajava = Library.named(globals, "luajava").table();
    for (String name : List.of("bindClass", "newInstance", "loadLib")) {
      guard(luajava, name, args -> checkClass(args.tojstring(1)));
    }
    guard(
        luajava,
        "createProxy",
        args -> IntStream.range(1, args.narg()).forEach(i -> checkClass(args.tojstring(i))));
  }

  private boolean isBindable(String name) {
    return boundClasses.contains(name) || allowed.allowsClass(name);
  }

  private void checkClass(String name) {
    require(
        isBindable(name),
        "bind the class " + name,
        "allowClasses(package) on the builder, or --allow-classes PACKAGE");
    boundClasses.add(name);
  }

  private static void checkMember(LuaValue holder, LuaValue key, LuaValue member) {
    if (reflects(holder, key, member)) {
      throw refusal("reflect on a Java object", EVERYTHING);
    }
  }

  private static boolean reflects(LuaValue holder, LuaValue key, LuaValue member) {
    Object object = holder instanceof LuaUserdata userdata ? userdata.m_instance : null;
    return object == Class.class
        || object instanceof ClassLoader
        || object instanceof Member
        || object instanceof Module
        || object instanceof MethodHandles.Lookup
        || (StockClasses.isJavaMethod(member) && key.tojstring().equals("getClass"));
  }

  private void refuseStranger(String action) {
    if (vm.stranger() != null) {
      throw refusalToStranger(action);
    }
  }

  /** Refuses an action that is not permitted. A mod's code is refused even one that is. */
  private void require(boolean permitted, String action, String how) {
    refuseStranger(action);
    if (enforced && !permitted) {
      throw refusal(action, how);
    }
  }

  public static LuaError refusalToStranger(String action) {
    return new LuaError("A mod cannot " + action + ", whatever the game allows its own scripts.");
  }

  private static LuaError refusal(String action, String how) {
    return new LuaError(
        "Scripts cannot "
            + action
            + " after their first run, since an edited save could make them.\nTo allow it, use "
            + how
            + ".");
  }

  private void guard(LuaValue library, String name, Consumer<Varargs> check) {
    wrap(
        library,
        name,
        false,
        args -> {
          check.accept(args);
          return args;
        });
  }

  private void wrap(LuaValue library, String name, boolean compiles, UnaryOperator<Varargs> check) {
    if (library.istable() && library.rawget(name).isfunction()) {
      library.rawset(name, new Builtin(name, new Guard(library.rawget(name), check, compiles)));
    }
  }
}
