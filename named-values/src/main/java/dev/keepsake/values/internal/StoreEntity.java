package dev.keepsake.values.internal;

import dev.keepsake.values.Engine;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Handle;
import dev.keepsake.values.Kind;
import dev.keepsake.values.NamedValueException;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An entity. Its public methods take the store's lock, and the others expect it to be held. */
final class StoreEntity implements Entity {
  final Store store;
  final Map<String, Slot> slots = new LinkedHashMap<>();
  final Set<StoreEntity> children = new LinkedHashSet<>();
  final List<StoreComponent> components = new ArrayList<>();

  /** By the name of the value, or under {@link Key#WHOLE_ENTITY}. */
  final Map<String, Set<Mailbox.Connection>> subscribers = new HashMap<>();

  final boolean builtIn;
  volatile boolean alive;
  volatile boolean synced;
  volatile Engine.Owner owner = Engine.Owner.NOBODY;
  volatile @Nullable StoreEntity parent;

  /** How many values stand. */
  int values;

  /** The version of a synced built-in entity. */
  @Nullable Stamp stamp;

  /** A peer spawned it. */
  boolean mirrored;

  /** The id of the parent that a peer gave it, while no synced entity here has that id. */
  @Nullable Long awaitedParent;

  private final StoreLock lock;
  private final long id;
  private final String entityName;

