package dev.keepsake.tools.qa;

import dev.keepsake.files.SafeFiles;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.spi.LooseSaves;
import dev.keepsake.tools.saves.SaveArgument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Where a save that is to be rewritten is kept. */
sealed interface SaveHome {
  SaveFile read();

  /** Puts the new save in place of the old one, and says where that is now. */
  String replace(SaveFile old, SaveFile migrated);

  static SaveHome of(String name, SaveStore store) {
    Path file = SaveArgument.of(name, store, 0).file();
    return file == null ? new InSlot(store, name) : new InFile(file);
  }

  /** Throws if a game has saved there while the migration ran. */
  private static void requireSame(SaveFile old, SaveFile current) {
    if (!Arrays.equals(old.bytes(), current.bytes())) {
      throw new SaveException(
          SaveException.Reason.CONFLICT, "it was saved again meanwhile", "Run the command again.");
    }
  }

  /** A slot of a folder or a database. */
  record InSlot(SaveStore store, String slot) implements SaveHome {
    @Override
    public SaveFile read() {
      return store.read(slot);
    }

    @Override
    public String replace(SaveFile old, SaveFile migrated) {
      requireSame(old, read());
      store.write(slot, migrated);
      return "generation 1 of the slot \"" + slot + "\"";
    }
  }

  /** A file. If it is a slot of its folder it has generations, and otherwise a copy beside it. */
  record InFile(Path path) implements SaveHome {
    @Override
    public SaveFile read() {
      return LooseSaves.read(path);
    }

    @Override
    public String replace(SaveFile old, SaveFile migrated) {
      try {
        Path file = path.toRealPath();
        Path folder = Objects.requireNonNull(file.getParent());
        SaveStore store = SaveStore.folder(folder);
        Optional<String> slot = slotOf(String.valueOf(file.getFileName()), store, old);
        if (slot.isPresent()) {
          return new InSlot(store, slot.get()).replace(old, migrated) + " in " + folder;
        }
        requireSame(old, read());
        Path kept = unusedBackupName(file);
        SafeFiles.create(kept, old.bytes());
        SafeFiles.replace(file, migrated.bytes());
        return "now " + kept;
      } catch (IOException e) {
        throw new SaveException(
            SaveException.Reason.STORAGE,
            "the disk failed (" + e + ")",
            "Check that the disk has room and that the folder can be written to.",
            e);
      }
    }

    private static Path unusedBackupName(Path file) {
      return IntStream.iterate(1, number -> number + 1)
          .mapToObj(number -> file.resolveSibling(file.getFileName() + ".old" + number))
          .filter(each -> !Files.exists(each))
          .findFirst()
          .orElseThrow();
    }

    /**
     * The slot that a file is, if it is one. A file such as {@code quick.sav} is the slot of that
     * name. For any other name, it is the one slot of the folder with the same header and checksum.
     */
    private static Optional<String> slotOf(String fileName, SaveStore store, SaveFile save) {
      if (!fileName.toLowerCase(Locale.ROOT).endsWith(".sav") || fileName.startsWith(".")) {
        return Optional.empty();
      } else if (fileName.matches("[a-z0-9_-]+\\.sav")
          && !fileName.matches("(con|prn|aux|nul|com\\d|lpt\\d)\\.sav")) {
        return Optional.of(fileName.substring(0, fileName.length() - ".sav".length()));
      }
      List<SlotInfo> same =
          store.list().stream().filter(each -> save.summary().equals(each.summary())).toList();
      return same.size() == 1 ? Optional.of(same.get(0).slot()) : Optional.empty();
    }
  }
}
