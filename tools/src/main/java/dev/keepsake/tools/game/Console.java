package dev.keepsake.tools.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.Keepsake;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.tools.common.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.StringJoiner;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import picocli.CommandLine;

/** Reads Lua a line at a time, runs it in the game, and prints the values of expressions. */
final class Console {
  private final GameProbe probe;

  private final CommandLine command;
  private final InputWaiter waiter;

  /** The lines of a statement that is not complete yet. */
  private String unfinished = "";

  private boolean failed;
  private boolean hadInput;

  /** Makes a console. That of a {@code served} game answers the tools while it waits for a line. */
  Console(Keepsake game, CommandLine command, boolean served) {
    this.waiter = new InputWaiter(game, served);
    this.probe = game.probe();

    this.command = command;
  }

  /** Runs until the input ends. Returns false if piped input failed, since no one is watching. */
  boolean run() throws IOException, InterruptedException {
    TerminalProvider terminals = TerminalProvider.load("jni");
    if (terminals.isSystemStream(SystemStream.Input)
        && terminals.isSystemStream(SystemStream.Output)) {
      hadInput = true;
      converse();
      return true;
    }
    Iterator<String> lines =
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().iterator();
    while (waiter.until(lines::hasNext)) {
      hadInput = true;
      accept(lines.next());
    }
    if (!unfinished.isEmpty()) {
      report("The input ended in the middle of a statement.");
    }
    return !failed;
  }

  /** Whether there was no terminal, and the input ended before its first line. */
  boolean hadNoInput() {
    return !hadInput;
  }

  private void converse() throws IOException, InterruptedException {
    try (var terminal = TerminalBuilder.builder().provider("jni").encoding(UTF_8).build()) {
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(Completion.PARSER)
              .completer(
                  new Completion(
                      typed -> waiter.ask(() -> Completion.names(probe.vm().globals(), typed))))
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .variable(
                  LineReader.HISTORY_FILE,
                  Path.of(System.getProperty("user.home"), ".keepsake_history"))
              .build();
      command
          .getOut()
          .println("Try NewGame(), or a variable's name. Tab completes; Ctrl-D leaves.");
      while (true) {
        try {
          String prompt = unfinished.isEmpty() ? "> " : ">> ";
          accept(waiter.until(() -> reader.readLine(prompt)));
        } catch (UserInterruptException e) {
          unfinished = "";
        } catch (EndOfFileException e) {
          return;
        }
      }
    }
  }

  private void accept(String line) {
    String text = unfinished + line;
    unfinished = "";
    LuaValue chunk;
    try {
      chunk = compile(text);
    } catch (LuaError e) {
      if (Vm.message(e).contains("<eof>")) {
        unfinished = text + "\n";
      } else {
        report(Vm.message(e));
      }
      return;
    }
    try {
      print(chunk.invoke());
    } catch (LuaError e) {
      report(Vm.message(e));
    }
    probe.deliverSaves();
  }

  private LuaValue compile(String text) {
    try {
      return probe.vm().load(("return " + text.replaceFirst("^=", "")).getBytes(UTF_8), "console");
    } catch (LuaError notAnExpression) {
      return probe.vm().load(text.getBytes(UTF_8), "console");
    }
  }

  private void print(Varargs results) {
    System.out.flush();
    StringJoiner line = new StringJoiner("\t");
    for (int i = 1; i <= results.narg(); i++) {
      line.add(Terminal.line(new Preview(probe).of(results.arg(i))));
    }
    if (results.narg() > 0) {
      command.getOut().println(line);
    }
  }

  private void report(String message) {
    failed = true;
    command.getErr().println(Terminal.lines(message));
  }
}
