package dev.keepsake.internal.code;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.objects.JavaObjects;
import dev.keepsake.internal.objects.ObjectFolder;
import dev.keepsake.runtime.Vm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** Makes a save's closures, coroutines and Java objects of their tables. */
public final class Folder {
  public final ObjectFolder objects;
  public final CarriedState carried;
  private final Vm vm;
  private final ClosureFolder closures;
  private final CoroutineFolder coroutines;

  /** Each saved table is marked with its place here, from 1. No save ever walks those tables. */
  private final List<LuaValue> made = new ArrayList<>();

  private final Deque<Map.Entry<LuaThread, LuaTable>> unfilled = new ArrayDeque<>();

  /** The saved tables of stand-ins, each with the table that is to hold the same in later saves. */
  private final Deque<Map.Entry<LuaTable, LuaTable>> uncopied = new ArrayDeque<>();

  private final Set<String> retired = new LinkedHashSet<>();
  private boolean anyMissing;

  public Folder(
      Vm vm, TodaysCode today, DefinitionIndex index, JavaObjects savable, CarriedState carried) {
    this.carried = carried;
    objects = savable.folder(this::replacement, this::carry);
    this.vm = vm;
    closures = new ClosureFolder(vm, today, new IdentityHashMap<>());
    coroutines =
        new CoroutineFolder(
            closures,
            index,
            value -> CodeMark.isOn(value, Code.Kind.CLOSURE) ? value.checktable() : null,
            this::replacement);
  }

  /** Takes out the keys that a table has only for {@code next} to go on from. */
  public static void removeMarkedKeys(LuaTable table) {
    Tables.forEach(
        table,
        (key, value) -> {
          if (CodeMark.is(value, Code.Kind.REMOVED)) {
            table.rawset(key, LuaValue.NIL);
            Tables.noteStepped(table);
          }
        });
  }

  /**
   * For a saved Java object, closure or coroutine, the value. The last two are empty until {@link
   * #fill}.
   */
  public LuaValue replacement(LuaValue saved) {
    CodeMark mark = CodeMark.on(saved);
    if (mark == null) {
      return objects.replacement(saved);
    }
    LuaTable table = saved.checktable();
    if (Tables.mark(table) == 0) {
      made.add(make(table, mark.code));
      Tables.setMark(table, made.size());
    }
    return made.get((int) Tables.mark(table) - 1);
  }

  private LuaValue make(LuaTable table, Code code) {
    return switch (code.getKind()) {
      case CLOSURE -> closure(table, code);
      case COROUTINE -> coroutine(table);
      case WRAP -> {
        Keys.require(
            CodeMark.isOn(table.rawget(Keys.COROUTINE), Code.Kind.COROUTINE),
            "a wrapped coroutine is none");
        yield Coroutines.wrap(replacement(table.rawget(Keys.COROUTINE)).checkthread());
      }
      case GMATCH -> {
        Keys.require(
            table.rawget(1).isstring() && table.rawget(2).isstring() && table.rawget(3).isinttype(),
            "a search has no text");
        yield vm.matches(
            LuaValue.listOf(new LuaValue[] {table.rawget(1), table.rawget(2), table.rawget(3)}));
      }
      default -> throw SaveException.damaged("a part of a function is outside it");
    };
  }

  private LuaValue closure(LuaTable table, Code code) {
    if (carried.isAbsent(code.getMod())) {
      return standIn(table, code, "");
    }
    ClosureFolder.Made closure = closures.fold(table, code);
    if (closure.closure() == null) {
      return standIn(table, code, closure.problem());
    }
    noteIfRetired(closure.closure(), code, retired);
    return closure.closure();
  }

  static void noteIfRetired(@Nullable LuaClosure function, Code code, Set<String> names) {
    ScriptFile file = function == null ? null : ScriptFile.of(function.p);
    if (file != null && file.retiredAs != null) {
      names.add(OwnCodecs.nameOf(code));
    }
  }

  static void noteIfRetired(CoroutineFolder.Plan plan, Set<String> names) {
    plan.calls()
        .forEach(
            call ->
                noteIfRetired(
                    call.function(),
                    Objects.requireNonNull(CodeMark.on(call.table())).code,
                    names));
  }

  private Missing standIn(LuaTable table, Code code, String problem) {
    List<String> mods = modsIn(table);
    Missing missing =
        mods.stream()
            .filter(carried::isAbsent)
            .findFirst()
            .map(mod -> Missing.ofAbsent(mod, PathSyntax.inMod(mod, OwnCodecs.nameOf(code))))
            .orElseGet(() -> unfit(code, problem));
    missing.mod =
        missing.mod.isEmpty() && !mods.isEmpty()
            ? (code.getMod().isEmpty() ? mods.get(0) : code.getMod())
            : missing.mod;
    carry(missing, table);
    return missing;
  }

