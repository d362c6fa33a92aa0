package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.spi.LooseSaves;
import dev.keepsake.tools.common.SlotOrProfile;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code SAVE} argument names.
 *
 * @param file null for a slot or the profile
 */
public record SaveArgument(
    String name, @Nullable Path file, SaveStore store, int generation, boolean isProfile) {
  static final String LIST = "Run 'keepsake list' to see the slots, or give another --saves.";

  /**
   * Takes a name for a file or a slot. If both exist, it is the slot unless it is spelt as a path,
   * so that a program called "main" does not hide the slot "main".
   */
  public static SaveArgument of(String name, SaveStore store, int generation) {
    boolean file =
        generation == 0
            && new File(name).isFile()
            && (isSpeltAsPath(name) || store.history(name).isEmpty());
    return new SaveArgument(name, file ? Path.of(name) : null, store, generation, false);
  }

  static SaveArgument slot(String name, SaveStore store) {
    return new SaveArgument(name, null, store, 0, false);
  }

  static SaveArgument profile(SaveStore store, int generation) {
    return new SaveArgument("profile", null, store, generation, true);
  }

  /** As a sentence names it. */
  String title() {
    return isProfile ? "the profile" : SaveCommand.quoted(name);
  }

  /** As a sentence names it when it is written to. */
  String titleAsTarget() {
    return isProfile ? title() : "the slot " + title();
  }

  /** What JSON says of it. */
  Map<String, Object> facts() {
    return isProfile ? Map.of("profile", true) : Map.of("slot", name);
  }

  SlotOrProfile stored() {
    return new SlotOrProfile(store, isProfile ? null : name);
  }

  /** Refuses to mix up saves and profiles: a game would find none of its variables in the other. */
  void overwrite(SaveView with) {
    if (with.isProfile() != isProfile && !with.entries().isEmpty()) {
      throw new SaveException(
              Reason.INVALID,
              isProfile
                  ? "that is a saved game, and no profile"
                  : "that is a profile, and no saved game",
              isProfile ? "Name a slot for it." : "Use 'import --profile' or 'copy --to-profile'.")
          .during("Cannot write " + titleAsTarget());
    }
    stored().overwrite(with.file());
  }

  static boolean isSpeltAsPath(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".sav")
        || name.startsWith("./")
        || new File(name).isAbsolute();
  }

  /** Reads the save and decodes all of it. */
  SaveView view() {
    SaveFile save =
        isProfile ? store.profile().read(generation) : file == null ? readSlot() : read(file);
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
    return "Cannot read " + title();
  }
}
