package dev.keepsake.internal.game;

import static java.util.stream.Collectors.joining;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.Saves.Newest;
import dev.keepsake.Saves.PassedOver;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.spi.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds and loads the newest save that can load. */
public final class NewestSave {
  private NewestSave() {}

  public static Optional<Newest> load(Parts game) {
    // A call at the wrong moment is no fault of any save.
    game.lifecycle().requireSettled("LoadNewest");
    game.progress().threads.runPutOff();
    List<SlotInfo> slots = game.saver().list();
    List<PassedOver> passedOver = new ArrayList<>();
    for (SlotInfo each : slots) {
      // A listing has these last, but any of them may be the newest.
      if (each.header() == null) {
        String problem = "Cannot load \"%s\": %s.".formatted(each.slot(), each.problem());
        passedOver.add(new PassedOver(each.slot(), problem));
      }
    }
    for (SlotInfo each : slots) {
      if (each.header() == null) {
        continue;
      }
      LoadReport report;
      try {
        report = game.loader().load(each.slot()).report();
      } catch (KeepsakeException e) {
        passedOver.add(new PassedOver(each.slot(), Failures.describe(e)));
        continue;
      }
      for (PassedOver save : passedOver) {
        String instead = "Loaded \"%s\" and passed over another save. ".formatted(each.slot());
        game.notices().send(Notice.Kind.WARNING, instead + save.problem());
      }
      return Optional.of(new Newest(each.slot(), report, passedOver));
    }
    if (passedOver.isEmpty()) {
      return Optional.empty();
    }
    throw new KeepsakeException(
        "No save can be loaded.\n"
            + passedOver.stream().map(PassedOver::problem).collect(joining("\n")));
  }
}
