package dev.keepsake.data;

/**
 * Something wrong at one place in a file.
 *
 * @param file the path below the game's folder, with forward slashes and its extension
 * @param line counted from 1; in a CSV file, the row as a spreadsheet numbers it
 * @param column counted from 1 in characters; in a CSV file, in cells
 * @param message what is wrong, on one line
 * @param blocksPlay whether the asset cannot be read at all: it does not parse, has an unknown type
 *     or has a broken base
 */
public record Problem(String file, int line, int column, String message, boolean blocksPlay) {
  /** Returns {@code file:line:column: message}. */
  @Override
  public String toString() {
    return file + ":" + line + ":" + column + ": " + message;
  }
}
