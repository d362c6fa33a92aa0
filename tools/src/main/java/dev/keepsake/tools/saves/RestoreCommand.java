package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.persistence.Generation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = {
      "Makes an earlier generation a slot's current save.",
      "The save that it replaces is kept as a generation."
    },
    footer = {"  keepsake restore quick", "  keepsake restore quick 2"})
final class RestoreCommand extends SaveCommand {
  @Parameters(index = "0", paramLabel = "SLOT", description = "The slot.")
  private String slot = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "GENERATION",
      description =
          "As 'keepsake history' numbers them. The default is the newest intact one before the current save.")
  private @Nullable Integer generation;

  @Override
  public Integer call() throws IOException {
    List<Generation> history = history(slot);
    int number = generation != null ? generation : newestIntact(history);
    if (number == 0) {
      throw wrongUsage("Generation 0 is the current save already.");
    }
    stores.store().restore(slot, number);
    return done(
        "Restored generation " + number + " of " + quoted(slot) + ".",
        Map.of("slot", slot, "generation", number));
  }

  private int newestIntact(List<Generation> history) {
    for (Generation earlier : history) {
      if (earlier.number() > 0 && earlier.intact()) {
        return earlier.number();
      }
    }
    throw new SaveException(
            Reason.MISSING,
            "it has no intact earlier generation",
            "Use a backup or another copy of it.")
        .during("Cannot restore " + quoted(slot));
  }
}
