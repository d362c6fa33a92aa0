package dev.keepsake;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Script files in a game's own kind of archive. Names are relative, with {@code /} between their
 * parts, as in {@code ai/plans.lua}.
 */
public interface ScriptSource {
  /** The files to run, in order, at the start and at each reload. Often just {@code main.lua}. */
  List<String> entryPoints() throws IOException;

  /** A file's bytes as they are now, or empty if there is no such file. */
  Optional<byte[]> read(String name) throws IOException;

  /**
   * The folders that hold earlier releases' scripts, such as {@code 1.0.retired}. Their files are
   * {@linkplain #read read} when a save's closure or coroutine does not fit today's code.
   */
  default List<String> retired() throws IOException {
    return List.of();
  }
}
