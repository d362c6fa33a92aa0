package dev.keepsake.persistence.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.persistence.Lifetime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The rules of lifetimes, on variables that hold text. */
final class LifetimesTest implements Lifetimes.Host<String> {
  private final Map<String, String> values = new TreeMap<>();
  private final List<String> events = new ArrayList<>();
  private final Lifetimes<String> lifetimes = new Lifetimes<>(this);

  LifetimesTest() {
    declare("Doors", Lifetime.MAP);
    declare("Gold", Lifetime.GAME);
    declare("Cache", Lifetime.GAME);
  }

  private boolean declare(String name, Lifetime lifetime) {
    return lifetimes.declare(new Declaration<>(name, lifetime, "new", null, "main.lua:1"));
  }

  @Override
  public void set(String name, String value) {
    values.put(name, value);
  }

  @Override
  public void clear(String name) {
    values.remove(name);
  }

  @Override
  public String initialValue(Declaration<String> variable) {
    if (variable.name().equals("Broken")) {
      throw new IllegalStateException();
    }
    events.add("start " + variable.name());
    return variable.initial();
  }

  @Override
  public boolean isPersistable(String name) {
    return !name.equals("Cache");
  }

  @Override
  public List<String> plainGlobals() {
    return List.of("Volume");
  }

  @Override
  public String scriptValue(String name) {
    return "scripts'";
  }

  @Override
  public void stopped(Lifetime lifetime) {
    events.add("stop " + lifetime);
  }

  @Test
  void aGameEndsAfterItsMapAndOnlyOnce() {
    lifetimes.start(Lifetime.GAME);
    lifetimes.start(Lifetime.MAP);
    lifetimes.end(
        Lifetime.GAME,
        ending -> {
          events.add(ending + " ends with " + values.keySet());
          lifetimes.end(Lifetime.GAME, again -> events.add("again"));
        });
    assertThat(events)
        .containsExactly(
            "start Gold",
            "start Cache",
            "start Doors",
            "MAP ends with [Cache, Doors, Gold]",
            "stop MAP",
            "GAME ends with [Cache, Gold]",
            "stop GAME");
    assertThat(values).isEmpty();
  }

  @Test
  void aFailedInitializerLeavesTheLifetimeStopped() {
    declare("Broken", Lifetime.GAME);
    assertThatThrownBy(() -> lifetimes.start(Lifetime.GAME))
        .isInstanceOf(IllegalStateException.class);
    assertThat(lifetimes.runs(Lifetime.GAME)).isFalse();
    assertThat(values).isEmpty();
  }

  @Test
  void aLoadDefaultsGameVariablesFirst() {
    var outcome = lifetimes.restore(Map.of(), Set.of(Lifetime.MAP, Lifetime.GAME));
    assertThat(outcome.defaulted()).containsExactly("Gold", "Cache", "Doors", "Volume");
    assertThat(values).isEqualTo(Map.of("Volume", "scripts'"));
  }

  @Test
  void aLoadDiscardsWhatIsUnknownExcludedOrNotRunning() {
    var outcome =
        lifetimes.restore(
            Map.of("Gold", "7", "Cache", "x", "Doors", "x", "Old", "x", "Volume", "3"),
            Set.of(Lifetime.GAME));
    lifetimes.initialize(outcome.toStart());
    assertThat(outcome.restored()).containsExactly("Gold", "Volume");
    assertThat(outcome.discarded()).containsExactlyInAnyOrder("Cache", "Doors", "Old");
    assertThat(values).isEqualTo(Map.of("Gold", "7", "Cache", "new", "Volume", "3"));
  }

  @Test
  void aReloadKeepsAValueOnlyIfBothItsLifetimesRun() {
    lifetimes.start(Lifetime.GAME);
    Runnable undo = lifetimes.checkpoint();
    List<Declaration<String>> before = lifetimes.declared();
    lifetimes.forgetDeclarations();
    declare("Doors", Lifetime.GAME);
    declare("Gold", Lifetime.MAP);
    declare("Volume", Lifetime.GAME);
    assertThat(declare("Volume", Lifetime.MAP)).isFalse();
    var outcome = lifetimes.afterReload(before, List.of("Volume"));
    assertThat(outcome.restored()).containsExactly("Volume");
    assertThat(outcome.defaulted()).containsExactly("Doors");
    assertThat(values).doesNotContainKey("Gold");
    undo.run();
    assertThat(lifetimes.declared()).isEqualTo(before);
  }

  @Override
  public boolean isDormant(String name) {
    return false;
  }
}
