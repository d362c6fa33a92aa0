package dev.keepsake.values.internal;

import dev.keepsake.values.Handle;
import dev.keepsake.values.Kind;
import dev.keepsake.values.Writer;

/** The typed handles, each a view of one pinned slot. */
final class Handles {
  private Handles() {}

  private abstract static class Base implements Handle {
    final Slot slot;
    final StoreLock lock;

    Base(Slot slot) {
      this.slot = slot;
      this.lock = slot.node.store.lock;
    }

    @Override
    public boolean isPresent() {
      lock.lock();
      boolean present = slot.present;
      lock.unlock();
      return present;
    }

    boolean holds(Kind kind) {
      if (slot.present && slot.kind != kind) {
        throw slot.node.refuse("read", slot.name, "it is a " + slot.kind + ", not a " + kind);
      }
      return slot.present;
    }

    void write(Kind kind, double value) {
      lock.lock();
      try {
        slot.write(kind, value, Writer.ENGINE);
      } finally {
        lock.unlock();
      }
    }

    double read(Kind kind, double fallback) {
      lock.lock();
      try {
        return holds(kind) ? slot.x : fallback;
      } finally {
        lock.unlock();
      }
    }
  }

  static final class NumberHandle extends Base implements Handle.OfNumber {
    NumberHandle(Slot slot) {
      super(slot);
    }

    @Override
    public void set(double value) {
      write(Kind.NUMBER, value);
    }

    @Override
    public double orElse(double fallback) {
      return read(Kind.NUMBER, fallback);
    }
  }

  static final class BooleanHandle extends Base implements Handle.OfBoolean {
    BooleanHandle(Slot slot) {
      super(slot);
    }

    @Override
    public void set(boolean value) {
      write(Kind.BOOLEAN, value ? 1 : 0);
    }

    @Override
    public boolean orElse(boolean fallback) {
      return read(Kind.BOOLEAN, fallback ? 1 : 0) != 0;
    }
  }

  static final class StringHandle extends Base implements Handle.OfString {
    StringHandle(Slot slot) {
      super(slot);
    }

    @Override
    public void set(String value) {
      slot.node.set(slot.name, value, Writer.ENGINE);
    }

    @Override
    public String orElse(String fallback) {
      lock.lock();
      try {
        return holds(Kind.STRING) ? slot.text : fallback;
      } finally {
        lock.unlock();
      }
    }
  }

  static final class VectorHandle extends Base implements Handle.OfVector {
    VectorHandle(Slot slot) {
      super(slot);
    }

    @Override
    public void set(double x, double y, double z) {
      lock.lock();
      try {
        slot.write(x, y, z, Writer.ENGINE);
      } finally {
        lock.unlock();
      }
    }

    @Override
    public boolean read(double[] out) {
      lock.lock();
      try {
        if (holds(Kind.VECTOR)) {
          slot.copyTo(out);
        }
        return slot.present;
      } finally {
        lock.unlock();
      }
    }
  }
}
