package dev.keepsake.persistence.internal.mods;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/**
 * A mod whose {@code mod.json} has been read.
 *
 * @param place the folder or the zip, as the player sees it
 * @param root the folder that holds {@code mod.json}
 */
public record FoundMod(ModJson json, Path place, Path root) {
  public String id() {
    return json.id();
  }

  /** Throws if the mod's zip, or a retired release inside the mod, unpacks to too much. */
  void checkSizes() throws BadMod {
    try {
      if (root.getFileSystem() != place.getFileSystem()) {
        ModZips.checkSizes(root.getFileSystem());
      }
      ModZips.checkRetired(root);
    } catch (IOException | UncheckedIOException e) {
      throw BadMod.unreadable(e);
    }
  }

  @Override
  public String toString() {
    return "\"" + id() + "\" in " + place;
  }
}
