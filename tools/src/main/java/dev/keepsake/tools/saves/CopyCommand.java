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
      "  keepsake copy --profile profile.sav",
      "  keepsake copy quick --to jdbc:postgresql://localhost/game --to-owner ann"
    })
final class CopyCommand extends SaveCommand {
  @Parameters(index = "0", arity = "0..1", paramLabel = "SAVE", description = SAVE)
  private @Nullable String save;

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

  @Option(names = "--to-profile", description = "Make it the profile of the target store.")
  private boolean toProfile;

  @Option(names = "--force", description = "Replace a target file that exists.")
  private boolean force;

  @Mixin private GenerationOption generation = new GenerationOption();

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    if (profile.given && target == null) {
      target = save;
      save = null;
    }
    SaveArgument source = source(save, profile, generation.number);
    boolean elsewhere = to != null || toOwner != null;
    String copied = "Copied " + source.title() + " to ";
    if (target == null && !elsewhere && !toProfile) {
      throw wrongUsage("Give a TARGET, or another store with --to.");
    } else if (target != null && toProfile) {
      throw wrongUsage("--to-profile takes the place of TARGET. Give only one of them.");
    } else if (target != null && !elsewhere && SaveArgument.isSpeltAsPath(notUrl(target))) {
      write(Path.of(target), open(source).file());
      return done(copied + "the file " + target + ".", Map.of("file", target));
    }
    SaveStore store = stores.otherStore(to, toOwner, "--to-owner");
    String name = source.file() != null ? stem(source.name()) : source.name();
    SaveArgument place =
        target == null && (toProfile || profile.given)
            ? SaveArgument.profile(store, 0)
            : SaveArgument.slot(target == null ? name : notUrl(target), store);
    place.overwrite(open(source));
    String title =
        place.isProfile() && elsewhere ? "the other store's profile" : place.titleAsTarget();
    return done(copied + title + ".", place.facts());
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
