package dev.keepsake.qa.internal.objects;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value as it was when it was copied. Nodes may form cycles, and are equal by identity. */
final class Node {
  /**
   * What a node holds at one step.
   *
   * @param field such as {@code Ship.hull}, or empty for an item
   */
  record Part(String field, Node node) {}

  /** A scalar's text, or a phrase such as "a Ship". */
  String label;

  /** By step, such as {@code .hull} or {@code [2]}. */
  final Map<String, Part> parts = new LinkedHashMap<>();

  /** What it holds in no order that counts. */
  final List<Node> members = new ArrayList<>();

  /** A copy of its items, if it is an array of primitives. */
  @Nullable Object primitives;

  /** Whether it is one of Lua's own values. */
  boolean ofLua;

  Node(String label) {
    this.label = label;
  }

  boolean isLeaf() {
    return parts.isEmpty() && members.isEmpty() && primitives == null;
  }

  void put(String step, Node node) {
    parts.putIfAbsent(step, new Part("", node));
  }

  /** Adds an item. They are numbered from 1, as in a save. */
  void append(Node item) {
    put("[" + (parts.size() + 1) + "]", item);
  }
}