  /** The mods whose code a closure or a coroutine runs, or whose locals it keeps. */
  private static List<String> modsIn(LuaTable table) {
    List<LuaValue> code = new ArrayList<>(List.of(table, table.rawget(Keys.FUNCTION)));
    for (int i = 1; i <= table.rawlen(); i++) {
      if (table.rawget(i) instanceof LuaTable frame) {
        code.addAll(List.of(frame, frame.rawget(Keys.FUNCTION)));
      }
    }
    for (LuaValue each : List.copyOf(code)) {
      if (CodeMark.isOn(each, Code.Kind.CLOSURE)) {
        Tables.forEach(each.checktable(), (name, local) -> code.add(local));
      }
    }
    return code.stream()
        .map(
            each ->
                each instanceof Missing missing
                    ? missing.mod
                    : Optional.ofNullable(CodeMark.on(each))
                        .map(mark -> mark.code.getMod())
                        .orElse(""))
        .filter(mod -> !mod.isEmpty())
        .toList();
  }

  private void carry(Missing standIn, LuaTable saved) {
    if (carried.any()) {
      uncopied.add(Map.entry(saved, carried.add(standIn)));
    }
  }

  /**
   * Fills the table that later saves hold for a stand-in. A coroutine's calls are copied, and all
   * else becomes today's values, which the running game may share.
   */
  private void copy(LuaTable saved, LuaTable copy) {
    Tables.forEach(
        saved, (key, value) -> copy.rawset(replacement(key), carriedValue(saved, value)));
    copy.setmetatable(saved.getmetatable());
  }

  private LuaValue carriedValue(LuaTable holder, LuaValue saved) {
    if (CodeMark.isOn(holder, Code.Kind.COROUTINE)
        && (CodeMark.isOn(saved, Code.Kind.FRAME) || CodeMark.isOn(saved, Code.Kind.PCALL))) {
      LuaTable call = new LuaTable();
      copy(saved.checktable(), call);
      return call;
    } else if (CodeMark.isOn(saved, Code.Kind.LOCAL)) {
      UpValue local = Objects.requireNonNull(closures.localOf(saved));
      carried.add(local);
      return new KeptLocal(local);
    }
    return replacement(saved);
  }

  private Missing unfit(Code code, String problem) {
    anyMissing = true;
    return new Missing(
        OwnCodecs.nameOf(code),
        "today's code does not fit the " + OwnCodecs.describe(code) + " (" + problem + ")",
        () ->
            "Ship the scripts that saved it in a folder named like 1.0.retired, or replace it in a fixup.");
  }

  /** It is filled later, since its calls may hold other coroutines, to any depth. */
  private LuaValue coroutine(LuaTable table) {
    LuaThread thread = new LuaThread(vm.globals(), LuaValue.NIL);
    unfilled.add(Map.entry(thread, table));
    return thread;
  }

  /**
   * Gives the closures and coroutines their values.
   *
   * @param found hears of each coroutine, with its saved table
   */
  public void fill(BiConsumer<LuaThread, LuaTable> found) {
    while (!unfilled.isEmpty() || !closures.unfilled.isEmpty() || !uncopied.isEmpty()) {
      if (!uncopied.isEmpty()) {
        Map.Entry<LuaTable, LuaTable> next = uncopied.remove();
        copy(next.getKey(), next.getValue());
      } else if (unfilled.isEmpty()) {
        LuaValue local = closures.unfilled.remove();
        Objects.requireNonNull(closures.locals.get(local))
            .setValue(replacement(local.rawget(Definition.VALUE)));
      } else {
        Map.Entry<LuaThread, LuaTable> next = unfilled.remove();
        fill(next.getKey(), next.getValue());
        found.accept(next.getKey(), next.getValue());
      }
    }
  }

  private void fill(LuaThread thread, LuaTable table) {
    CoroutineFolder.Plan plan =
        carried.any() && modsIn(table).stream().anyMatch(carried::isAbsent)
            ? new CoroutineFolder.Plan(
                List.of(), Code.newBuilder().addSteps("a thread").build(), "")
            : coroutines.plan(table);
    if (plan.unfit() != null) {
      Missing standIn = standIn(table, plan.unfit(), plan.problem());
      LuaTable frames = CoroutineFolder.framesOf(table, this::replacement);
      standIn.frames = frames;
      Coroutines.schedule(thread, standIn, LuaValue.NONE);
      return;
    }
    noteIfRetired(plan, retired);
    try {
      coroutines.imageOf(table, plan, null).applyTo(thread);
    } catch (IllegalArgumentException e) {
      throw SaveException.damaged(String.valueOf(e.getMessage()));
    }
  }

  /** Whether anything came back as a stand-in. */
  public boolean anyMissing() {
    return anyMissing || objects.anyMissing();
  }

  /** The names of what runs retired code. */
  public List<String> retired() {
    return List.copyOf(retired);
  }
}
