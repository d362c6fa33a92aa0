package dev.keepsake.internal.code;

import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.Naming;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.runtime.spi.Site;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.Prototype;

/** Writes down what a later release needs in order to find a function, or a wait in it, again. */
final class Descriptions {
  private static final int MAX_MARKS = 48;

  private Descriptions() {}

  static ScriptFile fileOf(Outline function) {
    return Objects.requireNonNull(ScriptFile.of(function.function));
  }

  /** Null for code from {@code load}, a driver or a console, and for a file's top level. */
  static @Nullable Outline outlineOf(Prototype function) {
    ScriptFile file = ScriptFile.of(function);
    return file == null || function == file.code ? null : file.outlineOf(function);
  }

  static Code closure(Outline function) {
    ScriptFile file = fileOf(function);
    List<String> steps = function.steps();
    Code.Builder code =
        Code.newBuilder()
            .setKind(Code.Kind.CLOSURE)
            .setFile(file.name)
            .setMod(file.mod)
            .setRealFile(Objects.requireNonNullElse(file.retiredAs, file.shown()))
            .addAllSteps(steps)
            .setLine(function.function.linedefined)
            .setDigest(function.digest)
            .setOuterDigest(Objects.requireNonNull(function.parent).digest)
            .setWhole(function.whole)
            .setContext(function.context)
            .addAllUpvalues(function.upvalues());
    Set<Long> others = new LinkedHashSet<>();
    file.outline()
        .all()
        .filter(
            each ->
                each != function && each.step.equals(function.step) && each.steps().equals(steps))
        .forEach(
            sibling -> {
              code.addSiblings(sibling.whole).addSiblingContexts(sibling.context);
              others.addAll(sibling.marks);
            });
    function.marks.stream()
        .filter(mark -> !others.contains(mark))
        .limit(MAX_MARKS)
        .forEach(code::addMarks);
    others.stream()
        .filter(mark -> !function.marks.contains(mark))
        .limit(4L * MAX_MARKS)
        .forEach(code::addSiblingMarks);
    for (Outline outer = function; outer != null && !code.hasAnchor(); outer = outer.parent) {
      if (outer.function instanceof CompiledFunction compiled
          && compiled.definition instanceof Definition named) {
        SavedObject.Builder anchor = new Naming().describe(named, false);
        anchor.getCluesBuilder().setRivalsListed(false);
        code.setAnchor(anchor).setAnchorSteps(outer.steps().size());
      }
    }
    return code.build();
  }

  static Code frame(Outline function, Site site) {
    Code.Wait.Builder wait =
        Code.Wait.newBuilder()
            .setOrdinal(site.ordinal())
            .setCallee(site.callee())
            .addAllClues(site.clues())
            .setCall(site.call())
            .addAllStrings(site.strings())
            .setShape(site.shape())
            .setTemporaries(site.temporaries())
            .addAllHeaders(function.body().headers())
            .addAllBefore(effects(function, site, true))
            .addAllAfter(effects(function, site, false));
    site.locals().forEach(local -> wait.addLocals(local.name()));
    site.nesting()
        .forEach(nest -> wait.addConstructs(nest.construct().number()).addNesting(nest.hash()));
    return closure(function).toBuilder()
        .setKind(Code.Kind.FRAME)
        .setLine(site.line())
        .setWait(wait)
        .build();
  }

  /**
   * The assignments and calls on one side of a wait. Its own statement's assignment is after it.
   */
  static List<Long> effects(Outline function, Site site, boolean before) {
    return function.body().effects().stream()
        .filter(
            each ->
                each.pc() < site.pc() == before
                    && !(each.pc() == site.pc() && each.exact() == site.call()))
        .flatMap(each -> Stream.of(each.exact(), each.rough()))
        .toList();
  }
}
