package dev.keepsake.qa.internal;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.text.Literals;
import dev.keepsake.persistence.spi.LooseSaves;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.Failure;
import dev.keepsake.qa.Report;
import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.checks.Finding;
import dev.keepsake.qa.internal.checks.MapFixups;
import dev.keepsake.qa.internal.checks.OldCode;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.Moves;
import dev.keepsake.qa.internal.play.Trouble;
import dev.keepsake.qa.internal.play.Version;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One run of the kit: it learns today's game, then tries generated old saves, then the corpus. */
public final class Run {
  private static final int MAX_BEFORE = 24;
  private static final int MAX_AFTER = 12;

  /** With no actions, sequences differ only in their maps and random numbers. */
  private static final int TRIES_WITHOUT_ACTIONS = 8;

  private static final int MAX_PLAYS_PER_SAVE = 10;

  /** Each script that does not end takes its whole budget, so the run ends after a few. */
  private static final int MAX_STOPS = 3;

  private final Plan plan;
  private final long seed;
  private final int tries;
  private final Subject subject;
  private final List<Path> corpus;
  private final List<Path> tried = new ArrayList<>();
  private final FaultLog faults;

  private boolean started;
  private boolean reporting;
  private int stops;

  public Run(Plan plan) {
    this(plan, plan.seed, plan.tries);
  }

  private Run(Plan plan, long seed, int tries) {
    this.plan = plan;
    this.seed = seed;
    this.tries = plan.hasActions() ? tries : Math.min(tries, TRIES_WITHOUT_ACTIONS);
    subject = new Subject(plan);
    corpus = Corpus.files(plan.corpus);
    faults = new FaultLog(subject);
  }

  public Report everything() {
    reporting = true;
    learn();
    if (started) {
      faults.reconsider();
      tryCorpus();
    }
    return report();
  }

  public static Report replay(Plan plan, Path folder) {
    CaseFiles.Case failure = CaseFiles.read(folder);
    if (failure.trial().origin() == Trial.Origin.OLD_GAME
        && plan.oldGame == null
        && plan.oldMods == null) {
      throw new KeepsakeException(
          "The case in "
              + folder
              + " starts on the old game.\nGive both versions, as in the run that wrote it.");
    }
    Run run = new Run(plan, failure.seed(), failure.tries()).learn();
    if (run.started) {
      run.faults.record(Attempt.of(run.subject, failure.trial()), null, false);
    }
    return run.faults.report(List.of(), run.seed, "the case does not reach it");
  }

  /** Plays the generated trials, which teach the maps, the actions and the shapes. */
  public Run learn() {
    started =
        starts(Trial.Origin.NEW_GAME) && (subject.oldGame == null || starts(Trial.Origin.OLD_GAME));
    if (started) {
      if (reporting && subject.oldGame != null) {
        recordWithoutPlay(
            subject.playersOrigin(),
            OldCode.check(subject.oldGame, subject.game, subject.notes::add));
      }
      Map<Long, Set<String>> maps = learnCorpus();
      generate(Trial.Origin.NEW_GAME, maps, List.of());
      if (subject.oldGame != null) {
        generate(Trial.Origin.OLD_GAME, maps, subject.game.moves().maps());
      }
      if (reporting && subject.game.keepsMaps()) {
        recordWithoutPlay(subject.playersOrigin(), MapFixups.check(subject.game, subject.oldGame));
      }
    }
    return this;
  }

  /** Records faults that starting or reading the scripts has shown. */
  private void recordWithoutPlay(Trial.Origin origin, List<Finding> findings) {
    Outcome outcome = new Outcome(new Trial(origin, null, 0, List.of(), List.of()));
    findings.forEach(finding -> outcome.add(finding.check(), List.of(finding)));
    faults.record(outcome, null, false);
  }

  /** Starts one version to read what it declares, and returns false if it does not start. */
  private boolean starts(Trial.Origin origin) {
    try {
      subject.maker(origin).readDeclarations(plan.expectations);
      return true;
    } catch (Trouble e) {
      if (e.during().equals(Instance.PLAY_FILE)) {
        throw new KeepsakeException(
            "Cannot use the play file " + plan.playFile + ": " + e.text(), e);
      }
      String scripts = origin == Trial.Origin.OLD_GAME ? "the old game's scripts" : "the scripts";
      recordWithoutPlay(
          origin,
          List.of(
              Finding.of(
                  Check.LOADS,
                  scripts + (e.stopped() ? " do not finish loading" : " do not start"),
                  e,
                  e.text())));
      return false;
    }
  }

  /** Returns the maps of each version. */
  private Map<Long, Set<String>> learnCorpus() {
    Map<Long, Set<String>> maps = new HashMap<>();
    for (Path file : corpus) {
      try {
        SaveView save = SaveView.of(LooseSaves.read(file), subject.game.declared().limits());
        subject.shapes.learnShipped(save);
        SaveHeader header = save.file().header();
        if (header.map() != null) {
          maps.computeIfAbsent(header.savegameVersion(), unused -> new TreeSet<>())
              .add(header.map());
        }
      } catch (SaveException e) {
        // It is reported when its turn comes.
      }
    }
    return maps;
  }

