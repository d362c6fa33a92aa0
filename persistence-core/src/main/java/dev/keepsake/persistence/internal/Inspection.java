package dev.keepsake.persistence.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.Heap;
import dev.keepsake.persistence.SlotInfo;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Judges stored bytes, reading no more of them than the question needs. */
public final class Inspection {
  /** A save up to this size costs a listing one page, and so is checked in full. */
  public static final int PAGE = 4096;

  private static final int USUAL_HEADER = 1024;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** Bytes that may be a save. */
  public interface Source<E extends Exception> {
    /** Returns the first bytes: so many, or as many as there are. */
    byte[] first(int count) throws E;
  }

  private Inspection() {}

  /** Reads a save, unless its header already shows that it is not one. */
  public static <E extends Exception> SaveFile read(long size, Source<E> source) throws E {
    if (size > PAGE) {
      summary(size, source);
      if (size > LARGEST_ARRAY) {
        throw SaveException.damaged("it is larger than any save can be");
      }
      Heap.require(size);
    }
    return SaveFile.of(source.first((int) size));
  }

  /** Describes a save from its start. */
  public static <E extends Exception> SlotInfo glance(String slot, long size, Source<E> source)
      throws E {
    if (size <= PAGE) {
      return check(slot, size, source);
    }
    try {
      return new SlotInfo(slot, summary(size, source), size, false, null);
    } catch (SaveException e) {
      return refused(slot, null, size, e);
    }
  }

  /** Describes a save from all its bytes. */
  public static <E extends Exception> SlotInfo check(String slot, long size, Source<E> source)
      throws E {
    try {
      return new SlotInfo(slot, read(size, source).summary(), size, false, null);
    } catch (SaveException e) {
      try {
        return refused(slot, summary(size, source), size, e);
      } catch (SaveException headerToo) {
        return refused(slot, null, size, e);
      }
    }
  }

  /** Describes a save that cannot be loaded. */
  public static SlotInfo refused(
      String slot, SaveFile.@Nullable Summary summary, long size, SaveException e) {
    boolean damaged = e.reason() == Reason.DAMAGED || e.reason() == Reason.FOREIGN;
    return new SlotInfo(slot, summary, size, damaged, StoreErrors.problem(slot, e));
  }

  private static <E extends Exception> SaveFile.Summary summary(long size, Source<E> source)
      throws E {
    for (int count = USUAL_HEADER; ; count *= 4) {
      try {
        return summarize(source.first((int) Math.min(size, count)), size);
      } catch (SaveException e) {
        // A long header looks the same as one that is cut short.
        if (e.reason() != Reason.DAMAGED || count >= size || count > SaveLimits.HEADER_BYTES) {
          throw e;
        }
      }
    }
  }

  private static SaveFile.Summary summarize(byte[] start, long size) {
    try {
      return SaveFile.summarize(new ByteArrayInputStream(start), size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
