package dev.keepsake.tools.inspector;

import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.Problem;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.tools.data.GameData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A game that is not running. Its scripts are loaded for their types, and its assets can be edited.
 */
final class GameFolder implements InspectedGame {
  private static final Pattern READ = Pattern.compile("(?is).*\\.(lua|aedata|aetable|meta|json)");

  private final GameBoot game;

  /** Null for a jar. */
  private final @Nullable FolderScripts scripts;

  private @Nullable DataAssets assets;
  private Set<String> stamps = Set.of();

  GameFolder(GameBoot game) {
    this.game = game;
    this.scripts = game.isJar() ? null : new FolderScripts(game.path(), List.of());
  }

  @Override
  public synchronized <T> T withAssets(Function<DataAssets, T> work) {
    if (scripts == null) {
      throw new KeepsakeException(
          "The assets in a jar cannot be edited.\nGive the folder of the scripts as GAME, and the jar as --classpath.");
    } else if (assets == null) {
      stamps = stamps(scripts);
      assets = GameData.load(game).assets();
    }
    return work.apply(assets);
  }

  @Override
  public synchronized void refresh() {
    if (scripts != null && !stamps(scripts).equals(stamps)) {
      reload();
    }
  }

  @Override
  public synchronized void reload() {
    assets = null;
  }

  @Override
  public List<Problem> problems() {
    return GameData.load(game).problems();
  }

  @Override
  public KeepsakeBuilder builder() {
    return game.builder(List.of());
  }

  /** The name, size and time of each file that loading reads. */
  private static Set<String> stamps(FolderScripts scripts) {
    Set<String> found = new HashSet<>();
    try {
      Files.walkFileTree(
          scripts.folder().toRealPath(),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
              if (READ.matcher(file.toString()).matches()) {
                found.add(file + " " + about.size() + " " + about.lastModifiedTime());
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }
}
