package dev.keepsake.qa.internal;

import dev.keepsake.qa.Failure;
import dev.keepsake.qa.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A report's line in a test runner: a check, or a shipped save.
 *
 * @param skipped why it did not run, or null
 */
record TestCase(String group, String name, List<Failure> failures, @Nullable String skipped) {
  static List<TestCase> of(Report report) {
    Map<Path, List<Failure>> bySave = new LinkedHashMap<>();
    report.corpus().forEach(save -> bySave.put(save, new ArrayList<>()));
    for (Failure failure : report.failures()) {
      failure
          .saves()
          .forEach(save -> bySave.computeIfAbsent(save, unused -> new ArrayList<>()).add(failure));
    }
    List<TestCase> cases = new ArrayList<>();
    bySave.forEach(
        (save, failures) ->
            cases.add(new TestCase("saves", Wording.printable(save.toString()), failures, null)));
    for (Report.Result result : report.results()) {
      cases.add(
          new TestCase(
              "checks",
              result.check().title(),
              report.failures().stream().filter(each -> each.check() == result.check()).toList(),
              result.status() == Report.Status.NOT_RUN ? "not run: " + result.detail() : null));
    }
    return cases;
  }
}
