package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.text.JsonOut;
import dev.keepsake.persistence.Generation;
import dev.keepsake.tools.common.Progress;
import dev.keepsake.tools.common.StoreOptions;
import dev.keepsake.tools.common.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every save command has: a store, {@code --json}, and somewhere to print. */
@Command(footerHeading = "%nExamples:%n", sortOptions = false, sortSynopsis = false)
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
abstract class SaveCommand implements Callable<Integer> {
  static final String SAVE = "A file's path, or a slot.";

  @Spec private CommandSpec spec;
  @Mixin StoreOptions stores;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  ParameterException wrongUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  /** Prints a line that may hold text from a save or a name. */
  void say(String line) {
    out().write(Terminal.line(line) + "\n");
  }

  void printJson(Object value) throws IOException {
    try (JsonOut writer = new JsonOut(out())) {
      writer.value(value);
    }
  }

  /** Says what was done, as a sentence or as JSON, and returns the status of success. */
  int done(String sentence, Map<String, ?> facts) throws IOException {
    if (json) {
      printJson(new TreeMap<>(facts));
    } else {
      say(sentence);
    }
    return 0;
  }

  /** Keeps a URL that was meant for an option from being printed or stored as a name. */
  String notUrl(String argument) {
    if (StoreOptions.isUrl(argument)) {
      throw wrongUsage("A database's URL goes after --saves or --to, not in place of a save.");
    }
    return argument;
  }

  SaveView open(String save, int generation) {
    SaveArgument source = SaveArgument.of(notUrl(save), stores.store(), generation);
    try (Progress unused = Progress.start(err(), "Reading")) {
      return source.view();
    }
  }

  /** A slot's generations, of which there is at least one. */
  List<Generation> history(String slot) {
    List<Generation> history = stores.store().history(notUrl(slot));
    if (history.isEmpty()) {
      throw new SaveException(
          Reason.MISSING,
          "There is no slot " + quoted(slot) + " in " + stores.place(),
          SaveArgument.LIST);
    }
    return history;
  }

  static String quoted(String name) {
    return '"' + Terminal.line(name) + '"';
  }
}
