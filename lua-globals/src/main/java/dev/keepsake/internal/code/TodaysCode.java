package dev.keepsake.internal.code;

import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.scripts.ScriptRunner;
import dev.keepsake.runtime.spi.Outline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;

/**
 * Finds a saved function in today's scripts or a retired release's, and the locals that it may use.
 */
public final class TodaysCode {
  private final ScriptRunner scripts;
  private final Resolver resolver;
  private final UnaryOperator<String> fileToday;
  private final Map<Code, Optional<Outline>> found = new IdentityHashMap<>();
  private final Map<String, List<ScriptFile>> retiredFiles = new HashMap<>();
  private final Map<String, ScriptFile> files = new HashMap<>();

  /** {@code fileToday} gives the present name of a file, which may have moved. */
  public TodaysCode(ScriptRunner scripts, Resolver resolver, UnaryOperator<String> fileToday) {
    this.scripts = scripts;
    this.resolver = resolver;
    this.fileToday = fileToday;
    scripts.files().forEach(file -> files.put(file.name, file));
  }

  /** Whether a file is of today's run of the scripts, or of a retired release. */
  boolean ships(ScriptFile file) {
    return file.retiredAs != null || files.get(file.name) == file;
  }

  /** Today's version of a function, or null if it is gone or in doubt. */
  @Nullable Outline find(Code code) {
    return found.computeIfAbsent(code, unused -> Optional.ofNullable(search(code))).orElse(null);
  }

  private @Nullable Outline search(Code code) {
    List<String> steps = code.getStepsList();
    Definition anchor =
        code.getAnchor().getPathsCount() == 0 ? null : resolver.resolve(code.getAnchor());
    Outline around =
        anchor != null && anchor.value() instanceof LuaClosure closure
            ? Descriptions.outlineOf(closure.p)
            : null;
    ScriptFile file = files.get(fileToday.apply(code.getFile()));
    Outline match = null;
    if (around != null && code.getAnchorSteps() >= 0 && code.getAnchorSteps() <= steps.size()) {
      List<String> wanted =
          Stream.concat(around.steps().stream(), steps.stream().skip(code.getAnchorSteps()))
              .toList();
      match = code.getAnchorSteps() == steps.size() ? around : choose(code, named(around, wanted));
    }
    if (match == null && file != null) {
      match = choose(code, named(file.outline(), steps));
    }
    Outline scope = around != null || file == null ? around : file.outline();
    if (match == null && scope != null) {
      match =
          only(
              scope
                  .all()
                  .filter(
                      each ->
                          each.digest == code.getDigest()
                              && each.parent != null
                              && each.parent.digest == code.getOuterDigest()
                              && each.context == code.getContext()
                              && !code.getSiblingsList().contains(each.whole)
                              && !each.steps().equals(steps)));
    }
    return match != null
        ? match
        : only(
            files.values().stream()
                .filter(each -> each != file && each.mod.equals(code.getMod()))
                .flatMap(each -> named(each.outline(), steps).stream())
                .filter(each -> each.whole == code.getWhole()));
  }

  private static List<Outline> named(Outline scope, List<String> steps) {
    return scope.all().filter(each -> each.parent != null && each.steps().equals(steps)).toList();
  }

  private static @Nullable Outline only(Stream<Outline> candidates) {
    List<Outline> two = candidates.limit(2).toList();
    return two.size() == 1 ? two.get(0) : null;
  }

  /**
   * Picks the saved function from those with its name. Even if only one is left, that must resemble
   * it, since the patch may have removed the saved one.
   */
  private static @Nullable Outline choose(Code code, List<Outline> namesakes) {
    List<Outline> unchanged =
        namesakes.stream().filter(each -> each.whole == code.getWhole()).toList();
    Optional<Outline> same =
        unchanged.stream().filter(each -> each.context == code.getContext()).findFirst();
    if (same.isPresent()) {
      return same.get();
    }
    List<Outline> candidates =
        namesakes.stream().filter(each -> !code.getSiblingsList().contains(each.whole)).toList();
    List<Outline> inContext =
        namesakes.stream().filter(each -> each.context == code.getContext()).toList();
    if (!code.getSiblingContextsList().contains(code.getContext())
        && inContext.size() == 1
        && candidates.containsAll(inContext)) {
      return inContext.get(0);
    }
    ToLongFunction<Outline> shared =
        each -> code.getMarksList().stream().filter(each.marks::contains).count();
    long most = candidates.stream().mapToLong(shared).max().orElse(0);
    Outline best = only(candidates.stream().filter(each -> shared.applyAsLong(each) == most));
    boolean likeItself =
        best != null
            && 2 * most >= code.getMarksCount()
            && most > code.getSiblingMarksList().stream().filter(best.marks::contains).count();
    return likeItself ? best : null;
  }

  /** The very code that was saved, if a retired release has it. */
  @Nullable Outline findRetired(Code code) {
    List<ScriptFile> releases =
        retiredFiles.computeIfAbsent(
            code.getFile() + "\n" + code.getRealFile(),
            unused -> scripts.retired(code.getFile(), code.getRealFile()));
    return releases.stream()
        .flatMap(file -> named(file.outline(), code.getStepsList()).stream())
        .filter(
            each ->
                each.digest == code.getDigest()
                    && each.upvalues().equals(code.getUpvaluesList())
                    && (each.whole == code.getWhole()
                        || !code.getSiblingsList().contains(each.whole)))
        .min(Comparator.comparing(each -> each.whole != code.getWhole()))
        .orElse(null);
  }

  /** Whether a function's code is that which was saved, with its upvalues meaning the same. */
  static boolean isUnchanged(Code code, Outline function) {
    if (function.digest != code.getDigest()
        || function.function.upvalues.length != code.getUpvaluesCount()) {
      return false;
    }
    List<String> names = function.upvalues();
    return IntStream.range(0, names.size())
        .allMatch(
            i ->
                names.get(i).equals(code.getUpvalues(i))
                    || !code.getUpvaluesList().contains(names.get(i)));
  }

  /** Where a function gets one upvalue: today's local, or else the saved one of that name. */
  record Source(@Nullable UpValue today, LuaValue savedName) {}

  /**
   * For each upvalue, where it comes from. {@code _ENV} and top-level locals never come from a
   * save.
   */
  List<Source> sourcesOf(Outline function, Code saved) {
    ScriptFile own = Descriptions.fileOf(function);
    ScriptFile file = own.retiredAs == null ? own : files.get(fileToday.apply(own.name));
    List<String> names = function.upvalues();
    List<String> savedNames = isUnchanged(saved, function) ? saved.getUpvaluesList() : names;
    List<Source> sources = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Outline.Origin origin = function.originOf(i);
      UpValue today =
          origin == Outline.Origin.ENVIRONMENT
              ? scripts.environmentOf(file, own.mod)
              : origin == Outline.Origin.FILE && file != null
                  ? scripts.localsOf(file).get(names.get(i))
                  : null;
      boolean mayBeSaved = origin == Outline.Origin.OTHER && !names.get(i).equals(Keys.ENVIRONMENT);
      sources.add(
          new Source(today, mayBeSaved ? LuaValue.valueOf(savedNames.get(i)) : LuaValue.NIL));
    }
    return sources;
  }
}
