package dev.keepsake.runtime.internal.compiler;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Where the code of one function's statements went. Only an {@link Outliner} asks for this. */
final class Notes {
  /** Instructions, up to but not with {@code to}. */
  record Span(int from, int to) {}

  /** By simple statement, by branch for its condition, and by {@code for} loop for its step. */
  final Map<Object, Span> spans = new IdentityHashMap<>();

  final Map<Expression.Call, Integer> calls = new IdentityHashMap<>();

  /** By instruction, the first register that is free while it runs. */
  final List<Integer> free = new ArrayList<>();

  /** In the order of their declarations. */
  final List<Local> locals = new ArrayList<>();
}
