package dev.keepsake.qa;

import dev.keepsake.qa.internal.Wording;
import dev.keepsake.qa.internal.XmlReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What a run found.
 *
 * @param results one for each {@link Check}
 * @param failures each fault once, however many saves show it
 * @param corpus the shipped saves that were tried
 * @param notes what limited the run, though it failed no check
 */
public record Report(
    List<Result> results,
    List<Failure> failures,
    List<Path> corpus,
    List<String> notes,
    long seed) {
  /** How a check went. */
  public enum Status {
    PASSED,
    FAILED,
    /** The run lacked what the check needs, such as an old game or a corpus. */
    NOT_RUN
  }

  /**
   * How one check went.
   *
   * @param detail how much was tried, how many faults there are, or why it could not run
   */
  public record Result(Check check, Status status, String detail) {}

  public Report {
    results = List.copyOf(results);
    failures = List.copyOf(failures);
    corpus = List.copyOf(corpus);
    notes = List.copyOf(notes);
  }

  /** Whether no check failed. Some may not have run. */
  public boolean passed() {
    return failures.isEmpty();
  }

  /** How this check went. */
  public Status status(Check check) {
    return results.stream()
        .filter(each -> each.check() == check)
        .findFirst()
        .orElseThrow()
        .status();
  }

  /** Writes the report as the JUnit XML that CI servers read. */
  public void writeJunitXml(Path file) throws IOException {
    XmlReport.write(this, file);
  }

  /** The report as {@code keepsake compat} prints it. */
  @Override
  public String toString() {
    return Wording.report(this);
  }
}
