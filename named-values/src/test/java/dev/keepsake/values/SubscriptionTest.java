package dev.keepsake.values;

import static dev.keepsake.values.Writer.SCRIPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SubscriptionTest {
  private final NamedValues values = new NamedValues();
  private final Engine engine = values.engine();
  private final Entity car = engine.add(7, "car");
  private final Listener listener = values.newListener(Runnable::run);
  private final List<String> heard = new ArrayList<>();

  private void hear(Object value, String name, long id) {
    heard.add(id + "." + name + "=" + value);
  }

  @Test
  void hearsOnceAFrameWithTheValueThatStands() {
    listener.subscribe(car, "gear", this::hear);
    car.set("gear", 1, SCRIPT);
    car.set("gear", 2, SCRIPT);
    car.set("rpm", 2, SCRIPT);
    assertThat(heard).isEmpty();
    engine.endFrame(0);
    car.set("gear", 2, SCRIPT);
    engine.endFrame(0);
    engine.setMode(Engine.Mode.EDIT);
    engine.endFrame(0);
    car.set("gear", "R", SCRIPT);
    engine.endFrame(0);
    assertThat(heard).containsExactly("7.gear=2.0", "7.gear=null", "7.gear=R");
  }

  @Test
  void aWriteFromACallbackIsHeardNextFrame() {
    listener.subscribe(car, "a", (value, name, id) -> car.set("b", 2, SCRIPT));
    listener.subscribe(car, "b", this::hear);
    car.set("a", 1, SCRIPT);
    car.set("b", 1, SCRIPT);
    engine.endFrame(0);
    assertThat(heard).containsExactly("7.b=1.0");
    engine.endFrame(0);
    assertThat(heard).containsExactly("7.b=1.0", "7.b=2.0");
  }

  @Test
  void aCallbackThatEndsAFrameDoesNotRecurse() {
    listener.onAnyChange(
        (value, name, id) -> {
          hear(value, name, id);
          car.set("a", (Double) value + 1, SCRIPT);
          engine.endFrame(0);
        });
    car.set("a", 1, SCRIPT);
    engine.endFrame(0);
    engine.endFrame(0);
    assertThat(heard).containsExactly("7.a=1.0", "7.a=2.0");
  }

  @Test
  void aCallbackThatThrowsIsReportedAndStopsNoOther() {
    listener.onAnyChange(
        (value, name, id) -> {
          throw new IllegalStateException();
        });
    listener.onAnyChange(this::hear);
    car.set("a", 1, SCRIPT);
    assertThat(Logs.during(() -> engine.endFrame(0)))
        .containsExactly("A subscriber to \"a\" on car (entity 7) failed.");
    assertThat(heard).containsExactly("7.a=1.0");
  }

  @Test
  void disconnectingCancelsQueuedCalls() {
    SubscriptionGroup later = new SubscriptionGroup();
    listener.subscribe(car, "a", (value, name, id) -> later.close());
    later.add(listener.subscribe(car, "a", this::hear));
    car.set("a", 1, SCRIPT);
    engine.endFrame(0);
    assertThat(heard).isEmpty();
    assertThat(values.stats().subscriptions()).isEqualTo(1);
    listener.close();
    assertThat(values.stats().subscriptions()).isZero();
  }

  @Test
  void hearsThatAnEntitysValuesWentAndThenEnds() {
    car.set("a", 1, SCRIPT);
    engine.endFrame(0);
    Listener.Subscription all = listener.subscribe(car, null, this::hear);
    engine.remove(car);
    engine.endFrame(0);
    assertThat(heard).containsExactly("7.a=null");
    assertThat(all.connected()).isFalse();
    assertThatThrownBy(() -> listener.subscribe(car, null, this::hear))
        .hasMessage(
            "Cannot subscribe to car (entity 7): the entity is dead. Check that it is valid first.");
  }

  @Test
  void endsWithItsComponent() {
    BuiltInEntities.Component lamp = values.builtIn().addComponent(car, "Lamp", Map.of());
    lamp.subscriptions().add(listener.onAnyChange(this::hear));
    lamp.remove();
    lamp.subscriptions().add(listener.onAnyChange(this::hear));
    car.set("a", 1, SCRIPT);
    engine.endFrame(0);
    assertThat(heard).isEmpty();
    assertThat(values.builtIn().components(car)).isEmpty();
  }

  @Test
  void aFailedReloadDropsOnlyItsOwnGroup() {
    SubscriptionGroup old = new SubscriptionGroup();
    old.add(listener.subscribe(car, "a", this::hear));
    try (SubscriptionGroup failed = new SubscriptionGroup()) {
      for (int i = 0; i < 100; i++) {
        failed.add(listener.onAnyChange(this::hear));
      }
    }
    car.set("a", 1, SCRIPT);
    engine.endFrame(0);
    assertThat(heard).containsExactly("7.a=1.0");
  }

  @Test
  void aBookmarkCoversAFrameThatEndsBetweenListingAndSubscribing() {
    Listener other = values.newListener();
    car.set("early", 1, SCRIPT);
    engine.endFrame(0);
    other.bookmark();
    car.set("between", 1, SCRIPT);
    engine.endFrame(0);
    other.onAnyChange(this::hear);
    other.deliver();
    other.onAnyChange(this::hear);
    other.deliver();
    assertThat(heard).containsExactly("7.between=1.0");
  }

  @Test
  void aStalledListenerKeepsABoundedBacklogAndEndsOnTheNewest() {
    Listener stalled = values.newListener();
    stalled.onAnyChange(this::hear);
    for (int i = 1; i <= 200_000; i++) {
      car.set("a", i, SCRIPT);
      engine.endFrame(0);
    }
    stalled.deliver();
    assertThat(heard).hasSizeLessThan(70_000).endsWith("7.a=200000.0");
  }

  @Test
  @Timeout(60)
  void threadsShareAStoreAndEachHearsOnItsOwn() throws Exception {
    List<ExecutorService> threads = new ArrayList<>();
    List<Future<?>> writers = new ArrayList<>();
    List<Set<Thread>> hearers = new ArrayList<>();
    List<Map<String, Object>> copies = new ArrayList<>();
    for (int t = 0; t < 3; t++) {
      ExecutorService thread = Executors.newSingleThreadExecutor();
      Set<Thread> hearer = new HashSet<>();
      Map<String, Object> copy = new HashMap<>();
      values
          .newListener(thread)
          .onAnyChange(
              (value, name, id) -> {
                hearer.add(Thread.currentThread());
                copy.put(name, value);
              });
      threads.add(thread);
      hearers.add(hearer);
      copies.add(copy);
    }
    for (int t = 0; t < 3; t++) {
      int base = t * 100_000;
      writers.add(threads.get(t).submit(() -> writeAndStep(base)));
    }
    for (Future<?> writer : writers) {
      writer.get();
    }
    engine.endFrame(0);

    assertThat(car.describe().get("shared").revision()).isEqualTo(60_000);
    for (int t = 0; t < 3; t++) {
      Thread own = threads.get(t).submit(Thread::currentThread).get();
      threads.get(t).shutdown();
      assertThat(hearers.get(t)).containsExactly(own);
      assertThat(copies.get(t)).isEqualTo(car.list());
    }
  }

  private void writeAndStep(int base) {
    for (int i = 0; i < 20_000; i++) {
      car.set("shared", base + i, SCRIPT);
      car.set("own" + base, i, SCRIPT);
      if (i % 100 == 0) {
        engine.endFrame(0);
      }
    }
  }
}
