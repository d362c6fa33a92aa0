package dev.keepsake.qa.internal;

import dev.keepsake.qa.Report;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** A report as JUnit's dynamic tests. */
public final class JunitTests {
  private JunitTests() {}

  public static Stream<DynamicTest> of(Report report) {
    return TestCase.of(report).stream()
        .map(
            each ->
                DynamicTest.dynamicTest(
                    each.name(),
                    () -> {
                      if (!each.failures().isEmpty()) {
                        throw new AssertionFailedError(
                            Wording.failures(each.failures())
                                + "\n\nThe seed was "
                                + report.seed()
                                + ".");
                      } else if (each.skipped() != null) {
                        throw new TestAbortedException(each.skipped());
                      }
                    }));
  }
}
