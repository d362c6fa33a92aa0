package dev.keepsake.tools.live;

import dev.keepsake.tools.live.http.Requests;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Kind;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Writer;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code /runtime/values}. The store is safe for any thread, so nothing here waits for a frame. */
record ValueRoutes(NamedValues store) {
  private static final int IDS_SHOWN = 5;

  record EntityView(long id, String name, @Nullable Long parent, Map<String, ValueView> values) {}

  /** One name. Its {@code text} is what a person would type to set it. */
  record ValueView(
      @Nullable Object value,
      String text,
      String type,
      @Nullable String writer,
      long revision,
      @Nullable Object replicate) {}

  record Assignment(String name, String text) {}

  void addTo(RoutesConfig routes) {
    routes.get("/runtime/values", request -> request.json(all()));
    routes.get(
        "/runtime/values/{id}", request -> request.json(view(entity(request.pathParam("id")))));
    routes.post("/runtime/values/{id}", this::set);
    // A name may hold characters that no path can.
    routes.get(
        "/runtime/entity", request -> request.json(view(entity(Requests.text(request, "name")))));
  }

  private Map<String, List<EntityView>> all() {
    return Map.of("entities", store.entities().stream().map(ValueRoutes::view).toList());
  }

  private void set(Context request) throws IOException {
    Entity entity = entity(request.pathParam("id"));
    Assignment asked = Requests.body(request, Assignment.class);
    Entity.Description present = entity.describe().get(asked.name);
    boolean holdsText = present != null && present.type() == Kind.STRING;
    entity.set(asked.name, ValueText.parse(asked.text, holdsText), Writer.SCRIPT);
    request.json(view(entity));
  }

  private Optional<Entity> withId(String id) {
    return id.matches("-?\\d{1,18}")
        ? Optional.of(store.entity(Long.parseLong(id))).filter(Entity::valid)
        : Optional.empty();
  }

  private Entity entity(String idOrName) {
    return withId(idOrName).orElseGet(() -> withName(idOrName));
  }

  /** A name that several entities with values share is not guessed at. */
  private Entity withName(String name) {
    List<Entity> holders = store.entities().stream().filter(e -> e.name().equals(name)).toList();
    if (holders.size() > 1) {
      List<String> ids = holders.stream().limit(IDS_SHOWN).map(e -> "" + e.id()).toList();
      throw new ConflictResponse(
          "%s entities are named \"%s\".\nGive an id instead, such as %s."
              .formatted(holders.size(), name, String.join(", ", ids)));
    }
    return holders.stream()
        .findFirst()
        .or(() -> store.find(name))
        .orElseThrow(
            () ->
                new NotFoundResponse(
                    "No living entity has the name or id \"%s\".\nRun 'keepsake values list' to see those that hold values."
                        .formatted(name)));
  }

  private static EntityView view(Entity entity) {
    Map<String, ValueView> values = new TreeMap<>();
    entity.describe().forEach((name, about) -> values.put(name, view(about)));
    Entity parent = entity.parent();
    return new EntityView(entity.id(), entity.name(), parent == null ? null : parent.id(), values);
  }

  private static ValueView view(Entity.Description about) {
    return new ValueView(
        json(about.value()),
        ValueText.of(about.value()),
        about.type().toString(),
        about.writer() == null ? null : about.writer().toString(),
        about.revision(),
        json(about.replicate()));
  }

  /** Lua has one kind of number, and shows a whole one without a fraction. */
  private static @Nullable Object json(@Nullable Object value) {
    if (value instanceof Double number && Math.abs(number) < 1e15 && number == Math.rint(number)) {
      return number.longValue();
    }
    return value;
  }
}
