package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.spi.LooseSaves;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code SAVE} argument names.
 *
 * @param file null for a slot
 */
public record SaveArgument(String name, @Nullable Path file, SaveStore store, int generation) {
  static final String LIST = "Run 'keepsake list' to see the slots, or give another --saves.";

  /** A file that merely has a slot's name, such as a program called "main", does not hide it. */
  public static SaveArgument of(String name, SaveStore store, int generation) {
    boolean file =
        generation == 0
            && new File(name).isFile()
            && (isSpeltAsPath(name) || store.history(name).isEmpty());
    return new SaveArgument(name, file ? Path.of(name) : null, store, generation);
  }

  static SaveArgument slot(String name, SaveStore store) {
    return new SaveArgument(name, null, store, 0);
  }

  static boolean isSpeltAsPath(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".sav")
        || name.startsWith("./")
        || new File(name).isAbsolute();
  }

  /** Reads the save and decodes all of it. */
  SaveView view() {
    SaveFile save = file == null ? readSlot() : read(file);
    try {
      return SaveView.of(save);
    } catch (SaveException e) {
      throw e.during(action());
    }
  }

  private SaveFile readSlot() {
    try {
      return store.read(name, generation);
    } catch (SaveException e) {
      if (e.reason() == Reason.MISSING && store.history(name).isEmpty()) {
        throw new SaveException(Reason.MISSING, "there is no such file or slot", LIST)
            .during(action());
      }
      throw e;
    }
  }

  private SaveFile read(Path path) {
    try {
      return LooseSaves.read(path);
    } catch (SaveException e) {
      throw e.during(action());
    }
  }

  private String action() {
    return "Cannot read " + SaveCommand.quoted(name);
  }
}
