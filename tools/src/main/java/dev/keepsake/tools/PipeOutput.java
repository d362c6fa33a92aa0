package dev.keepsake.tools;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/** Output whose reader may leave early, as {@code head} does, without that being a failure. */
final class PipeOutput extends FilterOutputStream {
  private boolean abandoned;

  PipeOutput(OutputStream out) {
    super(out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (!abandoned) {
        out.write(bytes, offset, length);
      }
    } catch (IOException e) {
      abandoned = isBrokenPipe(e);
      if (!abandoned) {
        throw e;
      }
    }
  }

  /**
   * Whether a write failed because the reader has gone. Java gives no error number, only the
   * system's text in the user's language, so this breaks a pipe of its own and compares the two
   * texts.
   */
  private static boolean isBrokenPipe(IOException failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException broken) {
      return Objects.equals(broken.getMessage(), failure.getMessage());
    }
  }
}
