package dev.keepsake.qa.internal.objects;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Pairs the members of two sets, whose order may follow identity hashes. A member goes with the one
 * that looks the same to the greatest depth, and failing that with the one most like it.
 */
final class Matching {
  private static final int DEPTH = 24;

  /** Members that differ are each compared with all the others, so only so many are. */
  private static final int MOST_UNLIKE = 200;

  /** By node and depth, a hash of all that is within so many steps of it. */
  private final Map<Node, long[]> looks = new IdentityHashMap<>();

  Matching(Node first, Node second) {
    List<Node> all = new ArrayList<>();
    Consumer<Node> meet =
        node -> {
          if (!looks.containsKey(node)) {
            looks.put(node, new long[DEPTH + 1]);
            all.add(node);
          }
        };
    meet.accept(first);
    meet.accept(second);
    for (int i = 0; i < all.size(); i++) {
      Node node = all.get(i);
      looksOf(node)[0] =
          mix(node.label.hashCode(), Arrays.deepHashCode(new Object[] {node.primitives}));
      node.parts.values().forEach(part -> meet.accept(part.node()));
      node.members.forEach(meet);
    }
    for (int depth = 1; depth <= DEPTH; depth++) {
      for (Node node : all) {
        looksOf(node)[depth] = look(node, depth - 1);
      }
    }
  }

  private long look(Node node, int below) {
    long hash = looksOf(node)[0];
    for (Map.Entry<String, Node.Part> part : node.parts.entrySet()) {
      hash += mix(part.getKey().hashCode(), looksOf(part.getValue().node())[below]);
    }
    for (Node member : node.members) {
      hash += mix(1, looksOf(member)[below]);
    }
    return hash;
  }

  private static long mix(long first, long second) {
    return new SplittableRandom(new SplittableRandom(first).nextLong() + second).nextLong();
  }

  private long[] looksOf(Node node) {
    return Objects.requireNonNull(looks.get(node));
  }

  void pair(List<Node> first, List<Node> second, BiConsumer<Node, Node> pairs) {
    List<Node> left = sorted(first);
    List<Node> right = sorted(second);
    for (int depth = DEPTH; depth > 0 && !left.isEmpty(); depth--) {
      Map<Long, Deque<Node>> free = new LinkedHashMap<>();
      for (Node node : right) {
        free.computeIfAbsent(looksOf(node)[depth], unused -> new ArrayDeque<>()).add(node);
      }
      List<Node> unmatched = new ArrayList<>();
      for (Node node : left) {
        Deque<Node> same = free.get(looksOf(node)[depth]);
        if (same == null || same.isEmpty()) {
          unmatched.add(node);
        } else {
          pairs.accept(node, same.remove());
        }
      }
      left = unmatched;
      right =
          free.values().stream()
              .flatMap(Deque::stream)
              .collect(Collectors.toCollection(ArrayList::new));
    }
    for (Node node : left.subList(0, Math.min(MOST_UNLIKE, Math.min(left.size(), right.size())))) {
      Node nearest = Collections.max(right, Comparator.comparingLong(each -> likeness(node, each)));
      right.remove(nearest);
      pairs.accept(node, nearest);
    }
  }

  /** The same order in every run. */
  private List<Node> sorted(List<Node> nodes) {
    return nodes.stream()
        .sorted(Comparator.comparingLong(each -> looksOf(each)[DEPTH]))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private long likeness(Node a, Node b) {
    return !a.label.equals(b.label)
        ? -1
        : a.parts.entrySet().stream()
            .filter(
                each -> {
                  Node.Part other = b.parts.get(each.getKey());
                  return other != null
                      && looksOf(other.node())[1] == looksOf(each.getValue().node())[1];
                })
            .count();
  }
}
