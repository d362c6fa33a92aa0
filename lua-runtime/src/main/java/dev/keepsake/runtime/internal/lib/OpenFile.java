package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;
import org.luaj.vm2.Varargs;

/** A file, pipe or standard stream that a script has open. Reads are buffered; writes are not. */
final class OpenFile {
  private static final Pattern NUMERAL_START =
      Pattern.compile(
          "[-+]?(?:0[xX]\\p{XDigit}*\\.?\\p{XDigit}*(?:[pP][-+]?\\d*)?|\\d*\\.?\\d*(?:(?<=[\\d.])[eE][-+]?\\d*)?)");

  /** Releases what is behind the streams, and gives the results of {@code close}. */
  interface Closer {
    Varargs close() throws IOException;
  }

  // Suppliers, since a game can redirect the standard streams at any time.
  private final @Nullable Supplier<InputStream> in;
  private final @Nullable Supplier<OutputStream> out;
  private final @Nullable Closer closer;

  private @Nullable RandomAccessFile disk;
  private boolean appending;
  private boolean closed;
  private final byte[] buffer;
  private int position;
  private int limit;

  /** A stream with no {@code closer} is a standard one. */
  OpenFile(
      @Nullable Supplier<InputStream> in,
      @Nullable Supplier<OutputStream> out,
      @Nullable Closer closer) {
    this.in = in;
    this.out = out;
    this.closer = closer;
    // The game reads standard input too, so nothing may be taken from it in advance.
    this.buffer = new byte[closer == null || in == null ? 1 : 8192];
  }

  /** Opens a file in one of C's modes. */
  static OpenFile open(String path, String mode) throws IOException {
    char kind = mode.charAt(0);
    boolean update = mode.contains("+");
    if (kind == 'r' && update) {
      new FileInputStream(path).close(); // It must exist already.
    }
    RandomAccessFile disk = new RandomAccessFile(path, kind == 'r' && !update ? "r" : "rw");
    if (kind == 'w' && disk.length() > 0) {
      disk.setLength(0);
    }
    InputStream in = new FileInputStream(disk.getFD());
    OutputStream out = new FileOutputStream(disk.getFD());
    OpenFile file =
        new OpenFile(
            kind == 'r' || update ? () -> in : null,
            kind != 'r' || update ? () -> out : null,
            () -> {
              disk.close();
              return TRUE;
            });
    file.disk = disk;
    file.appending = kind == 'a';
    return file;
  }

  /** Runs a shell command, to read its output or to write its input. */
  static OpenFile pipe(String command, boolean reading) throws IOException {
    ProcessBuilder shell =
        new ProcessBuilder(
                java.io.File.separatorChar == '\\'
                    ? List.of("cmd", "/c", command)
                    : List.of("/bin/sh", "-c", command))
            .inheritIO();
    Process process =
        (reading
                ? shell.redirectOutput(ProcessBuilder.Redirect.PIPE)
                : shell.redirectInput(ProcessBuilder.Redirect.PIPE))
            .start();
    return new OpenFile(
        reading ? process::getInputStream : null,
        reading ? null : process::getOutputStream,
        () -> {
          process.getInputStream().close();
          process.getOutputStream().close();
          int status = process.onExit().join().exitValue();
          return varargsOf(
              status == 0 ? TRUE : NIL, LuaValue.valueOf("exit"), LuaValue.valueOf(status));
        });
  }

  boolean isClosed() {
    return closed;
  }

  Varargs close() throws IOException {
    if (closer == null) {
      return varargsOf(NIL, LuaValue.valueOf("cannot close standard file"));
    }
    closed = true;
    return closer.close();
  }

  void write(LuaString text) throws IOException {
    if (disk != null && (appending || position < limit)) {
      seek(appending ? "end" : "cur", 0);
    }
    opened(out).write(text.m_bytes, text.m_offset, text.m_length);
  }

  void flush() throws IOException {
    if (out != null) {
      out.get().flush();
    }
  }

  long seek(String origin, long offset) throws IOException {
    if (disk == null) {
      throw new IOException("Illegal seek");
    }
    disk.seek(
        offset
            + switch (origin) {
              case "set" -> 0;
              case "cur" -> disk.getFilePointer() - (limit - position);
              default -> disk.length();
            });
    position = limit;
    return disk.getFilePointer();
  }

  /** Reads up to {@code count} bytes, or gives nil at the end of the file. */
  LuaValue read(int count) throws IOException {
    if (peek() < 0) {
      return NIL;
    }
    Bytes text = new Bytes();
    for (int i = 0; i < count && peek() >= 0; i++) {
      text.add(buffer[position++]);
    }
    return text.toLua();
  }

  LuaValue readLine(boolean keepEnd) throws IOException {
    if (peek() < 0) {
      return NIL;
    }
    Bytes text = new Bytes();
    while (peek() >= 0) {
      byte next = buffer[position++];
      if (next == '\n') {
        return text.add(keepEnd ? "\n" : "").toLua();
      }
      text.add(next);
    }
    return text.toLua();
  }

  LuaValue readNumber() throws IOException {
    while (NumberText.isSpace(peek())) {
      position++;
    }
    String numeral = "";
    while (peek() >= 0
        && numeral.length() < 400
        && NUMERAL_START.matcher(numeral + (char) peek()).matches()) {
      numeral += (char) buffer[position++];
    }
    return NumberText.parse(numeral);
  }

  private int peek() throws IOException {
    if (position == limit) {
      limit = Math.max(0, opened(in).read(buffer));
      position = 0;
    }
    return position < limit ? buffer[position] & 0xff : -1;
  }

  private static <T> T opened(@Nullable Supplier<T> stream) throws IOException {
    if (stream == null) {
      throw new IOException("Bad file descriptor");
    }
    return stream.get();
  }
}
