package dev.keepsake.internal.codec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.TableImage;

/** A run of tables as a {@link Marker} found them, which is all that encoding them needs. */
final class Block {
  /** Its place among the save's blocks. */
  final int position;

  final List<TableImage> tables = new ArrayList<>();

  /** For each reference, a table's number, or the complement of an object's position. */
  final Ints references = new Ints();

  /**
   * A weak table's references, like those of a table with removed keys, are recorded when the walk
   * ends. By such a table's place in {@link #tables}, where they start in {@link #references}.
   */
  final Map<Integer, Integer> lateReferences = new HashMap<>();

  /**
   * Whether it has a table whose references are recorded late, and so is not complete until the
   * walk has ended.
   */
  boolean isLate;

  /** Whether some of its images hold only until the walk's moment ends. */
  boolean borrows;

  long values;

  Block(int position) {
    this.position = position;
  }
}
