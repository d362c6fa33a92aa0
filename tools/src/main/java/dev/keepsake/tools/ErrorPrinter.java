package dev.keepsake.tools;

import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.tools.common.Passwords;
import dev.keepsake.tools.common.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.luaj.vm2.LuaError;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what went wrong, without a Java trace, and gives the exit status. */
final class ErrorPrinter {
  private final PrintWriter err;
  private final List<String> args;

  ErrorPrinter(PrintWriter err, String[] args) {
    this.err = err;
    this.args = List.of(args);
  }

  int wrongUsage(ParameterException e) {
    CommandLine command = e.getCommandLine();
    print(String.valueOf(e.getMessage()));
    UnmatchedArgumentException.printSuggestions(e, err);
    print("Run '" + command.getCommandSpec().qualifiedName() + " --help' for the usage.");
    return ExitCode.USAGE;
  }

  int failed(Throwable e) {
    print(describe(e));
    if (Boolean.getBoolean("keepsake.trace")) {
      e.printStackTrace(err);
      err.flush();
    }
    return ExitCode.SOFTWARE;
  }

  /** A full disk must not leave half an export behind an exit status of 0. */
  int outputLost() {
    print("Cannot write all of the output: the disk is full, or the pipe was closed.");
    return ExitCode.SOFTWARE;
  }

  private static String describe(Throwable e) {
    if (e instanceof UncheckedIOException && e.getCause() instanceof IOException cause) {
      return describe(cause);
    } else if (e instanceof NoSuchFileException missing) {
      return "There is no file " + missing.getFile() + ".";
    } else if (e instanceof AccessDeniedException denied) {
      return "Cannot open " + denied.getFile() + ": permission denied.";
    } else if (e instanceof OutOfMemoryError) {
      return "Java ran out of memory.\nGive it more, as with JAVA_OPTS=-Xmx4g.";
    } else if (e instanceof IOException
        || e instanceof LuaError
        || e.getClass().getName().startsWith("dev.keepsake.")) {
      return String.valueOf(e.getMessage());
    }
    return GameBoot.explain(e)
        .orElse(
            "Keepsake failed unexpectedly: "
                + e
                + "\nPlease report it, with the output that JAVA_OPTS=-Dkeepsake.trace=true gives.");
  }

  private void print(String message) {
    err.println(Terminal.lines(Passwords.hide(message, args)));
    err.flush();
  }
}
