package dev.keepsake.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.BeforeTry;

class StorePropertyTest {
  private static final List<Object> SAMPLES =
      List.of(0.0, 1.0, Double.NaN, true, false, "", "a", new Vector(1, 2, 3));

  private NamedValues values;

  @BeforeTry
  void startEmpty() {
    values = new NamedValues();
  }

  record Step(int action, int entity, String name, Object value) {}

  @Provide
  Arbitrary<List<Step>> histories() {
    return Combinators.combine(
            Arbitraries.integers().between(0, 11),
            Arbitraries.integers().between(0, 2),
            Arbitraries.of("a", "b", "c"),
            Arbitraries.of(SAMPLES))
        .as(Step::new)
        .list()
        .ofMaxSize(60);
  }

  @Property(seed = "1", tries = 300)
  void aModeChangeLeavesNoValue(@ForAll("histories") List<Step> history) {
    history.forEach(this::play);
    switchMode();
    assertThat(values.entities()).isEmpty();
    assertThat(values.stats().values()).isZero();
    for (int id = 0; id < 3; id++) {
      assertThat(values.entity(id).list()).isEmpty();
    }
  }

  @Property(seed = "2", tries = 500)
  void aRecorderRebuildsTheStore(
      @ForAll("histories") List<Step> before, @ForAll("histories") List<Step> after) {
    before.forEach(this::play);
    Map<String, Object> recorded = everything();
    try (Listener recorder = values.newListener(Runnable::run)) {
      recorder.onAnyChange((value, name, id) -> recorded.compute(id + name, (k, old) -> value));
      after.forEach(this::play);
      values.engine().endFrame(0);
    }
    assertThat(recorded).isEqualTo(everything());
    assertThat(values.stats().values()).isEqualTo(recorded.size());
  }

  private void play(Step step) {
    Entity found = values.entity(step.entity);
    Entity entity = found.valid() ? found : values.engine().add(step.entity, "thing");
    Map<String, Entity.Description> before = entity.describe();
    try {
      switch (step.action) {
        case 0 -> values.engine().remove(entity);
        case 1 -> switchMode();
        case 2, 3 -> values.engine().endFrame(0);
        case 4, 5 -> entity.remove(step.name);
        case 6 -> entity.declare(step.name, null, step.value, 10.0, Writer.SCRIPT);
        default -> entity.set(step.name, step.value, Writer.SCRIPT);
      }
    } catch (NamedValueException e) {
      assertThat(entity.describe()).as("a refused call changes nothing").isEqualTo(before);
    }
  }

  private void switchMode() {
    values
        .engine()
        .setMode(values.engine().mode() == Engine.Mode.PLAY ? Engine.Mode.EDIT : Engine.Mode.PLAY);
  }

  private Map<String, Object> everything() {
    Map<String, Object> all = new HashMap<>();
    values
        .entities()
        .forEach(e -> e.list().forEach((name, value) -> all.put(e.id() + name, value)));
    return all;
  }
}
