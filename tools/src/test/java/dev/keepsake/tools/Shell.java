package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs commands in this process, on a folder of saves. */
record Shell(Path folder) {
  record Result(int status, String out, String err) {}

  static Result bare(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Result(
        status, out.toString().replace("\r\n", "\n"), err.toString().replace("\r\n", "\n"));
  }

  Path saves() {
    return folder.resolve("saves");
  }

  String file(String name) {
    return folder.resolve(name).toString();
  }

  Result run(String... args) {
    List<String> all = new ArrayList<>(List.of(args));
    all.addAll(1, List.of("--saves", saves().toString()));
    return bare(all.toArray(String[]::new));
  }

  /** Runs a command that must succeed, and returns its output. */
  String ok(String... args) {
    Result result = run(args);
    assertThat(result.err).isEmpty();
    assertThat(result.status).isZero();
    return result.out;
  }

  /** Saves the sample in a slot, with each pair of {@code edits} replaced in its JSON. */
  void save(String slot, String... edits) throws IOException {
    String json = Files.readString(Path.of("src/test/resources/quick.json"));
    for (int i = 0; i < edits.length; i += 2) {
      json = json.replace(edits[i], edits[i + 1]);
    }
    ok("import", Files.writeString(folder.resolve("import.json"), json).toString(), slot);
  }
}
