package dev.keepsake.persistence.internal.folder;

import dev.keepsake.files.SimulatedDisk;
import dev.keepsake.files.SimulatedDisk.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Records the operations that change a disk, and fails at a chosen one. */
final class FailingStep implements SimulatedDisk.Watcher {
  enum Fault {
    /** One operation fails. */
    ONCE,
    /** An operation and all after it fail, as when the disk is full or gone. */
    LASTING,
    /** The process ends there, and cleans nothing up. */
    KILL
  }

  static final class Killed extends Error {}

  final List<String> steps = new ArrayList<>();
  private final boolean hasLinks;
  private final int failing;
  private final Fault fault;

  FailingStep(boolean hasLinks, int failing, Fault fault) {
    this.hasLinks = hasLinks;
    this.failing = failing;
    this.fault = fault;
  }

  @Override
  public void before(Operation operation, Path path) throws IOException {
    if (operation == Operation.READ || operation == Operation.RENAME_FROM) {
      return;
    } else if (operation == Operation.LINK && !hasLinks) {
      throw new UnsupportedOperationException();
    }
    int step = steps.size();
    steps.add(
        operation + " " + (path.toString().endsWith(".tmp") ? "temporary" : path.getFileName()));
    if (step >= failing && fault == Fault.KILL) {
      throw new Killed();
    } else if (step == failing || (step > failing && fault == Fault.LASTING)) {
      throw new IOException("No space left on device");
    }
  }
}
