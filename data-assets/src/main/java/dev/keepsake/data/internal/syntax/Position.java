package dev.keepsake.data.internal.syntax;

/** A place in a file, counted from 1. */
public record Position(int line, int column) {
  /** The start of a file, and the place of whatever was not read from one. */
  public static final Position START = new Position(1, 1);
}
