package dev.keepsake.qa.internal;

import dev.keepsake.format.text.Literals;
import dev.keepsake.qa.Failure;
import dev.keepsake.qa.Report;
import dev.keepsake.qa.internal.checks.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Turns what a run found into text. All of it is safe to print. */
public final class Wording {
  private static final int SHOWN_SAVES = 5;
  private static final int MAX_LINE = 1000;

  private Wording() {}

  static Failure failure(FaultLog.Fault fault, Subject subject) {
    Finding finding = fault.finding();
    Outcome outcome = fault.smallest();
    List<String> lines =
        new ArrayList<>(List.of("error[" + finding.check().title() + "]: " + finding.summary()));
    if (!finding.place().isEmpty()) {
      lines.add("  --> " + finding.place());
    }
    finding.details().forEach(detail -> lines.add("  " + detail));
    labelled("steps", story(outcome, subject.oldGame != null), lines);
    List<String> saves =
        new ArrayList<>(fault.saves().stream().limit(SHOWN_SAVES).map(Path::toString).toList());
    if (fault.saves().size() > SHOWN_SAVES) {
      saves.add("and " + (fault.saves().size() - SHOWN_SAVES) + " more");
    }
    labelled("saves", saves, lines);
    labelled("fix", finding.remedy().lines().toList(), lines);
    String message = lines.stream().map(Wording::printable).collect(Collectors.joining("\n"));
    return new Failure(
        finding.check(),
        printable(finding.summary()),
        message,
        outcome.trial.before(),
        outcome.trial.after(),
        List.copyOf(fault.saves()));
  }

  private static List<String> story(Outcome outcome, boolean twoVersions) {
    List<String> lines = new ArrayList<>();
    boolean old = outcome.trial.origin() == Trial.Origin.OLD_GAME;
    for (String step : outcome.storyBefore) {
      lines.add(
          step
              + (lines.isEmpty() && twoVersions
                  ? (old ? ", on the old game" : ", on the new game")
                  : ""));
    }
    Trial.Shipped shipped = outcome.trial.shipped();
    if (outcome.save != null) {
      lines.add(
          shipped != null
              ? "load " + shipped.name()
              : old ? "save, and load into the new game" : "save, and load after a fresh start");
    }
    lines.addAll(outcome.storyAfter);
    return lines;
  }

  private static void labelled(String label, List<String> texts, List<String> lines) {
    for (int i = 0; i < texts.size(); i++) {
      lines.add(String.format(Locale.ROOT, "  %-7s%s", i == 0 ? label + ":" : "", texts.get(i)));
    }
  }

  static String printable(String line) {
    return Literals.printable(
        line.length() > MAX_LINE ? line.substring(0, MAX_LINE) + "..." : line);
  }

  public static String failures(List<Failure> failures) {
    return failures.stream().map(Failure::message).collect(Collectors.joining("\n\n"));
  }

  public static String report(Report report) {
    List<String> lines = new ArrayList<>();
    report.failures().forEach(failure -> lines.add(failure.message() + "\n"));
    for (Report.Result result : report.results()) {
      String status =
          switch (result.status()) {
            case PASSED -> "passed";
            case FAILED -> "FAILED";
            case NOT_RUN -> "not run";
          };
      lines.add(
          String.format(
              Locale.ROOT, "%-17s%-9s%s", result.check().title(), status, result.detail()));
    }
    lines.add("");
    report.notes().forEach(note -> lines.add("note: " + printable(note)));
    String corpus =
        report.corpus().isEmpty()
            ? ""
            : " and " + Literals.count(report.corpus().size(), "shipped save");
    lines.add(
        (report.passed() ? "No fault" : Literals.count(report.failures().size(), "fault"))
            + " found, with seed "
            + report.seed()
            + corpus
            + ".");
    return String.join("\n", lines);
  }
}
