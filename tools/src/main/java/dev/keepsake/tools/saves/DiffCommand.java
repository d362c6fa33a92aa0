package dev.keepsake.tools.saves;

import dev.keepsake.format.Difference;
import dev.keepsake.format.text.JsonOut;
import dev.keepsake.tools.common.Progress;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = {
      "Compares the states of two saves, by path.",
      "The exit status is 1 if they differ. Their headers do not count."
    },
    footer = {
      "  keepsake diff quick from-player.sav",
      "  keepsake diff --generation 1 quick quick    what the last save changed",
      "  keepsake diff --profile                     likewise for the profile"
    })
final class DiffCommand extends SaveCommand {
  @Parameters(index = "0", arity = "0..1", paramLabel = "SAVE", description = SAVE)
  private @Nullable String first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SAVE",
      description = "The save to compare it with.")
  private @Nullable String second;

  @Option(names = "--ignore-random", description = "Leave out the state of math.random.")
  private boolean ignoreRandom;

  @Option(
      names = "--generation",
      paramLabel = "N",
      description = "Read this generation of the first slot.")
  private int generation;

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    SaveArgument after = source(second, profile, 0);
    SaveArgument before =
        first == null
            ? SaveArgument.profile(after.store(), generation == 0 ? 1 : generation)
            : SaveArgument.of(notUrl(first), after.store(), generation);
    Iterator<Difference> differences =
        open(before)
            .diff(open(after))
            .filter(found -> !ignoreRandom || found.kind() != Difference.Kind.RANDOM_STATE)
            .iterator();
    boolean differ;
    try (Progress unused = Progress.start(err(), "Comparing")) {
      differ = differences.hasNext();
    }
    if (json) {
      try (JsonOut writer = new JsonOut(out())) {
        writer.array(false, () -> write(differences, writer));
      }
    } else {
      differences.forEachRemaining(found -> say(found.toString()));
    }
    return differ ? 1 : 0;
  }

  private static void write(Iterator<Difference> differences, JsonOut writer) throws IOException {
    while (differences.hasNext()) {
      Difference found = differences.next();
      writer.object(
          true,
          () -> {
            writer.name("kind").value(found.kind());
            writer.name("path").value(found.path());
            writer.name("before").value(found.before());
            writer.name("after").value(found.after());
          });
    }
  }
}
