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
import org.jspecify.annotations.Nullable;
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

  /** What to read: a {@code SAVE} argument, or the profile in its place. */
  SaveArgument source(@Nullable String save, ProfileOption profile, int generation) {
    requireOne(save, "SAVE", profile);
    return save == null
        ? SaveArgument.profile(stores.store(), generation)
        : SaveArgument.of(notUrl(save), stores.store(), generation);
  }

  /** A {@code SLOT} argument, or the profile in its place. */
  SaveArgument slot(@Nullable String slot, ProfileOption profile) {
    requireOne(slot, "SLOT", profile);
    return slot == null
        ? SaveArgument.profile(stores.store(), 0)
        : SaveArgument.slot(notUrl(slot), stores.store());
  }

  private void requireOne(@Nullable String argument, String label, ProfileOption profile) {
    if (argument == null && !profile.given) {
      throw wrongUsage("Missing required parameter: '" + label + "'");
    } else if (argument != null && profile.given) {
      throw wrongUsage("--profile takes the place of " + label + ". Give only one of them.");
    }
  }

  SaveView open(SaveArgument source) {
    try (Progress unused = Progress.start(err(), "Reading")) {
      return source.view();
    }
  }

  /** The generations of a slot or the profile, of which there is at least one. */
  List<Generation> history(SaveArgument slot) {
    List<Generation> history = slot.stored().history();
    if (history.isEmpty()) {
      throw new SaveException(
          Reason.MISSING,
          "There is no "
              + (slot.isProfile() ? "profile" : "slot " + slot.title())
              + " in "
              + stores.place(),
          slot.isProfile()
              ? "A game that has a ProfileVar writes one. Give its --saves."
              : SaveArgument.LIST);
    }
    return history;
  }

  static String quoted(String name) {
    return '"' + Terminal.line(name) + '"';
  }
}
