package dev.keepsake.tools.qa;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.qa.spi.Migration;
import dev.keepsake.tools.common.GameOptions;
import dev.keepsake.tools.common.PermissionOptions;
import dev.keepsake.tools.common.StoreOptions;
import dev.keepsake.tools.common.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "migrate",
    description = {
      "Load saves into today's game, and write them back up to date.",
      "The old save is kept. The exit status is 1 if any save could not be migrated."
    },
    footer = {
      "",
      "Examples:",
      "  keepsake migrate mygame quick --dry-run",
      "  keepsake migrate mygame uploads/*.sav"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class MigrateCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "GAME", description = GameOptions.GAME)
  Path scripts;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "SAVE",
      description = "A file, or a slot of --saves.")
  List<String> saves;

  @Option(names = "--dry-run", description = "Print the load reports, and write nothing.")
  boolean dryRun;

  @Mixin GameOptions games;
  @Mixin StoreOptions stores;
  @Mixin PermissionOptions permissions;
  @Spec CommandSpec spec;

  @Override
  public Integer call() {
    if (saves.stream().anyMatch(StoreOptions::isUrl)) {
      throw new ParameterException(
          spec.commandLine(), "A database's URL goes after --saves. SAVE is a slot in it.");
    }
    SaveStore store = stores.store();
    GameBoot boot = games.boot(scripts);
    int failed = 0;
    for (String save : saves) {
      try {
        migrate(boot, save, SaveHome.of(save, store));
      } catch (KeepsakeException | SaveException e) {
        failed++;
        spec.commandLine().getOut().flush();
        spec.commandLine()
            .getErr()
            .println(
                Terminal.lines(
                    "Cannot migrate " + save + ", which is unchanged: " + e.getMessage()));
      }
    }
    return failed == 0 ? 0 : 1;
  }

  private void migrate(GameBoot boot, String name, SaveHome home) {
    SaveFile old = home.read();
    Migration migration = Migration.of(permissions.addTo(boot.builder(List.of())), old);
    LoadReport report = migration.report();
    say(
        name
            + ": SavegameVersion "
            + old.header().savegameVersion()
            + " -> "
            + migration.file().header().savegameVersion());
    list("restored", report.restored());
    list("defaulted", report.defaulted());
    list(
        "discarded",
        report.discarded().stream()
            .map(key -> key + (migration.readByFixups().contains(key) ? " (read by a fixup)" : ""))
            .toList());
    list("fixups", report.fixups());
    list("copied", report.copied());
    list("overridden", report.overridden());
    list("retired", report.retired());
    list("unclaimed", report.unclaimed());
    list("carried", report.missingMods());
    list("missed", report.missedFixups());
    if (!migration.changed()) {
      // Writing it again would only push an earlier generation out.
      say("  It is up to date, and was left as it is.");
    } else if (dryRun) {
      say("  Dry run: nothing was written.");
    } else {
      say("  Rewritten. The old save is " + home.replace(old, migration.file()) + ".");
    }
  }

  private void list(String label, List<String> names) {
    if (!names.isEmpty()) {
      say(String.format(Locale.ROOT, "  %-11s%s", label, String.join(", ", names)));
    }
  }

  private void say(String line) {
    spec.commandLine().getOut().println(Terminal.line(line));
  }
}
