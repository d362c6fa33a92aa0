package dev.keepsake.data.internal.syntax;

/** The sizes past which input is refused. Each lies well above what a game needs. */
public final class Limits {
  /** The largest asset, sidecar, schema or CSV file, in mebibytes. */
  public static final int FILE_MIB = 64;

  /** How deep lists and structs nest, counting the record itself. */
  public static final int NESTING = 32;

  /** The most bases above one record. */
  public static final int BASES = 16;

  /** The longest number, in characters. Any double fits when written out without an exponent. */
  public static final int NUMBER_LENGTH = 400;

  /** After this many syntax errors the rest of a file is not read: it is not an asset. */
  static final int SYNTAX_ERRORS = 1000;

  private Limits() {}
}
