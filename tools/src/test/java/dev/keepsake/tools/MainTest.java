package dev.keepsake.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.tools.Shell.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path folder;

  @Test
  void wrongUsageIsStatusTwo() {
    assertThat(Shell.bare("show"))
        .isEqualTo(
            new Result(
                2,
                "",
                "Missing required parameter: 'SAVE'\nRun 'keepsake show --help' for the usage.\n"));
    assertThat(Shell.bare("shwo").err()).contains("Did you mean: keepsake show");
    assertThat(Shell.bare()).isEqualTo(new Result(2, "", Shell.bare("--help").out()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "list", "find", "show", "diff", "verify", "export", "import", "copy", "history", "restore",
        "delete"
      })
  void eachCommandHasHelpAndCompletion(String command) {
    Result help = Shell.bare(command, "--help");
    assertThat(help.out()).contains("--json", "--saves", "Examples:\n  keepsake " + command);
    assertThat(Shell.bare("help", command)).isEqualTo(help);
    assertThat(Shell.bare("completion").out()).contains("_picocli_keepsake_" + command + "()");
  }

  @Test
  void anArgumentIsNeverAFileOfArguments() throws IOException {
    Shell shell = new Shell(folder);
    String slot = "@" + Files.writeString(folder.resolve("args"), "other");
    shell.save(slot);
    assertThat(shell.ok("list")).contains(slot);
  }

  @Test
  void lostOutputIsAFailure() {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    StringWriter err = new StringWriter();
    assertThat(Main.run(closed, new PrintWriter(err), "completion")).isOne();
    assertThat(err.toString().strip())
        .isEqualTo("Cannot write all of the output: the disk is full, or the pipe was closed.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "?password=hunter2",
        "?user=a@b&password=hunter2",
        "?password=hun@ter2&x=hunter2",
        "/a/b?password=hunter2",
        "?password=%hunter2",
        ";password=hunter2",
        "@"
      })
  void noPasswordIsPrinted(String ending) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> hangUp(server)).start();
      String host = "127.0.0.1:" + server.getLocalPort() + "/game";
      String url =
          "jdbc:postgresql://" + (ending.equals("@") ? "ann:hunter2@" + host : host + ending);
      for (String line :
          List.of(
              "list --saves URL --owner ann",
              "list --saves URL",
              "list --saves=URL --owner",
              "list URL",
              "list --save=URL",
              "verify URL",
              "history URL",
              "import URL slot",
              "copy quick URL",
              "find URL",
              "URL")) {
        Result result = Shell.bare(line.replace("URL", url).split(" "));
        assertThat(result.status()).as(line).isNotZero();
        assertThat(result.out() + result.err()).as(line).doesNotContain("ter2", "unexpectedly");
      }
    }
  }

  private static void hangUp(ServerSocket server) {
    try {
      while (true) {
        server.accept().close();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe, 0", "No space left on device, 1"})
  void aReaderMayLeaveEarly(String failure, int status) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(failure);
          }
        };
    PrintWriter out = new PrintWriter(new PipeOutput(failing), true, UTF_8);
    assertThat(Main.run(out, new PrintWriter(new StringWriter()), "completion")).isEqualTo(status);
  }

  @Test
  void anOwnerGoesWithADatabase() {
    assertThat(Shell.bare("list", "--owner", "ann").err())
        .startsWith("--owner is for a database, and saves is a folder.\n");
    assertThat(Shell.bare("list", "--saves", "jdbc:postgresql:game").err())
        .startsWith("A database needs --owner: the player or world whose saves to use.\n");
    assertThat(Shell.bare("list", "--saves", "postgres://ann:secret@localhost/game").err())
        .startsWith(
            "Write the database's URL as jdbc:postgresql://HOST:PORT/DATABASE?user=USER.\n");
  }
}
