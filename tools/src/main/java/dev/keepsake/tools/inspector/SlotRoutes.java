package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.Catalog;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The store's slots: listing, searching, generations and restoring. */
record SlotRoutes(SaveStore store) {
  /** A header as the page shows it. */
  record Header(
      String name,
      long time,
      long playSeconds,
      long version,
      @Nullable String map,
      String kind,
      boolean thumbnail,
      String checksum,
      Map<String, Object> metadata) {
    static Header of(SaveFile.Summary summary) {
      SaveHeader header = summary.header();
      return new Header(
          header.displayName(),
          header.time().toEpochMilli(),
          header.playTime().toSeconds(),
          header.savegameVersion(),
          header.map(),
          header.kind().name().toLowerCase(Locale.ROOT),
          summary.hasThumbnail(),
          summary.checksum(),
          header.metadata());
    }
  }

  record Slot(
      String slot, long size, boolean damaged, @Nullable String problem, @Nullable Header header) {
    static Slot of(SlotInfo info) {
      Header header = info.summary() == null ? null : Header.of(info.summary());
      return new Slot(info.slot(), info.size(), info.damaged(), info.problem(), header);
    }
  }

  /** The slots, and how many more a search could not look into. */
  record Listing(List<Slot> slots, int unreadable) {}

  record Earlier(int number, Slot save) {}

  /** A generation, and the checksum that the page showed for it. */
  record Restore(String slot, int generation, String checksum) {}

  void addTo(RoutesConfig routes) {
    routes.get("/api/slots", request -> request.json(list(request.queryParams("where"))));
    routes.get(
        "/api/slots/history", request -> request.json(history(Requests.text(request, "slot"))));
    routes.get("/api/slots/thumbnail", this::thumbnail);
    routes.post(
        "/api/slots/restore",
        request -> request.json(restore(Requests.body(request, Restore.class))));
  }

  private Listing list(List<String> conditions) {
    if (conditions.isEmpty()) {
      return new Listing(store.list().stream().map(Slot::of).toList(), 0);
    }
    Catalog.Result found = Catalog.of(store).find(conditions.toArray(String[]::new));
    return new Listing(
        found.saves().stream().map(save -> Slot.of(save.info())).toList(),
        found.unreadable().size());
  }

  private List<Earlier> history(String slot) {
    return store.history(slot).stream()
        .map(g -> new Earlier(g.number(), Slot.of(g.info())))
        .toList();
  }

  private void thumbnail(Context request) {
    Optional<byte[]> image = store.thumbnail(Requests.text(request, "slot"));
    request
        .contentType("image/png")
        .result(image.orElseThrow(() -> new NotFoundResponse("The save has no thumbnail.")));
  }

  /** A game that saves meanwhile renumbers the generations. */
  private List<Earlier> restore(Restore asked) {
    SaveFile file = store.read(asked.slot, asked.generation);
    if (!file.summary().checksum().equals(asked.checksum)) {
      throw new ConflictResponse(
          "The slot has been saved to meanwhile.\nOpen it again, and choose anew.");
    }
    store.overwrite(asked.slot, file);
    return history(asked.slot);
  }
}
