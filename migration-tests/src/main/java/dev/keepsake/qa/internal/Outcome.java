package dev.keepsake.qa.internal;

import dev.keepsake.format.SaveFile;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.checks.Finding;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What came of a {@link Trial}. It is filled in as the trial goes. */
final class Outcome {
  /** Less the steps that could not be played. */
  Trial trial;

  @Nullable SaveFile save;
  List<String> storyBefore = List.of();
  List<String> storyAfter = List.of();

  /** Whether a script did not end. */
  boolean stopped;

  final List<Finding> findings = new ArrayList<>();
  final Set<Check> ran = EnumSet.noneOf(Check.class);

  Outcome(Trial trial) {
    this.trial = trial;
  }

  void add(Check check, List<Finding> found) {
    ran.add(check);
    findings.addAll(found);
  }

  Optional<Finding> find(String key) {
    return findings.stream().filter(each -> each.key().equals(key)).findFirst();
  }
}
