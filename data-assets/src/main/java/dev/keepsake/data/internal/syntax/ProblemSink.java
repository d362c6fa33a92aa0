package dev.keepsake.data.internal.syntax;

/** Receives what is wrong, so that reading can go on and find the rest. */
@FunctionalInterface
public interface ProblemSink {
  void problem(Position at, String message);
}
