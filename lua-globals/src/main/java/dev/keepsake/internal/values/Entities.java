package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.codec.ValueCodec;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Entity;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;

/** Keeps one Lua reference for each entity id, and saves a reference as that id. */
public final class Entities implements ValueCodec {
  private static final int FIRST_SWEEP = 64;

  private final ValuesFace face;
  private final Map<Long, WeakReference<LuaEntity>> byId = new HashMap<>();

  /** Holds the references to living entities, so that they last as keys of weak tables. */
  private final List<LuaEntity> kept = new ArrayList<>();

  private int sweepAt = FIRST_SWEEP;

  /** A script that works by id tends to use one id many times in a row. */
  private @Nullable Entity lastById;

  Entities(ValuesFace face) {
    this.face = face;
  }

  public LuaValue toLua(Entity entity) {
    WeakReference<LuaEntity> known = byId.get(entity.id());
    LuaEntity reference = known == null ? null : known.get();
    if (reference == null) {
      // A save that is being walked may yet find an entity that has just died in a weak table.
      if ((byId.size() >= sweepAt || kept.size() >= sweepAt) && !face.vm.isInMoment()) {
        sweep();
      }
      reference = new LuaEntity(face, entity.valid() ? face.store().entity(entity.id()) : entity);
      byId.put(entity.id(), new WeakReference<>(reference));
      kept.add(reference);
    }
    return reference;
  }

  LuaValue orNil(@Nullable Entity entity) {
    return entity == null ? NIL : toLua(entity);
  }

  private void sweep() {
    kept.removeIf(reference -> !reference.entity().valid());
    byId.values().removeIf(reference -> reference.get() == null);
    sweepAt = 2 * byId.size() + FIRST_SWEEP;
  }

  /** Returns an argument that must be an entity or an id. The entity may be dead. */
  public Entity argument(LuaValue value, String what) {
    if (value instanceof LuaEntity reference) {
      return reference.entity();
    } else if (value instanceof LuaNumber && value.islong()) {
      if (lastById == null || lastById.id() != value.tolong() || !lastById.valid()) {
        lastById = face.store().entity(value.tolong());
      }
      return lastById;
    } else if (value.touserdata() instanceof Entity entity) {
      return entity;
    }
    throw Lua.wrongType(what, "an entity or its id", value);
  }

  @Override
  public String name() {
    return "keepsake.entity";
  }

  @Override
  public boolean handles(LuaValue value) {
    return value instanceof LuaEntity;
  }

  @Override
  public byte[] encode(LuaValue value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(((LuaEntity) value).id).array();
  }

  @Override
  public LuaValue decode(byte[] data) {
    if (data.length != Long.BYTES) {
      throw new KeepsakeException("the id of an entity is damaged");
    }
    return toLua(face.store().entity(ByteBuffer.wrap(data).getLong()));
  }
}
