package dev.keepsake.tools.inspector;

import static dev.keepsake.tools.inspector.StoredSaves.PROFILE;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.Catalog;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.tools.common.SlotOrProfile;
import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The store's slots and its profile: listing, searching, generations and restoring. */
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
      String stamp,
      Map<String, Object> metadata,
      List<SaveHeader.Mod> mods) {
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
          StoredSaves.stamp(summary),
          header.metadata(),
          header.mods());
    }
  }

  record Slot(
      String slot,
      long size,
      boolean damaged,
      boolean lost,
      @Nullable String problem,
      @Nullable Header header) {
    static Slot of(SlotInfo info) {
      return of(info.slot(), info);
    }

    static Slot of(String slot, SlotInfo info) {
      Header header = info.summary() == null ? null : Header.of(info.summary());
      return new Slot(slot, info.size(), info.damaged(), false, info.problem(), header);
    }

    /** One that has earlier generations, but no current save. */
    static Slot lost(String slot) {
      return new Slot(
          slot, 0, false, true, "Its file is gone, but earlier generations remain.", null);
    }
  }

  /** The slots, and how many more a search could not look into. */
  record Listing(List<Slot> slots, int unreadable) {}

  record Earlier(int number, Slot save) {}

  record History(List<Earlier> generations, List<Slot> setAside) {}

  record Restore(String slot, String stamp) {}

  void addTo(RoutesConfig routes) {
    routes.get("/api/slots", request -> request.json(list(request.queryParams("where"))));
    routes.get("/api/slots/revision", request -> request.json(revision()));
    routes.get(
        "/api/slots/history", request -> request.json(history(Requests.text(request, "slot"))));
    routes.get("/api/slots/thumbnail", this::thumbnail);
    routes.post(
        "/api/slots/restore",
        request -> request.json(restore(Requests.body(request, Restore.class))));
  }

  private Listing list(List<String> conditions) {
    if (conditions.isEmpty()) {
      return new Listing(all(), 0);
    }
    Catalog.Result found = Catalog.of(store).find(conditions.toArray(String[]::new));
    return new Listing(
        found.saves().stream().map(save -> Slot.of(save.info())).toList(),
        found.unreadable().size());
  }

  private List<Slot> all() {
    List<Slot> all = new ArrayList<>();
    profile().ifPresent(all::add);
    store.list().forEach(info -> all.add(Slot.of(info)));
    store.listLost().forEach(info -> all.add(Slot.lost(info.slot())));
    return all;
  }

  /** A profile that cannot be read must not hide the slots, and a store need have none. */
  private Optional<Slot> profile() {
    try {
      return store.profile().history().stream()
          .findFirst()
          .map(
              newest ->
                  newest.number() == 0 ? Slot.of(PROFILE, newest.info()) : Slot.lost(PROFILE));
    } catch (SaveException e) {
      return e.reason() == SaveException.Reason.INVALID
          ? Optional.empty()
          : Optional.of(new Slot(PROFILE, 0, false, false, e.getMessage(), null));
    }
  }

  /** A number that changes with the listing, for the page to watch in place of all of it. */
  private int revision() {
    return all().stream()
        .map(
            each ->
                Arrays.asList(
                    each.slot, each.problem, each.header == null ? null : each.header.stamp))
        .toList()
        .hashCode();
  }

  private History history(String slot) {
    SlotOrProfile saves = new StoredSaves(store, slot).generations();
    return new History(
        saves.history().stream()
            .map(g -> new Earlier(g.number(), Slot.of(slot, g.info())))
            .toList(),
        saves.setAside().stream().map(info -> Slot.of(slot, info)).toList());
  }

  private void thumbnail(Context request) {
    Optional<byte[]> image = store.thumbnail(Requests.text(request, "slot"));
    request
        .contentType("image/png")
        .result(image.orElseThrow(() -> new NotFoundResponse("The save has no thumbnail.")));
  }

  private History restore(Restore asked) {
    new StoredSaves(store, asked.slot).restore(asked.stamp);
    return history(asked.slot);
  }
}
