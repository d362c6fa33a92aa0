package dev.keepsake.tools.qa;

import dev.keepsake.GameProvider;
import dev.keepsake.qa.Compatibility;
import dev.keepsake.qa.Report;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.tools.common.GameOptions;
import dev.keepsake.tools.common.PermissionOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compat",
    description = {
      "Check with generated play that old saves work in a new version of a game.",
      "The exit status is 1 if a check fails."
    },
    footer = {
      "",
      "Examples:",
      "  keepsake compat v1 v2 --corpus shipped-saves --play play.lua",
      "  keepsake compat mygame-1.jar mygame-2.jar --play play.lua",
      "  keepsake compat mygame --old-mods released --mods mods --play play.lua",
      "  keepsake compat mygame --play play.lua --junit compat.xml --out failures",
      "  keepsake compat mygame --play play.lua --replay failures/01-same-future"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CompatCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "GAME",
      description =
          "The version that players have, or the only one: a jar, a Lua file or a folder.")
  Path first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW_GAME",
      description = "The version that must load their saves.")
  @Nullable Path second;

  @Option(
      names = "--corpus",
      paramLabel = "DIR",
      description = "Shipped saves, at any depth below this folder. Can be repeated.")
  List<Path> corpus = List.of();

  @Option(
      names = "--play",
      paramLabel = "FILE.lua",
      description = "Returns a table of named actions, each a function of random(n).")
  @Nullable Path play;

  @Option(
      names = "--expect",
      paramLabel = "LUA",
      description = "An expression that must be true after each load. Can be repeated.")
  List<String> expectations = List.of();

  @Option(
      names = "--allow-discard",
      paramLabel = "NAME",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      description = "A saved key that the new version may drop. Can be repeated.")
  List<String> discards = List.of();

  @Option(
      names = "--tries",
      paramLabel = "N",
      description = "How many saves to generate. The default is 300.")
  @Nullable Integer tries;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same run. The default is 1.")
  @Nullable Long seed;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML.")
  @Nullable Path junit;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write each failure's save, seed and actions to a folder below this one.")
  @Nullable Path out;

  @Option(
      names = "--replay",
      paramLabel = "DIR",
      description = "Run only the failure that --out wrote to this folder.")
  @Nullable Path replay;

  @Option(
      names = "--old-classpath",
      paramLabel = "PATH",
      description = "The class path of the version that players have. The default is --classpath.")
  List<String> oldClassPaths = List.of();

  @Option(
      names = "--old-mods",
      paramLabel = "DIR",
      description = "The mods as players have them. The default is --mods.")
  @Nullable Path oldMods;

  @Mixin GameOptions games;
  @Mixin PermissionOptions permissions;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (second == null && !oldClassPaths.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "--old-classpath needs two versions. Give GAME and NEW_GAME.");
    }
    Compatibility kit = Compatibility.of(builders(games.boot(second == null ? first : second)));
    if (second != null || oldMods != null) {
      kit.from(builders(games.boot(first, oldClassPaths, oldMods)));
    }
    if (tries != null && tries < 1) {
      throw new ParameterException(
          spec.commandLine(), "--tries must be 1 or more, but is " + tries + ".");
    }
    corpus.forEach(kit::corpus);
    expectations.forEach(kit::expect);
    discards.forEach(kit::allowDiscard);
    Optional.ofNullable(play).ifPresent(kit::play);
    Optional.ofNullable(tries).ifPresent(kit::tries);
    Optional.ofNullable(seed).ifPresent(kit::seed);
    Optional.ofNullable(out).ifPresent(kit::out);

    Report report = replay == null ? kit.run() : kit.replay(replay);
    report.toString().lines().forEach(spec.commandLine().getOut()::println);
    if (junit != null) {
      report.writeJunitXml(junit);
    }
    return report.passed() ? 0 : 1;
  }

  private GameProvider builders(GameBoot game) {
    return () -> permissions.addTo(game.builder(play == null ? List.of() : List.of(play)));
  }
}
