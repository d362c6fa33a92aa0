package dev.keepsake.persistence.spi;

import dev.keepsake.persistence.internal.mods.LoadOrder;
import dev.keepsake.persistence.internal.mods.ModSearch;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mods below a folder: each folder or zip that has a {@code mod.json}. */
public final class ModFolder implements AutoCloseable {
  /**
   * A mod to load.
   *
   * @param id as its {@code mod.json} spells it. No other mod's differs from it only in case
   * @param requires ids as those mods spell them
   * @param root holds {@code mod.json}. In a zip, it is valid until the folder is closed
   */
  public record Mod(String id, String version, List<String> requires, Path root) {}

  private final Path folder;
  private final ModSearch search;
  private final List<Mod> mods;
  private final List<String> problems;

  private ModFolder(Path folder, ModSearch search, LoadOrder order) {
    this.folder = folder;
    this.search = search;
    this.mods =
        order.mods().stream()
            .map(
                mod -> new Mod(mod.id(), mod.json().version(), order.requirements(mod), mod.root()))
            .toList();
    this.problems = Stream.concat(search.problems().stream(), order.problems().stream()).toList();
  }

  /**
   * Finds and checks the mods. A missing folder has none, and a bad mod is left out.
   *
   * @param only the ids that the game lists, in any case, or null for all
   */
  public static ModFolder open(Path folder, @Nullable Collection<String> only) {
    ModSearch search = new ModSearch(folder);
    return new ModFolder(folder, search, new LoadOrder(folder, search.found(), only));
  }

  public Path folder() {
    return folder;
  }

  /** The mods to load: each after those that it requires, and otherwise by id. */
  public List<Mod> mods() {
    return mods;
  }

  /** One message for each mod that is left out. */
  public List<String> problems() {
    return problems;
  }

  @Override
  public void close() {
    search.close();
  }
}
