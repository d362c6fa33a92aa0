package dev.keepsake.qa.internal.objects;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks two copies side by side, and keeps the first mismatch of each field. */
final class Comparison {
  private static final int SHOWN_STEPS = 16;
  private static final Node.Part ABSENT = new Node.Part("", new Node("absent"));

  /** Two nodes at one place. {@code field} is the last field on the way there, or empty. */
  private record Pair(Node a, Node b, @Nullable Pair parent, String step, String field) {
    String path() {
      Deque<String> steps = new ArrayDeque<>();
      for (Pair at = this; at != null; at = at.parent) {
        steps.addFirst(at.step);
      }
      List<String> all = List.copyOf(steps);
      return all.size() <= SHOWN_STEPS
          ? String.join("", all)
          : String.join("", all.subList(0, SHOWN_STEPS / 2))
              + "<"
              + (all.size() - SHOWN_STEPS)
              + " more steps>"
              + String.join("", all.subList(all.size() - SHOWN_STEPS / 2, all.size()));
    }
  }

  private final Pair roots;
  private final Set<List<Node>> visited = new HashSet<>();
  private final Deque<Pair> waiting = new ArrayDeque<>();
  private final Map<String, JavaState.Mismatch> found = new LinkedHashMap<>();
  private @Nullable Matching matching;
  private boolean same = true;

  Comparison(Node a, Node b) {
    roots = new Pair(a, b, null, "", "");
    for (waiting.add(roots); !waiting.isEmpty(); ) {
      enter(waiting.remove());
    }
  }

  List<JavaState.Mismatch> mismatches() {
    return List.copyOf(found.values());
  }

  boolean isSame() {
    return same && found.isEmpty();
  }

  private void enter(Pair at) {
    Set<String> steps = new LinkedHashSet<>(at.a.parts.keySet());
    steps.addAll(at.b.parts.keySet());
    List<Pair> unlike = new ArrayList<>();
    for (String step : steps) {
      Node.Part a = at.a.parts.getOrDefault(step, ABSENT);
      Node.Part b = at.b.parts.getOrDefault(step, ABSENT);
      follow(
          new Pair(a.node(), b.node(), at, step, a.field().isEmpty() ? at.field : a.field()),
          unlike);
    }
    if (!at.a.members.isEmpty()) {
      matching = matching == null ? new Matching(roots.a, roots.b) : matching;
      matching.pair(
          at.a.members,
          at.b.members,
          (a, b) -> follow(new Pair(a, b, at, "[*]", at.field), unlike));
    }
    report(unlike);
    if (!Objects.deepEquals(at.a.primitives, at.b.primitives)) {
      comparePrimitives(at);
    }
  }

  /**
   * Queues a pair that looks alike, or notes that it differs. A difference among Lua's own values
   * is not reported, since the checks that compare saves do that.
   */
  private void follow(Pair pair, List<Pair> unlike) {
    if (pair.a.label.equals(pair.b.label)) {
      if (!(pair.a.isLeaf() && pair.b.isLeaf()) && visited.add(List.of(pair.a, pair.b))) {
        waiting.add(pair);
      }
    } else if (!Objects.requireNonNull(pair.parent).a.ofLua
        || !(pair.a.ofLua || pair.b.ofLua || pair.a == ABSENT.node() || pair.b == ABSENT.node())) {
      unlike.add(pair);
    } else {
      same = false;
    }
  }

  private void report(List<Pair> unlike) {
    Set<String> explained = new HashSet<>(found.keySet());
    for (Pair pair : unlike) {
      if (explained.add(blame(pair))) {
        Optional<Pair> other =
            unlike.stream()
                .filter(each -> !each.field.equals(pair.field))
                .filter(
                    each -> each.a.label.equals(pair.b.label) && each.b.label.equals(pair.a.label))
                .findFirst();
        JavaState.Mismatch mismatch =
            new JavaState.Mismatch(
                blame(pair),
                pair.path(),
                pair.a.label,
                pair.b.label,
                other.map(Pair::field).orElse(""));
        found.put(mismatch.field(), mismatch);
        other.ifPresent(each -> explained.add(each.field));
      }
    }
  }

  private static String blame(Pair pair) {
    return pair.field.isEmpty() ? pair.path().replaceAll("\\[\\d+]", "[*]") : pair.field;
  }

  private void comparePrimitives(Pair at) {
    for (int i = 0;
        at.a.primitives != null && at.b.primitives != null && i < Array.getLength(at.a.primitives);
        i++) {
      Object a = Array.get(at.a.primitives, i);
      Object b = Array.get(at.b.primitives, i);
      if (!a.equals(b)) {
        report(
            List.of(
                new Pair(
                    new Node(a.toString()),
                    new Node(b.toString()),
                    at,
                    "[" + (i + 1) + "]",
                    at.field)));
        return;
      }
    }
  }
}
