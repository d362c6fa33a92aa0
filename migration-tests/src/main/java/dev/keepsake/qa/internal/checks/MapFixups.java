package dev.keepsake.qa.internal.checks;

import static org.luaj.vm2.Lua.GETARG_A;
import static org.luaj.vm2.Lua.GETARG_B;
import static org.luaj.vm2.Lua.GETARG_Bx;
import static org.luaj.vm2.Lua.GETARG_C;
import static org.luaj.vm2.Lua.GET_OPCODE;
import static org.luaj.vm2.Lua.INDEXK;
import static org.luaj.vm2.Lua.ISK;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Bytecode;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.spi.GameProbe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Upvaldesc;

/**
 * Finds the fixups that use a map variable outside {@code ForEachMap}, and so miss the kept maps.
 * It reads their code, and that of the functions which they call by name, so no save need reach the
 * use.
 */
public final class MapFixups {
  /** Stands for a value that only running the code would tell. */
  private static final LuaValue UNKNOWN = LuaValue.NIL;

  /** A function that is made while the fixup runs. */
  private record Inner(Prototype code, List<LuaValue> captured) {}

  private final GameProbe probe;
  private final Predicate<String> isOfAMap;
  private final String mod;
  private final LuaValue old = new LuaTable();
  private final Set<Prototype> entered = new HashSet<>();

  /** Where each variable is first used. */
  private final Map<String, String> uses = new LinkedHashMap<>();

  private MapFixups(GameProbe probe, Predicate<String> isOfAMap, String mod) {
    this.probe = probe;
    this.isOfAMap = isOfAMap;
    this.mod = mod;
  }

  /**
   * Checks the fixups that are new in today's game. Changing one that the old game has would not
   * help, since players' saves have run it.
   */
  public static List<Finding> check(Version game, @Nullable Version oldGame) {
    Predicate<String> isOfAMap =
        name ->
            game.declared().has(name, Lifetime.MAP)
                || (oldGame != null && oldGame.declared().has(name, Lifetime.MAP));
    List<Finding> findings = new ArrayList<>();
    try (Instance today = game.start()) {
      today
          .probe
          .fixups()
          .forEach(
              (name, fixup) -> {
                if (oldGame == null || !oldGame.declared().hasFixup(name)) {
                  MapFixups reader = new MapFixups(today.probe, isOfAMap, PathSyntax.modOf(name));
                  reader.enter(fixup, List.of(reader.old));
                  if (!reader.uses.isEmpty()) {
                    findings.add(reader.explain(name));
                  }
                }
              });
    }
    return findings;
  }

  private Finding explain(String fixup) {
    return new Finding(
        Check.NOTHING_LOST,
        "the fixup " + fixup,
        "the fixup " + fixup + " uses " + String.join(", ", uses.keySet()) + " outside ForEachMap",
        uses.values().iterator().next(),
        List.of("The game keeps maps, and this reaches only the map that was running at the save."),
        "Run that part for every map:\n  function SavegameFixups."
            + PathSyntax.withoutMod(fixup)
            + "() "
            + Fixups.EACH_MAP
            + " ... end) end");
  }

  private void enter(LuaValue function, List<LuaValue> arguments) {
    if (function instanceof LuaClosure closure) {
      read(closure.p, Stream.of(closure.upValues).map(UpValue::getValue).toList(), arguments);
    } else if (function.touserdata() instanceof Inner inner) {
      read(inner.code, inner.captured, arguments);
    }
  }

  /** Goes through the instructions once, in order, with what is known of each register. */
  private void read(Prototype code, List<LuaValue> captured, List<LuaValue> arguments) {
    if (!entered.add(code)) {
      return;
    }
    List<LuaValue> registers = new ArrayList<>(Collections.nCopies(code.maxstacksize + 1, UNKNOWN));
    for (int i = 0; i < Math.min(code.numparams, arguments.size()); i++) {
      registers.set(i, arguments.get(i));
    }
    IntFunction<LuaValue> operand = at -> ISK(at) ? code.k[INDEXK(at)] : registers.get(at);
    for (int pc = 0; pc < code.code.length; pc++) {
      int instruction = code.code[pc];
      int a = GETARG_A(instruction);
      int b = GETARG_B(instruction);
      int c = GETARG_C(instruction);
      String place = Bytecode.placeOf(code, pc);
      switch (GET_OPCODE(instruction)) {
        case Lua.OP_MOVE -> registers.set(a, registers.get(b));
        case Lua.OP_LOADK -> registers.set(a, code.k[GETARG_Bx(instruction)]);
        case Lua.OP_GETUPVAL -> registers.set(a, captured.get(b));
        case Lua.OP_GETTABUP -> registers.set(a, use(captured.get(b), operand.apply(c), place));
        case Lua.OP_GETTABLE -> registers.set(a, use(registers.get(b), operand.apply(c), place));
        case Lua.OP_SELF -> {
          LuaValue self = registers.get(b);
          registers.set(a, use(self, operand.apply(c), place));
          registers.set(a + 1, self);
        }
        case Lua.OP_SETTABUP -> use(captured.get(a), operand.apply(b), place);
        case Lua.OP_SETTABLE -> use(registers.get(a), operand.apply(b), place);
        case Lua.OP_CLOSURE ->
            registers.set(a, inner(code.p[GETARG_Bx(instruction)], registers, captured));
        case Lua.OP_CALL, Lua.OP_TAILCALL -> {
          call(registers.get(a), List.copyOf(registers.subList(a + 1, a + Math.max(1, b))));
          Collections.fill(registers.subList(a, registers.size()), UNKNOWN);
        }
        default -> {
          if (Lua.testAMode(GET_OPCODE(instruction))) {
            registers.set(a, UNKNOWN);
          }
        }
      }
    }
  }

  private static LuaValue inner(Prototype code, List<LuaValue> registers, List<LuaValue> captured) {
    List<LuaValue> own = new ArrayList<>();
    for (Upvaldesc local : code.upvalues) {
      own.add((local.instack ? registers : captured).get(local.idx));
    }
    return LuaValue.userdataOf(new Inner(code, own));
  }

  /** {@code pcall} and {@code table.sort} call their arguments at once. Other functions may not. */
  private void call(LuaValue function, List<LuaValue> arguments) {
    enter(function, arguments);
    LuaValue globals = probe.vm().globals();
    LuaValue sort =
        globals.rawget("table") instanceof LuaTable library ? library.rawget("sort") : UNKNOWN;
    if (function != UNKNOWN
        && List.of(globals.rawget("pcall"), globals.rawget("xpcall"), sort).contains(function)) {
      arguments.forEach(each -> enter(each, List.of()));
    }
  }

  /** Notes the use of a key, and returns its value. */
  private LuaValue use(LuaValue holder, LuaValue key, String place) {
    if (!(holder instanceof LuaTable table && key instanceof LuaString)) {
      return UNKNOWN;
    }
    String name = key.tojstring();
    Declaration<LuaValue> variable = probe.variableAt(table, name);
    if (variable != null && variable.lifetime() == Lifetime.MAP) {
      uses.putIfAbsent("the map variable " + variable.name(), place);
    } else if (table == old && isOfAMap.test(PathSyntax.inMod(mod, name))) {
      uses.putIfAbsent("old." + name, place);
    }
    boolean ofMod = probe.mods().stream().anyMatch(each -> each.globals() == table);
    return ofMod && table.rawget(key).isnil()
        ? probe.vm().globals().rawget(key)
        : table.rawget(key);
  }
}
