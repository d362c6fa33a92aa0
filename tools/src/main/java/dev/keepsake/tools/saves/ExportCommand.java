package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveView;
import dev.keepsake.tools.common.Progress;
import java.io.IOException;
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
  @Parameters(paramLabel = "SAVE", description = SAVE)
  private String save = "";

  @Mixin private GenerationOption generation = new GenerationOption();

  @Override
  public Integer call() throws IOException {
    SaveView view = open(save, generation.number);
    try (Progress unused = Progress.besideOutput(err(), "Exporting")) {
      view.exportJson(out());
    }
    return 0;
  }
}
