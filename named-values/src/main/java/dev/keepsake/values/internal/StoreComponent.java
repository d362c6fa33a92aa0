package dev.keepsake.values.internal;

import dev.keepsake.values.BuiltInEntities;
import dev.keepsake.values.Entity;
import dev.keepsake.values.SubscriptionGroup;
import dev.keepsake.values.Voice;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A component of an entity. */
final class StoreComponent implements BuiltInEntities.Component {
  private final StoreEntity node;
  private final String type;
  private final Map<String, Object> fields;
  private final @Nullable Voice voice;
  private final SubscriptionGroup subscriptions = new SubscriptionGroup();
  private volatile boolean removed;

  StoreComponent(StoreEntity node, String type, Map<String, ?> fields) {
    this.node = node;
    this.type = type;
    this.fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    this.voice = type.equals("Audio") ? new Voice(node, fields) : null;
  }

  @Override
  public Entity entity() {
    return node;
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public Map<String, Object> fields() {
    return fields;
  }

  @Override
  public @Nullable Voice voice() {
    return voice;
  }

  @Override
  public SubscriptionGroup subscriptions() {
    return subscriptions;
  }

  @Override
  public boolean valid() {
    return !removed;
  }

  @Override
  public void remove() {
    removed = true;
    node.store.lock.run(() -> node.components.remove(this));
    subscriptions.close();
  }
}
