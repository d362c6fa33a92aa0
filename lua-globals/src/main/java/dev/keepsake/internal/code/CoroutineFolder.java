package dev.keepsake.internal.code;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.LocalName;
import dev.keepsake.internal.threads.Wait;
import dev.keepsake.runtime.Digests;
import dev.keepsake.runtime.References;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.runtime.spi.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CoroutineImage;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.UpValue;

/**
 * Fits a saved coroutine's calls to today's code or, if any does not fit, to the code that they
 * had.
 */
final class CoroutineFolder {
  /** One call. All but the table are null for a {@code pcall}. */
  record Call(LuaTable table, @Nullable LuaClosure function, @Nullable Fit fit) {}

  /** The calls, or the first that does not fit and why. */
  record Plan(List<Call> calls, @Nullable Code unfit, String problem) {}

  private record Fitted(Fit fit, int[] loops) {}

  private static final Pattern COUNTER = Pattern.compile("\\(for (index|limit|step)");

  private final ClosureFolder closures;
  private final DefinitionIndex index;
  private final Function<LuaValue, @Nullable LuaTable> tableOf;
  private final UnaryOperator<LuaValue> today;
  private final Map<Code, Map<Prototype, Fitted>> fits = new IdentityHashMap<>();

  /**
   * Prepares to fold.
   *
   * @param tableOf for a closure that is no definition, its saved table
   * @param today for any saved value, what the game is to have
   */
  CoroutineFolder(
      ClosureFolder closures,
      DefinitionIndex index,
      Function<LuaValue, @Nullable LuaTable> tableOf,
      UnaryOperator<LuaValue> today) {
    this.closures = closures;
    this.index = index;
    this.tableOf = tableOf;
    this.today = today;
  }

  Plan plan(LuaTable coroutine) {
    Plan current = plan(coroutine, false);
    Plan retired = current.unfit == null ? current : plan(coroutine, true);
    return retired.unfit == null ? retired : current;
  }

  private Plan plan(LuaTable coroutine, boolean asSaved) {
    List<Call> calls = new ArrayList<>(coroutine.rawlen());
    List<Fit> changed = new ArrayList<>(0);
    Code last = null;
    for (int i = 1; i <= coroutine.rawlen(); i++) {
      LuaValue frame = coroutine.rawget(i);
      if (CodeMark.isOn(frame, Code.Kind.PCALL)) {
        calls.add(new Call(frame.checktable(), null, null));
        continue;
      }
      Keys.require(CodeMark.isOn(frame, Code.Kind.FRAME), "a coroutine holds what is no call");
      Code code = Objects.requireNonNull(CodeMark.on(frame)).code;
      ClosureFolder.Made made = functionOf(frame.rawget(Keys.FUNCTION), code, asSaved);
      LuaClosure function = made.closure();
      Fitted fitted =
          function == null
              ? null
              : fits.computeIfAbsent(code, unused -> new IdentityHashMap<>())
                  .computeIfAbsent(function.p, each -> fit(code, each));
      String problem =
          fitted == null
              ? made.problem()
              : problemWith(frame.checktable(), fitted, code, coroutine.rawget(Wait.MESSAGE));
      if (fitted == null || !problem.isEmpty()) {
        return new Plan(List.of(), code, problem);
      } else if (!fitted.fit.changes().isEmpty()) {
        changed.add(fitted.fit);
        last = code;
      }
      calls.add(new Call(frame.checktable(), function, fitted.fit));
    }
    String problem = changed.size() > 1 ? Fit.problemOfAll(changed) : "";
    return new Plan(calls, problem.isEmpty() ? null : last, problem);
  }

  private static Fitted fit(Code code, Prototype function) {
    Outline outline = Descriptions.outlineOf(function);
    Fit fit = outline == null ? Fit.not(Verdict.GONE) : Fit.of(code, outline);
    return new Fitted(fit, fit.site() == null ? new int[0] : Loops.of(fit.site()));
  }

  private ClosureFolder.Made functionOf(LuaValue saved, Code frame, boolean asSaved) {
    LuaTable table = tableOf.apply(saved);
    CodeMark mark = table == null ? null : CodeMark.on(table);
    ClosureFolder.Made current =
        table != null && mark != null
            ? closures.fold(table, mark.code)
            : new ClosureFolder.Made(
                today.apply(saved) instanceof LuaClosure closure && index.find(closure) != null
                    ? closure
                    : null,
                Verdict.GONE);
    LuaClosure function = current.closure();
    if (!asSaved || (function != null && isUnchanged(frame, function))) {
      return current;
    }
    return closures.makeRetired(
        frame, name -> table != null ? table.rawget(name) : localOf(function, name));
  }

  private static boolean isUnchanged(Code frame, LuaClosure function) {
    Outline outline = Descriptions.outlineOf(function.p);
    return outline != null && TodaysCode.isUnchanged(frame, outline);
  }

  private LuaValue localOf(@Nullable LuaClosure definition, LuaValue name) {
    LuaValue[] found = {LuaValue.NIL};
    References.forEachLocal(
        definition == null ? LuaValue.NIL : definition,
        (each, local) -> {
          Definition named = each.raweq(name) ? index.find(local) : null;
          found[0] = named == null ? found[0] : new LocalName(named);
        });
    return found[0];
  }

