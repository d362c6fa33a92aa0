package dev.keepsake.data.internal.syntax;

/** Abandons the construct being read. It never leaves this package. */
final class SyntaxError extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Position at;
  private final String problem;

  SyntaxError(Position at, String problem) {
    super(problem, null, false, false);
    this.at = at;
    this.problem = problem;
  }

  void reportTo(ProblemSink report) {
    report.problem(at, problem);
  }
}
