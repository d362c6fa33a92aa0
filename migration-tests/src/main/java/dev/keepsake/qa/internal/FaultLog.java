package dev.keepsake.qa.internal;

import dev.keepsake.format.text.Literals;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.Failure;
import dev.keepsake.qa.Report;
import dev.keepsake.qa.internal.checks.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the outcomes of a run. It keeps each fault once, with its smallest case. */
final class FaultLog {
  /**
   * A fault.
   *
   * @param saves the files of the corpus that show it
   */
  record Fault(Finding finding, Outcome smallest, Set<Path> saves) {}

  private final Subject subject;
  private final Map<String, Fault> faults = new LinkedHashMap<>();
  private final Map<Check, Integer> trials = new EnumMap<>(Check.class);

  FaultLog(Subject subject) {
    this.subject = subject;
  }

  void record(Outcome outcome, @Nullable Path file, boolean shrink) {
    outcome.ran.forEach(check -> trials.merge(check, 1, Integer::sum));
    for (Finding finding : outcome.findings) {
      Fault fault =
          faults.computeIfAbsent(
              finding.key(),
              key -> {
                Outcome smallest =
                    shrink
                        ? Shrinker.shrink(outcome, key, trial -> Attempt.of(subject, trial))
                        : outcome;
                return new Fault(smallest.find(key).orElseThrow(), smallest, new LinkedHashSet<>());
              });
      if (file != null) {
        fault.saves.add(file);
      }
    }
  }

  /** Judges the faults that rest on shapes again, now that the run has learned all it will. */
  void reconsider() {
    for (Fault fault : all()) {
      Check check = fault.finding.check();
      String key = fault.finding.key();
      if ((check == Check.SHAPE || check == Check.NOTHING_LOST) && !fault.smallest.stopped) {
        Outcome again = Attempt.of(subject, fault.smallest.trial);
        again
            .find(key)
            .ifPresent(finding -> faults.put(key, new Fault(finding, again, fault.saves)));
        if (check == Check.SHAPE && again.ran.contains(check) && again.find(key).isEmpty()) {
          faults.remove(key);
        }
      }
    }
  }

  List<Fault> all() {
    return faults.values().stream()
        .sorted(Comparator.comparing(each -> each.finding.check()))
        .toList();
  }

  /** {@code reason} is why checks did not run, if it is the same for all. */
  Report report(List<Path> corpus, long seed, @Nullable String reason) {
    List<Failure> failures = all().stream().map(each -> Wording.failure(each, subject)).toList();
    List<Report.Result> results = new ArrayList<>();
    for (Check check : Check.values()) {
      long failed = failures.stream().filter(each -> each.check() == check).count();
      int count = trials.getOrDefault(check, 0);
      if (failed > 0) {
        results.add(
            new Report.Result(check, Report.Status.FAILED, Literals.count(failed, "fault")));
      } else if (count > 0) {
        results.add(new Report.Result(check, Report.Status.PASSED, Literals.count(count, "trial")));
      } else {
        results.add(
            new Report.Result(
                check, Report.Status.NOT_RUN, reason == null ? whyNot(check) : reason));
      }
    }
    return new Report(results, failures, corpus, List.copyOf(subject.notes), seed);
  }

  private String whyNot(Check check) {
    boolean needsPlay =
        check == Check.PLAYS_ON || check == Check.SAME_FUTURE || check == Check.FORGOTTEN_STATE;
    boolean needsOldSaves =
        check == Check.NOTHING_LOST || check == Check.SHAPE || check == Check.STILL_LINKED;
    if (needsPlay && !subject.plan.hasActions()) {
      return "it needs --play";
    } else if (needsOldSaves && subject.oldGame == null && subject.plan.corpus.isEmpty()) {
      return "it needs an old game or --corpus";
    }
    return faults.isEmpty() ? "there was no save to try it on" : "no trial came this far";
  }
}