  private String problemWith(LuaTable frame, Fitted fitted, Code code, LuaValue message) {
    Site site = fitted.fit.site();
    if (site == null) {
      return fitted.fit.problem();
    }
    for (int i = 0; i < site.locals().size(); i++) {
      Site.Local local = site.locals().get(i);
      if (local.name().startsWith(Keys.ENVIRONMENT)
          || (local.needed()
              && CodeMark.is(frame.rawget(fitted.fit.keys().get(i)), Code.Kind.DROPPED))) {
        return Fit.lacking(local.name()).problem();
      }
    }
    for (int loop : fitted.loops) {
      if (Loops.hasShifted(frame, fitted.fit.keys(), loop, index, today)) {
        return "the table that its loop goes through has shifted";
      }
    }
    long name = message.isnil() ? 0 : Digests.of(message);
    return name != 0
            && code.getWait().getStringsList().contains(name)
            && !site.strings().contains(name)
        ? "it now waits for another message"
        : fitted.fit.problem();
  }

  /** The coroutine that a plan makes of a saved table. */
  CoroutineImage imageOf(LuaTable coroutine, Plan plan, @Nullable Object schedule) {
    LuaValue word = coroutine.rawget(Keys.STATUS);
    int status =
        word.raweq(Keys.NEW)
            ? LuaThread.STATUS_INITIAL
            : word.raweq(Keys.DEAD) ? LuaThread.STATUS_DEAD : LuaThread.STATUS_SUSPENDED;
    Keys.require(
        word.raweq(Keys.SUSPENDED)
            || (status != LuaThread.STATUS_SUSPENDED && plan.calls.isEmpty()),
        "a coroutine has no known status");
    List<CoroutineImage.Call> calls = new ArrayList<>(plan.calls.size());
    for (Call call : plan.calls) {
      calls.add(
          call.function == null || call.fit == null
              ? new CoroutineImage.Protected(today.apply(call.table.rawget(Keys.HANDLER)))
              : waiting(call.table, call.function, call.fit));
    }
    return new CoroutineImage(
        status,
        today.apply(coroutine.rawget(Keys.FUNCTION)),
        calls,
        schedule,
        Keys.unpack(coroutine.rawget(Keys.GIVEN), today));
  }

  private CoroutineImage.Waiting waiting(LuaTable frame, LuaClosure function, Fit fit) {
    Site site = Objects.requireNonNull(fit.site());
    LuaValue[] registers = new LuaValue[fit.keys().size()];
    Map<Integer, UpValue> captured = Map.of();
    for (int i = 0; i < registers.length; i++) {
      LuaValue saved = frame.rawget(fit.keys().get(i));
      String name = i < site.locals().size() ? site.locals().get(i).name() : "(";
      boolean hidden = name.charAt(0) == '(';
      if (!hidden && CodeMark.isOn(saved, Code.Kind.LOCAL)) {
        captured = captured.isEmpty() ? new HashMap<>() : captured;
        captured.put(i, Objects.requireNonNull(closures.localOf(saved)));
      }
      Keys.require(
          !hidden || saved instanceof LuaNumber || !COUNTER.matcher(name).lookingAt(),
          "a loop counts with what is no number");
      registers[i] =
          saved instanceof CodeMark || (!captured.isEmpty() && captured.containsKey(i))
              ? LuaValue.NIL
              : today.apply(saved);
    }
    int instruction = function.p.code[site.pc()];
    int progress = frame.rawget(Keys.PROGRESS).toint();
    if (Lua.GET_OPCODE(instruction) == Lua.OP_CONCAT) {
      progress += site.locals().size();
      Keys.require(
          progress >= Lua.GETARG_B(instruction) && progress < Lua.GETARG_C(instruction),
          "a concatenation is at none of its parts");
    }
    return new CoroutineImage.Waiting(
        function,
        site.pc(),
        registers,
        captured,
        Keys.unpack(frame.rawget(Keys.EXTRAS), today),
        progress);
  }

  /** What {@code ThreadFrames} gives for a saved coroutine. */
  static LuaTable framesOf(LuaTable coroutine, UnaryOperator<LuaValue> today) {
    LuaTable frames = new LuaTable();
    for (int i = coroutine.rawlen(); i >= 1; i--) {
      LuaValue frame = coroutine.rawget(i);
      CodeMark mark = CodeMark.on(frame);
      if (mark != null && mark.code.getKind() == Code.Kind.FRAME) {
        LuaTable locals = new LuaTable();
        for (String name : mark.code.getWait().getLocalsList()) {
          LuaValue saved = frame.rawget(LuaValue.valueOf(name));
          LuaValue value =
              CodeMark.isOn(saved, Code.Kind.LOCAL) ? saved.rawget(Definition.VALUE) : saved;
          locals.rawset(
              LuaValue.valueOf(Keys.sourceName(name)),
              name.startsWith("(") || value instanceof CodeMark
                  ? LuaValue.NIL
                  : today.apply(value));
        }
        frames.insert(
            0,
            ThreadFrames.entry(OwnCodecs.nameOf(mark.code), OwnCodecs.placeOf(mark.code), locals));
      }
    }
    return frames;
  }
}
