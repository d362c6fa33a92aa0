package dev.keepsake.runtime.spi;

import java.util.List;

/**
 * An instruction in which a function can wait: a call, or an operation that may call a metamethod.
 * Its hashes come from the source, and so do not change with the compiler.
 *
 * @param ordinal its place among its function's sites
 * @param callee as the source spells it
 * @param clues by {@link Clue}, a hash that no other site of the function has, or 0
 * @param call a hash of the callee and the arguments
 * @param strings hashes of the arguments that are string literals
 * @param shape a hash of its statement, without this call's arguments
 * @param nesting the loops and branches around it, the outermost first
 * @param locals those in scope, by register
 * @param temporaries how many registers after those hold values that the statement has yet to use
 */
public record Site(
    int ordinal,
    int pc,
    int line,
    String callee,
    List<Long> clues,
    long call,
    List<Long> strings,
    long shape,
    List<Nest> nesting,
    List<Local> locals,
    int temporaries) {
  /** The ways to find a site again after a patch, the surest first. */
  public enum Clue {
    /** The label just before its statement. */
    LABEL,
    /** The callee and all the arguments. */
    CALL,
    /** The callee and the arguments that are literals. */
    LITERALS,
    /** The callee and the statements on both sides. */
    NEIGHBOURS,
    /** The callee and the statement before. */
    PREVIOUS,
    /** The callee and the statement after. */
    NEXT,
    /** The callee and the arguments that are string literals. */
    STRINGS;

    /** Its number in saves. */
    @SuppressWarnings("EnumOrdinal") // The order is part of the format.
    public int number() {
      return ordinal();
    }
  }

  /** A kind of branch or loop. */
  public enum Construct {
    THEN,
    ELSE,
    WHILE,
    REPEAT,
    COUNT,
    ITERATE;

    /** Its number in saves. */
    @SuppressWarnings("EnumOrdinal") // The order is part of the format.
    public int number() {
      return ordinal();
    }
  }

  /** A branch or a loop, with a hash of its condition, bounds or iterator. */
  public record Nest(Construct construct, long header) {
    public long hash() {
      return header + construct.number();
    }
  }

  /**
   * A local variable.
   *
   * @param name with a suffix, such as {@code #1/2}, if several in scope share it
   * @param needed whether anything may read it after the wait, or a closure captures it
   */
  public record Local(String name, boolean needed) {}

  public long clue(Clue kind) {
    return clues.get(kind.number());
  }
}
