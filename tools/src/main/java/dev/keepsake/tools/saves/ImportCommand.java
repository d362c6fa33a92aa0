package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.tools.common.Progress;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = {
      "Makes a save from the JSON of 'keepsake export'.",
      "What the slot held becomes its generation 1."
    },
    footer = {
      "  keepsake import quick.json edited",
      "  keepsake export quick | jq '.variables.Gold = 500' | keepsake import - rich"
    })
final class ImportCommand extends SaveCommand {
  @Parameters(
      index = "0",
      paramLabel = "FILE.json",
      description = "The JSON, or - for standard input.")
  private Path file = Path.of("-");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SLOT",
      description = "The slot to save it in.")
  private @Nullable String slot;

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    SaveArgument target = slot(slot, profile);
    target.overwrite(SaveView.of(read()));
    return done("Imported " + source() + " into " + target.titleAsTarget() + ".", target.facts());
  }

  private boolean isPiped() {
    return file.toString().equals("-");
  }

  private String source() {
    return isPiped() ? "standard input" : file.toString();
  }

  private SaveFile read() throws IOException {
    boolean piped = isPiped();
    if (!piped && Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not a JSON file.");
    }
    try (InputStream in = piped ? System.in : Files.newInputStream(file);
        Progress progress = Progress.start(err(), "Importing")) {
      return SaveView.importJson(
          new Watched(in, progress, piped ? 0 : Files.size(file)), SaveLimits.DEFAULT);
    } catch (SaveException e) {
      throw e.during("Cannot import " + source());
    }
  }

  private static final class Watched extends FilterInputStream {
    private final Progress progress;
    private final long size;
    private long done;

    Watched(InputStream in, Progress progress, long size) {
      super(in);
      this.progress = progress;
      this.size = size;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      done += Math.max(0, read);
      progress.update(done, size);
      return read;
    }
  }
}