  StoreEntity(Store store, long id, String name, boolean builtIn) {
    this.store = store;
    this.lock = store.lock;
    this.id = id;
    this.entityName = name;
    this.builtIn = builtIn;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public String name() {
    return entityName;
  }

  @Override
  public boolean valid() {
    return alive;
  }

  @Override
  public @Nullable Entity parent() {
    return parent;
  }

  @Override
  public boolean synced() {
    return synced;
  }

  @Override
  public Engine.Owner owner() {
    return owner;
  }

  @Override
  public void set(String name, double value, Writer writer) {
    write(name, Kind.NUMBER, value, writer);
  }

  @Override
  public void set(String name, boolean value, Writer writer) {
    write(name, Kind.BOOLEAN, value ? 1 : 0, writer);
  }

  @Override
  public void set(String name, @Nullable Object value, Writer writer) {
    if (value == null) {
      remove(name);
      return;
    }
    checkValue("set", name, value);
    lock.lock();
    try {
      slot("set", name).write(value, writer);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void remove(String name) {
    lock.run(
        () -> {
          checkAlive("remove", name);
          Slot slot = slots.get(name);
          if (slot != null) {
            slot.free();
          }
        });
  }

  @Override
  public void declare(
      String name,
      @Nullable Kind kind,
      @Nullable Object defaultValue,
      @Nullable Double rate,
      Writer writer) {
    if (rate != null && !Checks.isRate(rate)) {
      throw refuse(
          "declare",
          name,
          "replicate must be a rate above 0 and up to %s Hz, not %s"
              .formatted(NamedValues.MAX_RATE, Numbers.plain(rate)));
    }
    Kind given = defaultValue == null ? kind : checkValue("declare", name, defaultValue);
    if (kind != null && kind != given) {
      throw refuse("declare", name, "its type is " + kind + ", but its default is a " + given);
    }
    lock.run(
        () -> {
          Slot slot = slot("declare", name);
          Kind fixed = given == null ? slot.kind : given;
          if (fixed == null) {
            throw refuse("declare", name, "its kind is unknown. Give it a type or a default");
          }
          slot.claim("declare", fixed);
          slot.declared = Slot.Declared.HERE;
          slot.setRate(rate == null ? 0 : rate);
          if (defaultValue != null && !slot.present) {
            slot.write(defaultValue, writer);
            slot.defaultRevision = slot.revision;
          }
        });
  }

  @Override
  public @Nullable Object get(String name) {
    lock.lock();
    try {
      Slot slot = slots.get(name);
      return slot == null ? null : slot.value();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Map<String, Object> list() {
    return collect(Slot::value);
  }

  @Override
  public Map<String, Description> describe() {
    return collect(
        slot ->
            slot.kind == null
                ? null
                : new Description(
                    slot.value(),
                    slot.kind,
                    slot.present ? slot.writer : null,
                    slot.revision,
                    slot.rate > 0 ? slot.rate : null));
  }

  @Override
  public @Nullable Object inherited(String name) {
    lock.lock();
    try {
      Slot slot = nearest(name);
      return slot == null ? null : slot.value();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public @Nullable Kind inherited(String name, double[] out) {
    lock.lock();
    try {
      Slot slot = nearest(name);
      if (slot == null) {
        return null;
      }
      if (slot.kind != Kind.STRING) {
        slot.copyTo(out);
      }
      return slot.kind;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Handle.OfNumber numberHandle(String name) {
    return new Handles.NumberHandle(pin(name));
  }

  @Override
  public Handle.OfBoolean booleanHandle(String name) {
    return new Handles.BooleanHandle(pin(name));
  }

  @Override
  public Handle.OfString stringHandle(String name) {
    return new Handles.StringHandle(pin(name));
  }

  @Override
  public Handle.OfVector vectorHandle(String name) {
    return new Handles.VectorHandle(pin(name));
  }

  @Override
  public String toString() {
    return entityName.isEmpty() ? "entity " + id : entityName + " (entity " + id + ")";
  }

  /** Whether this peer's writes reach the others. */
  boolean writable() {
    return !(owner instanceof Engine.Owner.Peer);
  }

  /** The slot of a name, made if need be. One that stays free goes when the frame ends. */
  Slot slot(String verb, String name) {
    Slot slot = slots.get(name);
    if (slot == null) {
      checkName(verb, name);
      slot = new Slot(this, name);
      slots.put(name, slot);
      slot.touch();
    }
    return slot;
  }

  void countValue(int change) {
    store.holderCount += Integer.signum(values + change) - Integer.signum(values);
    store.values += change;
    values += change;
  }

  void checkAlive(String verb, String name) {
    if (!alive) {
      throw refuse(verb, name, "the entity is dead. Check that it is valid first");
    }
  }

  void checkName(String verb, String name) {
    checkAlive(verb, name);
    String fault = Checks.nameFault(name);
    if (fault != null) {
      throw refuse(verb, name, fault);
    }
  }

  Kind checkValue(String verb, String name, Object value) {
    Kind kind = Checks.kindOf(value);
    if (kind == null) {
      throw refuse(
          verb,
          name,
          "expected a number, boolean, string or vector, but found " + Fields.describe(value));
    }
    if (value instanceof String text && text.length() > NamedValues.MAX_STRING_LENGTH) {
      throw refuse(verb, name, Checks.tooLong("string", text, NamedValues.MAX_STRING_LENGTH));
    }
    return kind;
  }

  NamedValueException refuse(String verb, String name, String reason) {
    return new NamedValueException(
        "Cannot " + verb + " " + Checks.quote(name) + " on " + this + ": " + reason + ".");
  }

  private void write(String name, Kind kind, double value, Writer writer) {
    lock.lock();
    try {
      slot("set", name).write(kind, value, writer);
    } finally {
      lock.unlock();
    }
  }

  private Slot pin(String name) {
    return lock.get(
        () -> {
          checkAlive("get a handle to", name);
          Slot slot = slot("get a handle to", name);
          slot.pinned = true;
          return slot;
        });
  }

  private @Nullable Slot nearest(String name) {
    for (StoreEntity node = this; node != null; node = node.parent) {
      Slot slot = node.slots.get(name);
      if (slot != null && slot.present) {
        return slot;
      }
    }
    return null;
  }

  private <T> Map<String, T> collect(Function<Slot, @Nullable T> view) {
    Map<String, T> result = new LinkedHashMap<>();
    lock.run(
        () -> slots.forEach((name, slot) -> result.computeIfAbsent(name, n -> view.apply(slot))));
    return Collections.unmodifiableMap(result);
  }
}
