package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.tools.common.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = {
      "Checks every byte of each save, and decodes its whole body.",
      "The exit status is 1 if any cannot be read."
    },
    footer = {
      "  keepsake verify quick",
      "  keepsake verify uploads/*.sav",
      "  keepsake verify --all"
    })
final class VerifyCommand extends SaveCommand {
  private record Verdict(String save, @Nullable SaveException failure) {
    Map<String, Object> facts() {
      Map<String, Object> facts = new LinkedHashMap<>();
      facts.put("save", save);
      facts.put("ok", failure == null);
      if (failure != null) {
        facts.put("reason", failure.reason());
        facts.put("problem", failure.problem());
        facts.put("remedy", failure.remedy());
      }
      return facts;
    }
  }

  @Parameters(paramLabel = "SAVE", description = SAVE)
  private List<String> saves = List.of();

  @Option(names = "--all", description = "Check every slot, and the profile.")
  private boolean all;

  @Mixin private ProfileOption profile = new ProfileOption();

  @Override
  public Integer call() throws IOException {
    if (all ? !saves.isEmpty() : saves.isEmpty() && !profile.given) {
      throw wrongUsage("Name the saves to check, or give --all.");
    }
    SaveStore store = stores.store();
    List<SaveArgument> sources =
        new ArrayList<>(
            all
                ? store.list().stream().map(info -> SaveArgument.slot(info.slot(), store)).toList()
                : saves.stream().map(save -> SaveArgument.of(notUrl(save), store, 0)).toList());
    if (profile.given || (all && !store.profile().history().isEmpty())) {
      sources.add(SaveArgument.profile(store, 0));
    }
    if (sources.isEmpty()) {
      throw new SaveException(
          Reason.MISSING, "There are no saves in " + stores.place(), "Give another --saves.");
    }
    List<Verdict> verdicts = new ArrayList<>();
    try (Progress progress = Progress.start(err(), "Verifying")) {
      for (SaveArgument source : sources) {
        verdicts.add(check(source));
        progress.update(verdicts.size(), sources.size());
      }
    }
    print(verdicts);
    long failed = verdicts.stream().filter(verdict -> verdict.failure != null).count();
    if (failed > 0) {
      out().flush();
      err().println(failed + " of " + verdicts.size() + " failed.");
    }
    return failed > 0 ? 1 : 0;
  }

  private static Verdict check(SaveArgument source) {
    String name = source.isProfile() ? source.title() : source.name();
    try {
      source.view();
      return new Verdict(name, null);
    } catch (SaveException e) {
      return new Verdict(name, e);
    }
  }

  private void print(List<Verdict> verdicts) throws IOException {
    if (json) {
      printJson(verdicts.stream().map(Verdict::facts).toList());
      return;
    }
    for (Verdict verdict : verdicts) {
      if (verdict.failure == null) {
        say(verdict.save + ": ok");
      } else {
        say(verdict.failure.problem() + ".");
        say("  " + verdict.failure.remedy());
      }
    }
  }
}
