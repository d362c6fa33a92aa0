package dev.keepsake.tools;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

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
      // Java gives no error number, so in another language this is reported like a full disk.
      abandoned = "Broken pipe".equals(e.getMessage());
      if (!abandoned) {
        throw e;
      }
    }
  }
}
