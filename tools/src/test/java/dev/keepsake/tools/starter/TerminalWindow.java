package dev.keepsake.tools.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.tools.Main;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A user's terminal, with this build of {@code keepsake} on the path. Its home reads as /home/you.
 */
final class TerminalWindow implements AutoCloseable {
  private static final String READY = "<ready>";

  private final Path home;
  private Path folder;
  private Process console;
  private int status;

  TerminalWindow(Path home) throws IOException {
    this.home = home;
    folder = home;
    Path command = Files.createDirectory(home.resolve("bin")).resolve("keepsake");
    Files.writeString(
        command,
        "#!/bin/sh\nexec \"$JAVA_HOME/bin/java\" $JAVA_OPTS " + Main.class.getName() + " \"$@\"\n");
    assertThat(command.toFile().setExecutable(true)).isTrue();
  }

  Path folder() {
    return folder;
  }

  /** The exit status of the last command that ended by itself. */
  int status() {
    return status;
  }

  /** Leaves the console if one is open, runs a command, and returns what it prints. */
  String shell(String command) throws IOException, InterruptedException {
    close();
    if (command.startsWith("cd ")) {
      folder = folder.resolve(command.substring(3)).toRealPath();
      return "";
    }
    Process process = start(command);
    if (command.startsWith("keepsake run ")) {
      console = process;
      return lua("");
    }
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    status = process.waitFor();
    return printed.replace(home.toRealPath().toString(), "/home/you");
  }

  /** Types a line in the open console, and returns what it prints. */
  String lua(String line) throws IOException {
    console.outputWriter(UTF_8).append(line + "\nprint('" + READY + "')\n").flush();
    StringBuilder printed = new StringBuilder();
    BufferedReader out = console.inputReader(UTF_8);
    for (String next = out.readLine(); !READY.equals(next); next = out.readLine()) {
      assertThat(next).as("the console's next line, after: %s", printed).isNotNull();
      printed.append(next).append('\n');
    }
    return printed.toString();
  }

  private Process start(String command) throws IOException {
    String options = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED";
    if (Runtime.version().feature() >= 23) {
      options += " --sun-misc-unsafe-memory-access=allow";
    }
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", command);
    Map<String, String> variables = shell.environment();
    variables.remove("KEEPSAKE");
    variables.put("PATH", home.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    variables.put("CLASSPATH", System.getProperty("java.class.path"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("JAVA_OPTS", options);
    return shell.directory(folder.toFile()).redirectErrorStream(true).start();
  }

  @Override
  public void close() throws IOException {
    if (console != null) {
      console.outputWriter(UTF_8).close();
      console.onExit().join();
      console = null;
    }
  }
}
