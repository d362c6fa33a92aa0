package dev.keepsake.runtime.internal.compiler;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Where the code of one function's statements went. Only an {@link Outliner} asks for this. */
final class Notes {
  /** Instructions, up to but not with {@code to}. */
  record Span(int from, int to) {}

  /**
   * The instructions of each simple statement, each branch's condition and each {@code for} loop's
   * step.
   */
  final Map<Object, Span> spans = new IdentityHashMap<>();

  final Map<Expression.Call, Integer> calls = new IdentityHashMap<>();

  /** By instruction, the first register that is free while it runs. */
  final List<Integer> free = new ArrayList<>();

  /** In the order of their declarations. */
  final List<Local> locals = new ArrayList<>();
}
