package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveView;
import dev.keepsake.tools.common.Progress;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = {
      "Prints all of a save as JSON that a person can edit.",
      "'keepsake import' makes a save of it again."
    },
    footer = "  keepsake export quick > quick.json")
final class ExportCommand extends SaveCommand {
  @Parameters(arity = "0..1", paramLabel = "SAVE", description = SAVE)
  private @Nullable String save;

  @Mixin private GenerationOption generation = new GenerationOption();

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    SaveView view = open(source(save, profile, generation.number));
    try (Progress unused = Progress.besideOutput(err(), "Exporting")) {
      view.exportJson(out());
    }
    return 0;
  }
}