  private void generate(Trial.Origin origin, Map<Long, Set<String>> maps, List<String> likelyMaps) {
    Version maker = subject.maker(origin);
    Optional<List<Step>> endless =
        maker.scout(maps.getOrDefault(maker.declared().version(), Set.of()), likelyMaps);
    subject.game.fallBackOn(maker.moves().maps());
    Random random = new Random(seed * 2 + (origin == Trial.Origin.OLD_GAME ? 0 : 1));
    int stopsBefore = stops;
    int share = subject.oldGame == null ? tries : tries - tries / 2;
    for (int i = 0; i < share && stops == stopsBefore; i++) {
      // The first save is of a fresh game, the second is on a map, and the sequences then grow.
      int length = random.nextInt(Math.min(MAX_BEFORE, 2 * i) + 1);
      List<Step> before =
          maker.moves().opening(random, length, i == 1 || (i > 0 && random.nextInt(4) > 0));
      attempt(new Trial(origin, null, Moves.seed(random), before, after(random)), null);
    }
    if (endless.isPresent() && stops == stopsBefore) {
      attempt(new Trial(origin, null, 0, endless.get(), List.of()), null);
    }
  }

  private List<Step> after(Random random) {
    return subject.game.moves().onward(random, 1 + random.nextInt(MAX_AFTER));
  }

  private void tryCorpus() {
    Set<Path> foremost =
        new LinkedHashSet<>(Corpus.foremost(corpus, subject.game.declared().limits()));
    int plays =
        plan.hasActions()
            ? Math.max(1, Math.min(MAX_PLAYS_PER_SAVE, tries / Math.max(1, foremost.size())))
            : 1;
    Set<Path> order = new LinkedHashSet<>(foremost);
    order.addAll(corpus);
    for (Path file : order) {
      if (stops >= MAX_STOPS) {
        subject.notes.add(
            "After "
                + stops
                + " scripts that did not end, "
                + Literals.count(corpus.size() - tried.size(), "save")
                + " of the corpus went untried.");
        return;
      }
      tried.add(file);
      // Seeded by name, so that adding a save to the corpus changes the play of no other.
      Random random = new Random(seed * 31 + String.valueOf(file.getFileName()).hashCode());
      for (int i = 0; i < (foremost.contains(file) ? plays : 1); i++) {
        Outcome outcome =
            attempt(
                new Trial(Trial.Origin.CORPUS, Trial.Shipped.at(file), 0, List.of(), after(random)),
                file);
        if (outcome.stopped || outcome.storyAfter.isEmpty()) {
          break;
        }
      }
    }
  }

  private Outcome attempt(Trial trial, @Nullable Path file) {
    Outcome outcome = Attempt.of(subject, trial);
    stops += outcome.stopped ? 1 : 0;
    if (reporting) {
      faults.record(outcome, file, true);
    }
    return outcome;
  }

  private Report report() {
    if (started) {
      noteLimits();
    }
    Report report = faults.report(tried, seed, started ? null : "the scripts do not start");
    if (plan.out != null) {
      CaseFiles.write(plan.out, faults.all(), subject, seed, tries);
    }
    return report;
  }

  private void noteLimits() {
    if (corpus.isEmpty()) {
      subject.notes.add(
          plan.corpus.isEmpty()
              ? "No shipped save was tried. Give some with --corpus."
              : "The corpus holds no save.");
    }
    if (subject.oldGame != null) {
      subject
          .oldGame
          .brokenActions()
          .forEach(
              (name, error) ->
                  subject.notes.add(
                      "The action "
                          + name
                          + " always raises on the old game, so no generated save has it: "
                          + error.lines().findFirst().orElse("")));
    }
    if (subject.maker(subject.playersOrigin()).missesKeptMaps()) {
      subject.notes.add(
          "No generated save has a kept map. Add an action named ChangeMap that enters and leaves one.");
    }
    if (subject.maker(subject.playersOrigin()).lacksMaps()) {
      subject.notes.add(
          "No map could be entered, so no generated save has map variables. Add an action named ChangeMap.");
    }
  }

  /** What can be played before a save. */
  public Moves moves() {
    return subject.maker(subject.playersOrigin()).moves();
  }

  public List<Failure> failures(List<Step> before) {
    return failures(new Trial(subject.playersOrigin(), null, 0, before, after(new Random(seed))));
  }

  public List<Failure> failures(byte[] save) {
    Trial.Shipped shipped = new Trial.Shipped("the save", () -> SaveFile.of(save));
    return failures(new Trial(Trial.Origin.CORPUS, shipped, 0, List.of(), after(new Random(seed))));
  }

  private List<Failure> failures(Trial trial) {
    FaultLog own = started ? new FaultLog(subject) : faults;
    if (started) {
      own.record(Attempt.of(subject, trial), null, true);
    }
    return own.report(List.of(), seed, null).failures();
  }
}
