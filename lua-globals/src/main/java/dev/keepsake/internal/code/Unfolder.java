package dev.keepsake.internal.code;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.internal.definitions.Carried;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.LocalName;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.threads.Wait;
import dev.keepsake.runtime.Vm;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.runtime.spi.Site;
import dev.keepsake.spi.Failures.Problem;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CoroutineImage;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** Turns closures and coroutines, as they were at a moment, into tables that a save can hold. */
public final class Unfolder {
  private static final String WRITE_IT_IN_A_SCRIPT =
      "Code from load, a driver or the console cannot be saved. Write it in one of the scripts.";

  /** What the closures of one function have in common. */
  private record Routine(
      Outline outline,
      CodeMark mark,
      List<Outline.Origin> origins,
      List<LuaValue> names,
      Map<Integer, Frame> frames) {}

  private record Frame(CodeMark mark, Site site, List<LuaValue> keys, int[] loops) {}

  /** Ends the unfolding of a value that cannot be saved. */
  private static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Problem problem;

    Refused(String what, String remedy) {
      super(what, null, false, false);
      problem = new Problem(what, remedy);
    }
  }

  private final DefinitionIndex index;
  private final Moment moment;
  private final Consumer<Definition> hold;
  private final Predicate<LuaValue> keepsUnread;
  private final Map<Code.Kind, CodeMark> marks = new EnumMap<>(Code.Kind.class);
  private final Map<Prototype, Optional<Routine>> functions = new IdentityHashMap<>();
  private final List<Routine> inOrder = new ArrayList<>();

  /** By closure, coroutine or {@link UpValue}: its table, or the {@link Problem} with it. */
  private final UnfoldedValues unfolded;

  /** Filled only for the present moment, which is when a reload needs it. */
  private final Map<LuaValue, UpValue> localsByTable = new IdentityHashMap<>();

  private boolean keptUnread;

  /**
   * Prepares to unfold.
   *
   * @param hold hears of each top-level local that is used, which the tables leave out
   * @param keepsUnread whether to keep a reference in a local that is never read again
   * @param useMarks whether no other walk does, until this one has ended
   */
  public Unfolder(
      DefinitionIndex index,
      Moment moment,
      Consumer<Definition> hold,
      Predicate<LuaValue> keepsUnread,
      boolean useMarks) {
    this.unfolded = new UnfoldedValues(useMarks);
    this.index = index;
    this.moment = moment;
    this.hold = hold;
    this.keepsUnread = keepsUnread;
  }

  /** Whether a value is of a kind that is saved this way, unless it is a definition. */
  public static boolean handles(LuaValue value) {
    return value instanceof LuaClosure
        || value instanceof LuaThread
        || Coroutines.inside(value) != null
        || Vm.stateOfMatches(value) != null;
  }

  /**
   * The table for a value that this {@link #handles}, or null if there is a {@link #problemWith}
   * it.
   */
  public @Nullable LuaTable unfold(LuaValue value) {
    Object known = unfolded.get(value);
    if (known == null) {
      try {
        known = tableFor(value);
      } catch (Refused refused) {
        known = refused.problem;
      }
      unfolded.put(value, known);
    }
    return known instanceof LuaTable table ? table : null;
  }

  public Problem problemWith(LuaValue value) {
    return (Problem) Objects.requireNonNull(unfolded.get(value));
  }

  /**
   * For a stand-in that is saved as a table, or a local in one, that table. Any other value stays.
   */
  public LuaValue carried(LuaValue value) {
    if (value instanceof KeptLocal kept) {
      return local(kept.local);
    }
    Carried carried = Carried.of(value);
    return carried == null || carried.table == null ? value : carried.table;
  }

  /** The table that has been made for a value, if any. */
  public @Nullable LuaTable known(LuaValue value) {
    return unfolded.get(value) instanceof LuaTable table ? table : null;
  }

  /** The closures and coroutines that have been unfolded. */
  public Stream<LuaValue> values() {
    return unfolded.values();
  }

  /** By table, the locals that have been unfolded. */
  Map<LuaValue, UpValue> locals() {
    return localsByTable;
  }

  /** Whether a reference was kept that a second try could leave out. */
  public boolean keptUnread() {
    return keptUnread;
  }

  /** The files of the functions that have been named. */
  public Stream<ScriptFile> files() {
    return inOrder.stream().map(each -> Descriptions.fileOf(each.outline)).distinct();
  }

  /**
   * The closures and waits from before a reload that neither today's code nor retired code can
   * take.
   */
  public List<String> unfit(Supplier<TodaysCode> code) {
    if (inOrder.isEmpty()) {
      return List.of();
    }
    TodaysCode today = code.get();
    List<String> unfit = new ArrayList<>();
    for (Routine function : inOrder) {
      if (!today.ships(Descriptions.fileOf(function.outline))) {
        boolean isClosure =
            values()
                .anyMatch(
                    each ->
                        each instanceof LuaClosure closure
                            && closure.p == function.outline.function);
        Stream.concat(
                Stream.of(function.mark).filter(unused -> isClosure),
                function.frames.values().stream().map(Frame::mark))
            .map(CodeMark::code)
            .filter(each -> !Verdict.on(each, today).works())
            .map(OwnCodecs::describe)
            .forEach(unfit::add);
      }
    }
    return unfit;
  }

  /** The value that a saved table has under a key that was removed. */
  public LuaValue removed() {
    return mark(Code.Kind.REMOVED);
  }

  private CodeMark mark(Code.Kind kind) {
    return marks.computeIfAbsent(kind, CodeMark::of);
  }

  private LuaTable tableFor(LuaValue value) {
    if (value instanceof LuaThread thread) {
      return coroutine(thread);
    } else if (value instanceof LuaClosure closure) {
      return closure(closure);
    }
    LuaTable progress = Vm.stateOfMatches(value);
    LuaTable table = mark(progress == null ? Code.Kind.WRAP : Code.Kind.GMATCH).newTable(1);
    if (progress == null) {
      Tables.append(table, Keys.COROUTINE, Objects.requireNonNull(Coroutines.inside(value)));
    } else {
      moment.look(progress).forEach(table::rawset);
    }
    return table;
  }

  private @Nullable Routine functionOf(LuaClosure closure) {
    return functions
        .computeIfAbsent(
            closure.p,
            code -> Optional.ofNullable(Descriptions.outlineOf(code)).map(this::describe))
        .orElse(null);
  }

  private Routine describe(Outline outline) {
    List<LuaValue> names = outline.upvalues().stream().<LuaValue>map(LuaValue::valueOf).toList();
    Routine function =
        new Routine(
            outline,
            new CodeMark(Descriptions.closure(outline)),
            IntStream.range(0, names.size()).mapToObj(outline::originOf).toList(),
            names,
            new LinkedHashMap<>());
    inOrder.add(function);
    return function;
  }

  private LuaTable closure(LuaClosure closure) {
    Routine function = functionOf(closure);
    if (function == null) {
      throw new Refused(
          "the function made at " + Vm.madeAt(closure) + " has no name", WRITE_IT_IN_A_SCRIPT);
    }
    LuaTable table = function.mark.newTable(closure.upValues.length);
    for (int i = 0; i < closure.upValues.length; i++) {
      Outline.Origin origin = function.origins.get(i);
      Definition named =
          origin == Outline.Origin.ENVIRONMENT ? null : index.findInAnyRun(closure.upValues[i]);
      if (origin == Outline.Origin.OTHER) {
        refuseEnvironment(function.names.get(i), closure);
        table.rawset(
            function.names.get(i),
            named == null ? local(closure.upValues[i]) : new LocalName(named));
      } else if (named != null) {
        hold.accept(named);
      }
    }
    return table;
  }

  private static void refuseEnvironment(LuaValue name, LuaClosure function) {
    if (name.raweq(LuaValue.ENV)) {
      throw new Refused(
          "the function made at " + Vm.madeAt(function) + " has an _ENV of its own",
          "No save may supply that. Pass the table as an ordinary local.");
    }
  }

  private LuaValue local(UpValue local) {
    if (unfolded.get(local) instanceof LuaTable known) {
      return known;
    }
    LuaTable table = mark(Code.Kind.LOCAL).newTable(1);
    Tables.append(table, Definition.VALUE, moment.get(local));
    if (moment == Moment.NOW) {
      localsByTable.put(table, local);
    }
    unfolded.put(local, table);
    return table;
  }

  private LuaTable coroutine(LuaThread thread) {
    CoroutineImage image = thread.isMainThread() ? null : moment.look(thread);
    if (image == null || (image.isRunning() && image.schedule() == null)) {
      throw new Refused(
          "it is a coroutine that is running", "Save from outside it, or run it as a GameThread.");
    }
    Object note = image.schedule() instanceof Wait wait ? wait.standIn() : image.schedule();
    if (note instanceof Missing missing && carried(missing) != missing) {
      return carried(missing).checktable();
    } else if (note instanceof Missing missing) {
      throw new Refused("it stands in for " + missing.name() + ", which is gone", "Replace it.");
    }
    LuaTable table = mark(Code.Kind.COROUTINE).newTable(image.schedule() == null ? 1 : 6);
    if (image.status() == LuaThread.STATUS_DEAD || Wait.isInRealTime(image.schedule())) {
      Tables.append(table, Keys.STATUS, Keys.DEAD);
      return table;
    }
    for (int i = 0; i < image.calls().size(); i++) {
      table.rawset(i + 1, call(image.calls().get(i)));
    }
    Tables.append(
        table, Keys.STATUS, image.status() == LuaThread.STATUS_INITIAL ? Keys.NEW : Keys.SUSPENDED);
    if (image.schedule() instanceof Wait wait) {
      wait.writeTo(table, image.isRunning());
    }
    Tables.append(table, Keys.FUNCTION, image.body());
    Tables.append(table, Keys.GIVEN, Keys.pack(image.isRunning() ? Wait.LOADED : image.given()));
    return table;
  }

  private LuaTable call(CoroutineImage.Call call) {
    if (call instanceof CoroutineImage.Waiting waiting) {
      return frame(waiting);
    }
    LuaTable table = mark(Code.Kind.PCALL).newTable(1);
    Tables.append(table, Keys.HANDLER, ((CoroutineImage.Protected) call).handler());
    return table;
  }

  private LuaTable frame(CoroutineImage.Waiting call) {
    Routine function = functionOf(call.function());
    if (function == null) {
      throw new Refused(
          "it is a coroutine that waits in the function made at "
              + Vm.madeAt(call.function())
              + ", which has no name",
          WRITE_IT_IN_A_SCRIPT);
    }
    Frame frame =
        function.frames.computeIfAbsent(
            call.pc(), pc -> describe(function.outline, pc, call.function()));
    LuaTable table = frame.mark.newTable(frame.keys.size() + 1);
    Tables.append(table, Keys.FUNCTION, call.function());
    for (int register = 0; register < frame.keys.size(); register++) {
      UpValue captured = call.captured().isEmpty() ? null : call.captured().get(register);
      LuaValue value = captured == null ? call.registers()[register] : local(captured);
      if (Tables.isReference(value)
          && register < frame.site.locals().size()
          && !frame.site.locals().get(register).needed()) {
        keptUnread = true;
        value = keepsUnread.test(value) ? value : mark(Code.Kind.DROPPED);
      }
      Tables.append(table, frame.keys.get(register), value);
    }
    for (int loop : frame.loops) {
      Loops.save(table, frame.keys, loop, index, moment);
    }
    if (call.extras().narg() > 0) {
      Tables.append(table, Keys.EXTRAS, Keys.pack(call.extras()));
    }
    if (frame.site.callee().startsWith("metamethod ")) {
      // A register counts from the last local, since a patch may add locals.
      boolean joins = Lua.GET_OPCODE(call.function().p.code[call.pc()]) == Lua.OP_CONCAT;
      Tables.append(
          table,
          Keys.PROGRESS,
          LuaValue.valueOf(call.progress() - (joins ? frame.site.locals().size() : 0)));
    }
    return table;
  }

  private static Frame describe(Outline function, int pc, LuaClosure closure) {
    Site site =
        function
            .siteAt(pc)
            .orElseThrow(
                () ->
                    new Refused(
                        "it is a thread that a debug hook has interrupted",
                        "Save from the thread's own code."));
    site.locals()
        .forEach(
            local -> refuseEnvironment(LuaValue.valueOf(Keys.sourceName(local.name())), closure));
    Code code = Descriptions.frame(function, site);
    return new Frame(
        new CodeMark(code),
        site,
        Keys.ofRegisters(code.getWait().getLocalsList(), site.temporaries()),
        Loops.of(site));
  }
}
