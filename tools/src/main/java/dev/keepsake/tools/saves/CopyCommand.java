package dev.keepsake.tools.saves;

import dev.keepsake.files.SafeFiles;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SaveStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "copy",
    description = {
      "Copies a save, byte for byte, between files, folders and databases.",
      "A damaged save is refused. What a slot held becomes its generation 1."
    },
    footer = {
      "  keepsake copy quick before-boss",
      "  keepsake copy quick for-support.sav",
      "  keepsake copy quick --to jdbc:postgresql://localhost/game --to-owner ann"
    })
final class CopyCommand extends SaveCommand {
  @Parameters(index = "0", paramLabel = "SAVE", description = SAVE)
  private String save = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TARGET",
      description =
          "A file if it ends in .sav or starts with / or ./, and otherwise a slot. With --to or --to-owner it is always a slot, by default of the same name.")
  private @Nullable String target;

  @Option(
      names = "--to",
      paramLabel = "DIR|URL",
      description = "The store of the target slot. The default is that of --saves.")
  private @Nullable String to;

  @Option(
      names = "--to-owner",
      paramLabel = "OWNER",
      description = "The owner of the target slot. The default is that of --owner.")
  private @Nullable String toOwner;

  @Option(names = "--force", description = "Replace a target file that exists.")
  private boolean force;

  @Mixin private GenerationOption generation = new GenerationOption();

  @Override
  public Integer call() throws IOException {
    boolean elsewhere = to != null || toOwner != null;
    if (target == null && !elsewhere) {
      throw wrongUsage("Give a TARGET, or another store with --to.");
    } else if (target != null && !elsewhere && SaveArgument.isSpeltAsPath(notUrl(target))) {
      write(Path.of(target), open(save, generation.number).file());
      return done(
          "Copied " + quoted(save) + " to the file " + target + ".", Map.of("file", target));
    }
    SaveStore store = stores.otherStore(to, toOwner, "--to-owner");
    String slot = target == null ? new File(save).isFile() ? stem(save) : save : notUrl(target);
    store.overwrite(slot, open(save, generation.number).file());
    return done(
        "Copied " + quoted(save) + " to the slot " + quoted(slot) + ".", Map.of("slot", slot));
  }

  private static String stem(String path) {
    return new File(path).getName().replaceFirst("(?i)(?<=.)\\.sav$", "");
  }

  private void write(Path file, SaveFile copy) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw refusal(file, "it is a folder", "Name a file in it, or give it as --to.");
    } else if (Files.exists(file) && !(force && SafeFiles.isFile(file))) {
      throw refusal(file, "it exists", "Choose another name, or give --force to replace a file.");
    }
    Files.createDirectories(folder);
    if (force) {
      SafeFiles.replace(file, copy.bytes());
    } else {
      SafeFiles.create(file, copy.bytes());
    }
  }

  private static SaveException refusal(Path file, String problem, String remedy) {
    return new SaveException(Reason.INVALID, problem, remedy).during("Cannot copy to " + file);
  }
}
