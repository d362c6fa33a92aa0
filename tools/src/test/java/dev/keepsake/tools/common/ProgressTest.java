package dev.keepsake.tools.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void theProgressBarErasesItself() {
    StringWriter err = new StringWriter();
    try (Progress progress = new Progress(new PrintWriter(err), "Verifying", () -> true)) {
      progress.update(1, 3);
      progress.paint();
    }
    assertThat(err)
        .hasToString(
            "\rVerifying [" + "#".repeat(10) + " ".repeat(20) + "] 33%\r" + " ".repeat(47) + "\r");
  }
}
