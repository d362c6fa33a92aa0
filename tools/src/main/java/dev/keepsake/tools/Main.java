package dev.keepsake.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.tools.game.GameCommands;
import dev.keepsake.tools.saves.SaveCommands;
import dev.keepsake.tools.starter.NewCommand;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code keepsake} command. */
@Command(
    name = "keepsake",
    description = "Runs a Lua game, and looks into its saves.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"", "Run 'keepsake COMMAND --help' for a command's options and examples."})
public final class Main implements Callable<Integer> {
  private static final String RELEASE =
      Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");

  @Spec
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  private CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  /** Runs when no command is named. */
  @Override
  public Integer call() {
    spec.commandLine().usage(spec.commandLine().getErr());
    return CommandLine.ExitCode.USAGE;
  }

  public static void main(String[] args) {
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), args));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new BufferedWriter(
            new OutputStreamWriter(new PipeOutput(new FileOutputStream(stream)), UTF_8)),
        true);
  }

  /** Runs a command in this process, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line = new CommandLine(new Main());
    line.getCommandSpec().version("keepsake " + RELEASE);
    commands(args).forEach(line::addSubcommand);
    ErrorPrinter failures = new ErrorPrinter(err, args);
    line.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((e, unused) -> failures.wrongUsage(e))
        .setExecutionExceptionHandler((e, command, parsed) -> failures.failed(e));
    int status;
    try {
      status = line.execute(args);
    } catch (VirtualMachineError | LinkageError e) {
      status = failures.failed(e);
    }
    return out.checkError() && status == 0 ? failures.outputLost() : status;
  }

  /** Picocli is slow to read a command's annotations, so it gets only the one that is named. */
  private static List<Object> commands(String[] args) {
    List<Object> all = new ArrayList<>(List.of(new NewCommand(RELEASE)));
    all.addAll(GameCommands.all());
    all.addAll(SaveCommands.all());
    for (Object command : all) {
      if (args.length > 0
          && command.getClass().getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    all.add(new CompletionCommand());
    all.add(new HelpCommand());
    return all;
  }
}
