package dev.keepsake.qa.internal.unsaved;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.checks.Finding;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The Forgotten state check: what a game had changed when it was saved, and a load left out. */
public final class Losses {
  private final Tracer tracer;
  private final List<Change> lost;
  private final Set<Change> caches = Lua.identitySet();

  /**
   * Sorts out the changes.
   *
   * @param tracer which followed the play that made {@code played}, and then stopped
   */
  public Losses(Changes played, Tracer tracer, Changes loaded) {
    this.tracer = tracer;
    played.all.values().stream().filter(this::isWrittenLikeACache).forEachOrdered(caches::add);
    lost =
        played.all.values().stream()
            .filter(each -> !each.value().equals(loaded.valueOf(each.id())))
            .toList();
  }

  private boolean isWrittenLikeACache(Change change) {
    AccessLog.Use use = tracer.accesses.of(change.slot());
    if (use.filledInStep >= 0 && !use.assigned) {
      return true;
    }
    // What is inside a value that was built to fill a cache may be written in any way, but only
    // then.
    Change parent = change.parent();
    if (parent == null || !caches.contains(parent)) {
      return false;
    }
    for (Change outer = parent; outer != null; outer = outer.parent()) {
      int filled = tracer.accesses.of(outer.slot()).filledInStep;
      if (filled >= 0 && use.writtenInStep <= filled) {
        return true;
      }
    }
    return false;
  }

  public boolean any() {
    return !lost.isEmpty();
  }

  /** What is plainly no cache. */
  public List<Finding> forgotten() {
    return explain(lost.stream().filter(each -> !caches.contains(each)), unused -> List.of());
  }

  /** What looks like a cache, but was filled with another value when both games had played on. */
  public List<Finding> refilledDifferently(Changes unsaved, Changes loaded) {
    return explain(
        lost.stream()
            .filter(
                each ->
                    caches.contains(each)
                        && each.comparable()
                        && loaded.valueOf(each.id()) != null
                        && !Objects.equals(loaded.valueOf(each.id()), unsaved.valueOf(each.id()))),
        each ->
            List.of(
                "It is no cache: the same play leaves it "
                    + Objects.requireNonNullElse(unsaved.valueOf(each.id()), "as it started")
                    + " without a load, and "
                    + loaded.valueOf(each.id())
                    + " after one."));
  }

  /** All that was lost, for a game whose future differs for no other known reason. */
  public List<Finding> suspects() {
    return explain(
        lost.stream(),
        unused ->
            List.of("It is filled like a cache, but the game plays on differently without it."));
  }

  private List<Finding> explain(Stream<Change> changes, Function<Change, List<String>> why) {
    Map<String, Finding> findings = new LinkedHashMap<>();
    changes.forEach(
        change ->
            findings.computeIfAbsent(
                cause(change), cause -> explain(change, cause, why.apply(change))));
    return List.copyOf(findings.values());
  }

  /** One line of a script that changes many definitions is one fault. */
  private String cause(Change change) {
    Change.Owner owner = change.owner();
    String name = owner.name().substring(0, PathSyntax.end(owner.name(), 0));
    return name
        + " "
        + (owner.kind() == Change.Kind.LOCAL
                || (owner.kind() == Change.Kind.DEFINITION && !name.equals(owner.name()))
            ? writtenAt(change)
            : origin(owner));
  }

  private String origin(Change.Owner owner) {
    return tracer.origins.getOrDefault(owner.source(), "");
  }

  private String writtenAt(Change change) {
    for (Change at = change; at != null; at = at.parent()) {
      String place = tracer.accesses.of(at.slot()).place;
      if (!place.isEmpty()) {
        return place;
      }
    }
    return "";
  }

  private Finding explain(Change change, String cause, List<String> why) {
    Change.Owner owner = change.owner();
    String origin = origin(owner);
    String written = writtenAt(change);
    List<String> details = new ArrayList<>();
    details.add(
        "It is " + change.value() + " when the game is saved, and a fresh start loses that.");
    if (!origin.isEmpty()) {
      details.add(owner.name() + " is made at " + origin + ".");
    }
    details.addAll(why);

    String summary =
        "play changes the "
            + owner.kind().name().toLowerCase(Locale.ROOT)
            + " "
            + change.path()
            + ", which no save holds";
    return new Finding(
        Check.FORGOTTEN_STATE,
        cause,
        summary,
        written.isEmpty() ? origin : written,
        details,
        owner.remedy());
  }
}
