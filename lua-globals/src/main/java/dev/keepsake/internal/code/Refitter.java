package dev.keepsake.internal.code;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.threads.Wait;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.luaj.vm2.CoroutineImage;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;

/** Gives the saved closures and coroutines the code of a reload, by the rules of a load. */
public final class Refitter {
  private final UnaryOperator<LuaValue> today;
  private final CoroutineFolder coroutines;
  private final Unfolder unfolder;
  private final ClosureFolder closures;
  private final Set<LuaValue> saved = Lua.identitySet();
  private final Set<String> retired = new LinkedHashSet<>();
  private final Set<String> unfit = new LinkedHashSet<>();

  /**
   * Prepares to refit.
   *
   * @param values the closures and coroutines that a save would have held
   * @param today for any value, what the game is to have
   */
  public Refitter(
      Vm vm,
      TodaysCode code,
      DefinitionIndex index,
      Stream<LuaValue> values,
      UnaryOperator<LuaValue> today) {
    this.today = today;
    unfolder = new Unfolder(index, Moment.NOW, local -> {}, value -> true, false);
    closures = new ClosureFolder(vm, code, unfolder.locals());
    coroutines =
        new CoroutineFolder(
            closures,
            index,
            value -> index.findInAnyRun(value) == null ? unfolder.unfold(value) : null,
            today);
    values.forEach(saved::add);
  }

  /** For a saved closure that fits, a new one that shares its locals. Any other value stays. */
  public LuaValue replacement(LuaValue value) {
    LuaTable table =
        value instanceof LuaClosure && saved.contains(value) ? unfolder.unfold(value) : null;
    if (table == null) {
      return value;
    }
    Code code = Objects.requireNonNull(CodeMark.on(table)).code;
    ClosureFolder.Made made = closures.fold(table, code);
    Folder.noteIfRetired(made.closure(), code, retired);
    if (made.closure() == null) {
      unfit.add(OwnCodecs.describe(code) + " (" + made.problem() + ")");
    }
    return Objects.requireNonNullElse(made.closure(), value);
  }

  /**
   * Changes a coroutine in place, which cannot be undone. One that is running, is not saved or does
   * not fit keeps its code.
   */
  public void refit(LuaThread thread) {
    CoroutineImage image = Moment.NOW.look(thread);
    boolean isSaved =
        saved.contains(thread)
            && Missing.of(thread) == null
            && !Wait.isInRealTime(image.schedule());
    LuaTable table =
        isSaved && image.status() == LuaThread.STATUS_SUSPENDED ? unfolder.unfold(thread) : null;
    CoroutineFolder.Plan plan = table == null ? null : coroutines.plan(table);
    if (table != null && plan != null && plan.unfit() == null) {
      Folder.noteIfRetired(plan, retired);
      coroutines.imageOf(table, plan, image.schedule()).applyTo(thread);
    } else if (plan != null && plan.unfit() != null) {
      unfit.add(OwnCodecs.describe(plan.unfit()) + " (" + plan.problem() + ")");
    }
    Coroutines.replace(thread, today);
  }

  public List<String> retired() {
    return List.copyOf(retired);
  }

  /** What keeps its old code, each with the reason. */
  public List<String> unfit() {
    return List.copyOf(unfit);
  }
}
