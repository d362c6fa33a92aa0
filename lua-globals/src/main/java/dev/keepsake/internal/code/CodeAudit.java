package dev.keepsake.internal.code;

import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.runtime.spi.Site;
import dev.keepsake.spi.GameProbe;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.Lua;

/** Finds the closures and waits that a save of some scripts could hold, without running them. */
public final class CodeAudit {
  private static final Set<String> WAITS = Set.of("Sleep", "WaitMsg", "WaitWakeup", "yield");
  private static final int LINES_AROUND = 3;

  private final Set<String> waiting = new HashSet<>(WAITS);

  private CodeAudit() {}

  public static List<GameProbe.CodePlace> of(Collection<ScriptFile> files) {
    List<Outline> functions =
        files.stream()
            .flatMap(file -> file.outline().all())
            .filter(each -> each.parent != null)
            .toList();
    CodeAudit audit = new CodeAudit();
    for (int known = 0; known < audit.waiting.size(); ) {
      known = audit.waiting.size();
      functions.stream()
          .filter(each -> !each.step.endsWith(")") && audit.waits(each))
          .forEach(each -> audit.waiting.add(lastName(each.step)));
    }
    List<GameProbe.CodePlace> places = new ArrayList<>();
    for (Outline function : functions) {
      Outline outer = Objects.requireNonNull(function.parent);
      boolean isDefinition =
          function.function instanceof CompiledFunction compiled && compiled.definition != null;
      if (outer.parent != null
          && !isDefinition
          && (function.escapes || (audit.waits(outer) && !function.step.endsWith(")")))) {
        places.add(place(Descriptions.closure(function), function));
      }
      audit
          .waitsIn(function)
          .filter(site -> leavesAFrame(function, site))
          .forEach(site -> places.add(place(Descriptions.frame(function, site), function)));
    }
    return places;
  }

  private static String lastName(String text) {
    return text.replaceFirst("\\(\\)$", "").replaceFirst("^.*[.:]", "");
  }

  private boolean waits(Outline function) {
    return waitsIn(function).findAny().isPresent();
  }

  private Stream<Site> waitsIn(Outline function) {
    return function.body().sites().stream()
        .filter(
            site ->
                waiting.contains(lastName(site.callee()))
                    || (site.callee().endsWith("pcall()")
                        && function.children.stream()
                            .anyMatch(each -> each.step.equals(site.callee()) && waits(each))));
  }

  private static boolean leavesAFrame(Outline function, Site site) {
    return Lua.GET_OPCODE(function.function.code[site.pc()]) != Lua.OP_TAILCALL
        || WAITS.contains(lastName(site.callee()))
        || site.callee().endsWith("pcall()");
  }

  private static GameProbe.CodePlace place(Code code, Outline function) {
    ScriptFile file = Descriptions.fileOf(function);
    Scripts.Builder needed = Scripts.newBuilder();
    file.addTo(needed);
    return new GameProbe.CodePlace(code, needed.getFiles(0), excerpt(function, code.getLine()));
  }

  /** Says how today's scripts take a closure or a wait of an earlier release. */
  public static GameProbe.CodeVerdict check(Code code, TodaysCode scripts) {
    Verdict verdict = Verdict.on(code, scripts);
    Outline today = verdict.today();
    Fit fit = verdict.fit();
    Site site = fit == null ? null : fit.site();
    int line =
        today == null
            ? 0
            : site != null
                ? site.line()
                : today.function.linedefined
                    + Math.min(
                        LINES_AROUND, today.function.lastlinedefined - today.function.linedefined);
    return new GameProbe.CodeVerdict(
        verdict.works() ? "" : verdict.problem(),
        fit != null && fit.changedOnBothSides(),
        today == null
            ? ""
            : Descriptions.fileOf(today).shown()
                + ":"
                + (site == null ? today.function.linedefined : line),
        today == null ? List.of() : excerpt(today, line));
  }

  private static List<String> excerpt(Outline function, int line) {
    List<String> lines = Descriptions.fileOf(function).lines();
    int first = Math.max(function.function.linedefined, line - LINES_AROUND);
    int last =
        Math.min(Math.min(function.function.lastlinedefined, line + LINES_AROUND), lines.size());
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> String.format(Locale.ROOT, "%4d | %s", number, lines.get(number - 1)))
        .toList();
  }
}
