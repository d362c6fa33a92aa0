package dev.keepsake.persistence.internal.folder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A real disk that records its operations, and fails at a chosen one. */
final class SteppedDisk extends Disk {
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

  SteppedDisk(boolean hasLinks, int failing, Fault fault) {
    this.hasLinks = hasLinks;
    this.failing = failing;
    this.fault = fault;
  }

  private void step(String operation, Path path) throws IOException {
    int step = steps.size();
    steps.add(operation + " " + path.getFileName());
    if (step == failing && fault == Fault.KILL) {
      throw new Killed();
    } else if (step == failing || (step > failing && fault == Fault.LASTING)) {
      throw new IOException("No space left on device");
    }
  }

  @Override
  void createFolder(Path folder) throws IOException {
    step("create", folder);
    super.createFolder(folder);
  }

  @Override
  void write(Path file, byte[] bytes) throws IOException {
    super.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    step("write", file);
    super.delete(file);
    super.write(file, bytes);
  }

  @Override
  void copy(Path from, Path to) throws IOException {
    super.write(to, new byte[10]);
    step("copy", to);
    super.delete(to);
    super.copy(from, to);
  }

  @Override
  void link(Path existing, Path link) throws IOException {
    if (!hasLinks) {
      throw new UnsupportedOperationException();
    }
    step("link", link);
    super.link(existing, link);
  }

  @Override
  void sync(Path file) throws IOException {
    step("sync", file);
  }

  @Override
  void syncFolder(Path folder) throws IOException {
    step("sync", folder);
  }

  @Override
  void rename(Path from, Path to) throws IOException {
    step("rename", to);
    super.rename(from, to);
  }

  @Override
  boolean delete(Path file) throws IOException {
    step("delete", file);
    return super.delete(file);
  }
}
