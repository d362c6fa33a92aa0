package dev.keepsake.values.internal;

import dev.keepsake.values.Kind;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Vector;
import dev.keepsake.values.Writer;
import org.jspecify.annotations.Nullable;

/** One name on one entity. Its methods expect the store's lock to be held. */
final class Slot {
  /** Where a name's kind and rate come from, if not from its first value. */
  enum Declared {
    NO,
    HERE,
    BY_PEER
  }

  final StoreEntity node;
  final String name;

  /** Null while the name is free. */
  @Nullable Kind kind;

  Declared declared = Declared.NO;

  /** In Hz, or 0 for none. */
  double rate;

  boolean present;

  /** A number, a boolean as 1 or 0, or a vector's first component. */
  double x;

  double y;
  double z;
  String text = "";
  Writer writer = Writer.ENGINE;
  long revision;

  /** A handle refers to this slot, so it stays on its entity while the name is free. */
  boolean pinned;

  /** The revision that a declaration's default made. */
  long defaultRevision = -1;

  /**
   * The store keeps the slots that were touched in this frame as a linked list. This is the next
   * one, and {@code queued} says whether this slot is in the list.
   */
  @Nullable Slot next;

  boolean queued;

  /** Subscribers must hear of it when this frame ends. */
  boolean changed;

  /** This peer changed the value or the rate in this frame. */
  boolean edited;

  /**
   * The rate that it had before it stopped replicating in this frame, or 0. Peers must still be
   * told that the value is gone, and that message goes at this rate.
   */
  double lostRate;

  /** The name was removed in this frame. */
  boolean freed;

  @Nullable Stamp stamp;

  /** What it takes of the memory that peers may fill. */
  int remoteBytes;

  Slot(StoreEntity node, String name) {
    this.node = node;
    this.name = name;
  }

  /** Writes a number, or a boolean as 1 or 0. */
  void write(Kind newKind, double value, Writer by) {
    if (!present || kind != newKind) {
      admit(newKind);
    } else if (same(x, value)) {
      return;
    }
    x = value;
    written(by);
  }

  void write(double newX, double newY, double newZ, Writer by) {
    if (!present || kind != Kind.VECTOR) {
      admit(Kind.VECTOR);
    } else if (same(x, newX) && same(y, newY) && same(z, newZ)) {
      return;
    }
    x = newX;
    y = newY;
    z = newZ;
    written(by);
  }

  /** Writes a value that {@link StoreEntity#checkValue} has passed. */
  void write(Object value, Writer by) {
    if (value instanceof Number number) {
      write(Kind.NUMBER, number.doubleValue(), by);
    } else if (value instanceof Boolean flag) {
      write(Kind.BOOLEAN, flag ? 1 : 0, by);
    } else if (value instanceof Vector vector) {
      write(vector.x(), vector.y(), vector.z(), by);
    } else if (!present || kind != Kind.STRING || !text.equals(value)) {
      admit(Kind.STRING);
      text = (String) value;
      written(by);
    }
  }

  @Nullable Object value() {
    if (!present || kind == null) {
      return null;
    }
    return switch (kind) {
      case NUMBER -> x;
      case BOOLEAN -> x != 0;
      case STRING -> text;
      case VECTOR -> new Vector(x, y, z);
    };
  }

  /** Copies a vector's components, or a number three times. */
  void copyTo(double[] out) {
    out[0] = x;
    out[1] = kind == Kind.VECTOR ? y : x;
    out[2] = kind == Kind.VECTOR ? z : x;
  }

  /** Gives a free name its kind, or checks that it has this kind already. */
  void claim(String verb, Kind newKind) {
    node.checkAlive(verb, name);
    if (kind == null) {
      if (node.store.names >= NamedValues.MAX_VALUES) {
        throw node.refuse(
            verb,
            name,
            "the store is at its limit of "
                + NamedValues.MAX_VALUES
                + " values. Remove some first");
      }
      node.store.names++;
      kind = newKind;
    } else if (kind != newKind) {
      throw node.refuse(
          verb,
          name,
          "it is a " + kind + ", not a " + newKind + ". Remove it first to change its kind");
    }
  }

  void setRate(double newRate) {
    if (rate != newRate) {
      lostRate = rate > 0 ? rate : lostRate;
      rate = newRate;
      edited = true;
      touch();
    }
  }

  /** Takes the value away, and the kind too unless it is declared. */
  void empty() {
    if (present) {
      present = false;
      text = "";
      node.countValue(-1);
      written(writer);
    }
    if (declared == Declared.NO && kind != null) {
      kind = null;
      revision = 0;
      defaultRevision = -1;
      node.store.names--;
      chargeRemote(0);
      touch();
    }
  }

  /** Takes away the value and the declaration. */
  void free() {
    if (kind != null) {
      freed = true;
      declared = Declared.NO;
      setRate(0);
      empty();
    }
  }

  void chargeRemote(int bytes) {
    node.store.remoteBytes += bytes - remoteBytes;
    remoteBytes = bytes;
  }

  /** Has the end of the frame look at this slot. */
  void touch() {
    if (!queued) {
      node.store.enqueue(this);
    }
  }

  /** Forgets the frame that ended. */
  void settle() {
    next = null;
    queued = false;
    changed = false;
    edited = false;
    freed = false;
    lostRate = 0;
    if (kind == null && !pinned) {
      node.slots.remove(name);
    }
  }

  private void admit(Kind newKind) {
    claim("set", newKind);
    if (!present) {
      present = true;
      node.countValue(1);
    }
  }

  private void written(Writer by) {
    if (writer != by) {
      writer = by; // Only when it differs: storing a reference costs a collector barrier.
    }
    revision++;
    changed = true;
    edited = true;
    touch();
  }

  private static boolean same(double a, double b) {
    return a == b || (Double.isNaN(a) && Double.isNaN(b));
  }
}
