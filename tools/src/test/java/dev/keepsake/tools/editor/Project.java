package dev.keepsake.tools.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.tools.JavaGame;
import dev.keepsake.tools.Main;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A user's folder. In a command's arguments, {@code ./} stands for it. */
record Project(Path folder) {
  record Result(int status, String out, String err) {}

  Project write(String file, String text) throws IOException {
    JavaGame.write(folder.resolve(file), text);
    return this;
  }

  String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  Result run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] placed =
        Stream.of(args)
            .map(each -> each.startsWith("./") ? folder.resolve(each).toString() : each)
            .toArray(String[]::new);
    int status = Main.run(new PrintWriter(out, true), new PrintWriter(err, true), placed);
    return new Result(status, portable(out), portable(err));
  }

  /** Runs a command that must succeed with no warning, and returns its output. */
  String ok(String... args) {
    Result result = run(args);
    assertThat(result.err).isEmpty();
    assertThat(result.status).isZero();
    return result.out;
  }

  private String portable(StringWriter text) {
    return text.toString()
        .replace(folder + File.separator, "")
        .replace(File.separatorChar, '/')
        .replace("\r\n", "\n");
  }
}
