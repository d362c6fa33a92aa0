package dev.keepsake.tools.data;

import static java.util.Objects.requireNonNull;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.Problem;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.spi.GameProbe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/**
 * A game's assets, out of play, with the types that its scripts and its schema file give.
 *
 * @param scriptProblems what went wrong in the scripts. Types that come after that are missing
 */
public record GameData(DataAssets assets, List<Problem> scriptProblems, List<Problem> modProblems) {
  /** Runs the scripts. What they print goes to standard error, and what they save is dropped. */
  public static GameData load(GameBoot boot) {
    Path game = boot.path();
    if (boot.isJar()) {
      return run(boot, game.toString());
    }
    FolderScripts scripts = new FolderScripts(game, List.of());
    List<String> files;
    try {
      files = scripts.entryPoints();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (KeepsakeException noScripts) {
      DataAssets assets = DataAssets.open(game);
      if (!assets.readSchemaFile()) {
        throw noScripts;
      }
      return new GameData(assets, List.of(), List.of());
    }
    return run(boot, files.get(0));
  }

  /** The scripts' problems, then the mods', then those of the game's assets. */
  public List<Problem> problems() {
    return Stream.of(scriptProblems, modProblems, assets.problems()).flatMap(List::stream).toList();
  }

  /**
   * Why mods were left out, and what is wrong in the assets of those that loaded. A mod's file has
   * its id in front, as in {@code fishing:rods.aedata}.
   */
  public static List<Problem> problemsOfMods(GameProbe game) {
    List<Problem> problems = new ArrayList<>();
    for (GameProbe.LeftOutMod mod : game.leftOutMods()) {
      if (mod.assetProblems().isEmpty()) {
        String file =
            mod.id().isEmpty()
                ? String.valueOf(game.modFolder())
                : PathSyntax.inMod(mod.id(), "mod.json");
        problems.add(ScriptProblems.of(mod.message(), file));
      }
      problems.addAll(inMod(mod.id(), mod.assetProblems()));
    }
    game.modAssetProblems().forEach((mod, found) -> problems.addAll(inMod(mod, found)));
    return problems;
  }

  private static List<Problem> inMod(String mod, List<Problem> problems) {
    return problems.stream()
        .map(
            each ->
                new Problem(
                    PathSyntax.inMod(mod, each.file()),
                    each.line(),
                    each.column(),
                    each.message(),
                    each.blocksPlay()))
        .toList();
  }

  private static GameData run(GameBoot boot, String firstFile) {
    AtomicReference<DataAssets> opened = new AtomicReference<>();
    AtomicReference<GameProbe> probe = new AtomicReference<>();
    List<Problem> problems = new ArrayList<>();
    try {
      boot.builder(List.of())
          .beforeScripts(game -> game.globals().STDOUT = System.err)
          .notices(
              notice -> {
                if (notice.kind() != Notice.Kind.WARNING) {
                  problems.add(ScriptProblems.of(notice.message(), firstFile));
                }
              })
          .beforeScripts(game -> probe.set(game.probe()))
          .beforeScripts(game -> opened.set(game.data()))
          .build()
          .close();
    } catch (KeepsakeException e) {
      if (opened.get() == null) {
        throw e;
      } else if (e.getCause() instanceof DataException refusal && !refusal.problems().isEmpty()) {
        Set<Problem> listed = new HashSet<>(opened.get().problems());
        refusal.problems().stream().filter(each -> !listed.contains(each)).forEach(problems::add);
      } else {
        problems.add(ScriptProblems.of(String.valueOf(e.getMessage()), firstFile));
      }
    }
    DataAssets assets = requireNonNull(opened.get());
    assets.stopPlay();
    assets.discardTuning();
    return new GameData(assets, List.copyOf(problems), problemsOfMods(requireNonNull(probe.get())));
  }
}
