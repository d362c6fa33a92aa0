package dev.keepsake.tools.data;

import static java.util.Objects.requireNonNull;

import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.Problem;
import dev.keepsake.persistence.spi.MemoryStore;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A game's assets, out of play, with the types that its scripts and its schema file give.
 *
 * @param scriptProblems what went wrong in the scripts. Types that come after that are missing
 */
public record GameData(DataAssets assets, List<Problem> scriptProblems) {
  /**
 * Where a message gives its place: at the start, as Lua does, or at the end if it starts with an error code. */
  private static final List<Pattern> PLACES =
      List.of(
          Pattern.compile("(?<file>(?:[\\w-]+:)?[^:]+):(?<line>\\d{1,9}): (?<what>.*)"),
          Pattern.compile("(?<what>AES6004.*) \\((?<file>[^:]+):(?<line>\\d{1,9})\\)"));

  private static final Pattern MOD_JSON =
      Pattern.compile(
          "Cannot load the mod in (.*?): mod\\.json, line (\\d{1,9}), column (\\d{1,9}): (.*)");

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
      return new GameData(assets, List.of());
    }
    return run(boot, files.get(0));
  }

  /** A game that prints to standard error, and touches no slot. */
  public static KeepsakeBuilder isolated(KeepsakeBuilder builder) {
    return builder
        .saves(new MemoryStore())
        .beforeScripts(game -> game.globals().STDOUT = System.err);
  }

  /** The scripts' problems, then the assets'. */
  public List<Problem> problems() {
    return Stream.concat(scriptProblems.stream(), assets.problems().stream()).toList();
  }

  private static GameData run(GameBoot boot, String firstFile) {
    AtomicReference<DataAssets> opened = new AtomicReference<>();
    AtomicReference<GameProbe> probe = new AtomicReference<>();
    List<Problem> problems = new ArrayList<>();
    try {
      isolated(boot.builder(List.of()))
          .notices(
              notice -> {
                if (notice.kind() != Notice.Kind.WARNING
                    || requireNonNull(probe.get()).leavesOutAMod(notice)) {
                  problems.add(placed(notice.message(), firstFile));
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
        problems.add(placed(String.valueOf(e.getMessage()), firstFile));
      }
    }
    DataAssets assets = requireNonNull(opened.get());
    assets.stopPlay();
    assets.discardTuning();
    return new GameData(assets, List.copyOf(problems));
  }

  /** Lua knows the line of an error, but not its column. */
  private static Problem placed(String message, String firstFile) {
    String line =
        message
            .replaceAll("\\R\\s*", " ")
            .replaceFirst("^(A [^:]* raised|The mod \\S+ is left out): (\\S+:\\d+): ", "$2: $1: ");
    Matcher inJson = MOD_JSON.matcher(line);
    if (inJson.matches()) {
      return new Problem(
          inJson.group(1) + "/mod.json",
          Integer.parseInt(inJson.group(2)),
          Integer.parseInt(inJson.group(3)),
          inJson.group(4),
          true);
    }
    for (Pattern place : PLACES) {
      Matcher found = place.matcher(line);
      if (found.matches()) {
        int number = Integer.parseInt(found.group("line"));
        return new Problem(found.group("file"), number, 1, found.group("what"), true);
      }
    }
    return new Problem(firstFile, 1, 1, line, true);
  }
}
