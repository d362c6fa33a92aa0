package dev.keepsake.internal.codec;

import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.BodyWriter;
import dev.keepsake.format.spi.Parallel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Encodes and compresses a save's blocks, from as soon as the walk has each one. */
final class Encoding {
  private final class Job {
    private final AtomicBoolean taken = new AtomicBoolean();
    private @Nullable Block block;
    private BodyWriter.@Nullable Compressed result;

    Job(Block block) {
      this.block = block;
    }

    void runUnlessTaken() {
      if (!taken.getAndSet(true)) {
        result();
      }
    }

    void runEarly() {
      try {
        runUnlessTaken();
      } catch (RuntimeException | Error later) {
        // It keeps its block, and fails again for the thread that wants the result.
      }
    }

    synchronized BodyWriter.Compressed result() {
      if (result == null) {
        BlockWriter out = body.newBlock();
        new BlockEncoder(Objects.requireNonNull(block), out).write();
        result = body.compress(out);
        block = null;
      }
      return result;
    }

    synchronized void cancel() {
      taken.set(true);
      block = null;
    }
  }

  final BodyWriter body;

  private final boolean onEveryCore;
  private final BooleanSupplier mayBorrow;
  private final Map<Integer, Job> jobs = new TreeMap<>();

  /** {@code onEveryCore} needs a game that waits until {@link #finish} has returned. */
  Encoding(SaveLimits limits, boolean onEveryCore, BooleanSupplier mayBorrow) {
    this.body = new BodyWriter(limits);
    this.onEveryCore = onEveryCore;
    this.mayBorrow = mayBorrow;
  }

  /** Whether the walk's next images need hold only until it ends. */
  boolean mayBorrow() {
    return mayBorrow.getAsBoolean();
  }

  /**
   * Takes a complete block. One that borrows images is encoded before the walk ends, or while the
   * game waits. {@code isOnly} says that the save has no other, which makes another thread not
   * worth it.
   */
  void add(Block block, boolean isOnly) {
    Job job = new Job(block);
    jobs.put(block.position, job);
    if (onEveryCore && !isOnly && Parallel.cores() > 1) {
      ForkJoinPool.commonPool().execute(job::runEarly);
    } else if (!onEveryCore && block.borrows) {
      job.runUnlessTaken();
    }
  }

  /** Runs the jobs that no other thread has taken, and returns all the blocks in order. */
  List<BodyWriter.Compressed> finish() {
    jobs.values().forEach(Job::runUnlessTaken);
    return jobs.values().stream().map(Job::result).toList();
  }

  /** Returns once no job is running, and none will. */
  void cancel() {
    jobs.values().forEach(Job::cancel);
  }
}
