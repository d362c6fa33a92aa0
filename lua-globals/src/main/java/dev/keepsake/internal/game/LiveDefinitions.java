package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.code.TodaysCode;
import dev.keepsake.internal.codec.Codecs;
import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.KeptDefinitions;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.definitions.StoreLog;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.internal.objects.JavaObjects;
import dev.keepsake.internal.scripts.ScriptRunner;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.UpValue;

/** The definitions that the scripts' latest run made, and what tells them from the game's state. */
public final class LiveDefinitions {
  private static final int MOST_LISTED = 20;

  final JavaObjects objects;
  final Codecs codecs;
  final NamePolicy policy;
  DefinitionIndex index;
  KeptDefinitions kept = new KeptDefinitions();
  ScriptValues scriptValues = ScriptValues.NONE;
  Copies copies = Copies.NONE;
  @Nullable ScriptRunner scripts;

  /** Returns once the latest background save has found its tables. */
  Runnable finishWalk = () -> {};

  /** All that a script can reach. */
  Supplier<List<LuaValue>> roots = List::of;

  LiveDefinitions(JavaObjects objects, NamePolicy policy) {
    this.objects = objects;
    this.codecs = new Codecs(objects.codecs());
    this.index = new DefinitionIndex(new StoreLog(() -> null), objects, () -> "", 0);
    this.policy = policy;
  }

  SaveScope scope() {
    return new SaveScope(
        index,
        kept,
        copies,
        codecs,
        policy,
        Moment.NOW,
        () -> todaysCode(new Resolver(index, Set.of(), false, path -> path), name -> name),
        objects,
        objects.unfolder(index::namedUserdata),
        true);
  }

  /** Undoes what the running game did to the definitions that it holds. */
  void undo() {
    kept.undo();
    settle();
  }

  /** Gives all that holds a Java definition which has been replaced the new one. */
  void settle() {
    UnaryOperator<LuaValue> replacement = index.replaced.settle();
    if (replacement != null) {
      List<LuaValue> all = new ArrayList<>(roots.get());
      for (Definition each : index.all()) {
        UpValue local = each.local();
        if (local != null && replacement.apply(local.getValue()) != local.getValue()) {
          local.setValue(replacement.apply(local.getValue()));
        }
        all.add(local == null ? each.value() : local.getValue());
      }
      Reachable reachable = new Reachable(all, objects);
      UnaryOperator<LuaValue> extended = objects.replaceInside(reachable.objects(), replacement);
      for (LuaValue holder : reachable.holders()) {
        if (holder instanceof LuaThread thread && !thread.isMainThread()) {
          Coroutines.replace(thread, extended);
        } else if (!codecs.isBuiltIn(holder)) {
          References.replace(holder, extended);
        }
      }
    }
  }

  TodaysCode todaysCode(Resolver resolver, UnaryOperator<String> fileToday) {
    return new TodaysCode(Objects.requireNonNull(scripts), resolver, fileToday);
  }

  /**
   * Throws if the roots hold any value that {@code missing} explains, and lists the first few.
   *
   * @param blame hears first of the mod, or the empty name, of each such value and of its root
   */
  void refuseMissing(
      Map<String, LuaValue> roots,
      Function<LuaValue, @Nullable Missing> missing,
      Consumer<String> blame) {
    List<Trail> trails =
        Trail.find(
            roots,
            scope()::forEachInside,
            value -> missing.apply(value) != null && Coroutines.inside(value) == null);
    for (Trail trail : trails) {
      blame.accept(PathSyntax.modOf(trail.root().substring(trail.root().lastIndexOf('.') + 1)));
      blame.accept(Objects.requireNonNull(missing.apply(trail.value())).mod);
    }
    List<Problem> problems =
        trails.stream()
            .limit(MOST_LISTED)
            .map(trail -> Objects.requireNonNull(missing.apply(trail.value())).at(trail.path()))
            .toList();
    if (!problems.isEmpty()) {
      int more = trails.size() - problems.size();
      throw new KeepsakeException(
          Failures.list(problems, "", "Also, ")
              + (more > 0 ? "\nAnd " + more + " more values are missing." : ""));
    }
  }

  /** Returns what puts this back as it is now. */
  Runnable checkpoint() {
    DefinitionIndex indexThen = index;
    ScriptValues valuesThen = scriptValues;
    Copies copiesThen = copies;
    KeptDefinitions keptThen = kept;
    return () -> {
      index = indexThen;
      scriptValues = valuesThen;
      copies = copiesThen;
      kept = keptThen;
    };
  }
}
