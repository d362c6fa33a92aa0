package dev.keepsake.internal.code;

import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.runtime.spi.Outline;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a saved closure or wait, as far as its function's source can tell.
 *
 * @param today its function in today's scripts, if there is one
 * @param problem why today's code cannot take it, as a clause, or ""
 * @param retired whether a retired release can, if today's code cannot
 */
record Verdict(@Nullable Outline today, @Nullable Fit fit, String problem, boolean retired) {
  static final String GONE =
      "the scripts no longer have that function, or cannot tell it from another";

  static Verdict on(Code code, TodaysCode scripts) {
    Outline today = scripts.find(code);
    Fit fit = today == null || code.getKind() != Code.Kind.FRAME ? null : Fit.of(code, today);
    String problem =
        today == null ? GONE : fit != null ? fit.problem() : lacks(code, today, scripts);
    Outline retired = problem.isEmpty() ? null : scripts.findRetired(code);
    return new Verdict(
        today, fit, problem, retired != null && lacks(code, retired, scripts).isEmpty());
  }

  private static String lacks(Code code, Outline function, TodaysCode scripts) {
    List<TodaysCode.Source> sources = scripts.sourcesOf(function, code);
    return IntStream.range(0, sources.size())
        .filter(
            i ->
                sources.get(i).today() == null
                    && (sources.get(i).savedName().isnil()
                        || !code.getUpvaluesList()
                            .contains(sources.get(i).savedName().tojstring())))
        .mapToObj(i -> Fit.lacking(function.upvalues().get(i)).problem())
        .findFirst()
        .orElse("");
  }

  boolean works() {
    return problem.isEmpty() || retired;
  }
}
