package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.persistence.Generation;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = {
      "Makes an earlier generation a slot's current save.",
      "The save that it replaces is kept as a generation."
    },
    footer = {
      "  keepsake restore quick",
      "  keepsake restore quick 2",
      "  keepsake restore --profile"
    })
final class RestoreCommand extends SaveCommand {
  @Parameters(index = "0", arity = "0..1", paramLabel = "SLOT", description = "The slot.")
  private @Nullable String slot;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "GENERATION",
      description =
          "As 'keepsake history' numbers them. The default is the newest intact one before the current save.")
  private @Nullable Integer generation;

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    if (profile.given && generation == null && slot != null && slot.matches("\\d{1,9}")) {
      generation = Integer.valueOf(slot);
      slot = null;
    }
    SaveArgument target = slot(slot, profile);
    List<Generation> history = history(target);
    int number = generation != null ? generation : newestIntact(history, target);
    if (number == 0) {
      throw wrongUsage("Generation 0 is the current save already.");
    }
    target.stored().overwrite(target.stored().read(number));
    Map<String, Object> facts = new HashMap<>(target.facts());
    facts.put("generation", number);
    return done("Restored generation " + number + " of " + target.title() + ".", facts);
  }

  private static int newestIntact(List<Generation> history, SaveArgument target) {
    for (Generation earlier : history) {
      if (earlier.number() > 0 && earlier.intact()) {
        return earlier.number();
      }
    }
    throw new SaveException(
            Reason.MISSING,
            "it has no intact earlier generation",
            "Use a backup or another copy of it.")
        .during("Cannot restore " + target.title());
  }
}
