package dev.keepsake.internal.definitions;

import dev.keepsake.format.spi.proto.Clues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The steps from one definition that differ only in their numbers, such as the places of a list.
 */
final class Siblings {
  private static final int BEFORE = 1;
  private static final int AFTER = 2;
  private static final int NEIGHBOURS = 4;

  private final Definition parent;
  private final List<Edge> edges = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();

  /** Made on first use, since only a patch that shifts numbers needs them. */
  private @Nullable Map<Long, List<Edge>> byDigest;

  private @Nullable Set<Long> texts;

  private Siblings(Definition parent, String kind) {
    this.parent = parent;
    for (Edge edge : parent.edges.values()) {
      if (kind.equals(Edge.numberedAs(edge.step()))) {
        positions.put(edge.step(), edges.size());
        edges.add(edge);
      }
    }
  }

  static Siblings of(Definition parent, String step) {
    if (parent.siblings == null) {
      parent.siblings = new HashMap<>(2);
    }
    return parent.siblings.computeIfAbsent(
        Objects.requireNonNull(Edge.numberedAs(step)), kind -> new Siblings(parent, kind));
  }

  /** What a save records of one of them. */
  Clues.NumberedStep describe(Edge edge, String path) {
    Clues.NumberedStep.Builder clue =
        Clues.NumberedStep.newBuilder()
            .setPath(path)
            .setSpelled(edge.spelled())
            .setDigest(Fingerprints.of(edge.target()))
            .setTextDigest(Fingerprints.ofText(edge.target()))
            .setCount(edges.size());
    int at = positions.getOrDefault(edge.step(), 0);
    for (int other : new int[] {0, at - 1, at + 1, edges.size() - 1}) {
      boolean exists = other >= 0 && other < edges.size() && other != at;
      clue.addNeighbours(exists ? edges.get(other).step() : "");
      clue.addNeighbourDigests(exists ? Fingerprints.of(edges.get(other).target()) : 0);
    }
    return clue.build();
  }

  /** Those with the same contents or code. */
  List<Edge> withDigest(long digest) {
    if (byDigest == null) {
      byDigest =
          edges.stream().collect(Collectors.groupingBy(edge -> Fingerprints.of(edge.target())));
    }
    return byDigest.getOrDefault(digest, List.of());
  }

  /** Whether there is a sign that {@code today}, which has changed, is not what a save meant. */
  boolean showMovement(Clues.NumberedStep saved, Edge today) {
    if (saved.getNeighboursCount() != NEIGHBOURS
        || saved.getNeighbourDigestsCount() != NEIGHBOURS
        || !withDigest(saved.getDigest()).isEmpty()) {
      return true;
    }
    boolean sameText =
        saved.getTextDigest() != 0 && saved.getTextDigest() == Fingerprints.ofText(today.target());
    if (!sameText && saved.getTextDigest() != 0 && texts().contains(saved.getTextDigest())) {
      return true;
    } else if (stayed(saved, AFTER)
        && (stayed(saved, BEFORE) || saved.getNeighbours(BEFORE).isEmpty())) {
      return false;
    }
    for (int i = 0; i < NEIGHBOURS; i++) {
      if (!stayed(saved, i) && !withDigest(saved.getNeighbourDigests(i)).isEmpty()) {
        return true;
      }
    }
    // With nothing fixed after it, an item that was added or removed may have been before it.
    return saved.getCount() != edges.size()
        && !stayed(saved, AFTER)
        && !stayed(saved, NEIGHBOURS - 1)
        && !sameText;
  }

  private boolean stayed(Clues.NumberedStep saved, int neighbour) {
    Edge edge = parent.edges.get(saved.getNeighbours(neighbour));
    return edge != null && Fingerprints.of(edge.target()) == saved.getNeighbourDigests(neighbour);
  }

  private Set<Long> texts() {
    if (texts == null) {
      texts =
          edges.stream()
              .map(edge -> Fingerprints.ofText(edge.target()))
              .collect(Collectors.toSet());
    }
    return texts;
  }
}
