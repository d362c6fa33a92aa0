package dev.keepsake.values;

import dev.keepsake.values.net.Channel;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a game tells Keepsake about its entities, its mode and its frames. Keepsake implements this,
 * and never calls back into the game's entity system. A game that has none uses {@link
 * BuiltInEntities}, and needs only the mode and the frames from here.
 *
 * <p>A synced entity must have the same id on every peer. Peers need not learn of it, or of a new
 * owner, in the same frame.
 */
public interface Engine {
  /**
   * Adds an entity that has no parent, is not synced and has no owner.
   *
   * @param id not in use, and smaller in size than 2<sup>53</sup> so that a Lua number holds it
   */
  Entity add(long id, String name);

  /** Removes an entity with its values, if it still exists. Its children lose their parent. */
  void remove(Entity entity);

  /** Moves an entity under another, which must not be one of its descendants, or under none. */
  void setParent(Entity entity, @Nullable Entity parent);

  /** Says whether the peers have this entity too. Only a synced entity's values replicate. */
  void setSynced(Entity entity, boolean synced);

  /** Says whose writes to a synced entity reach the other peers. */
  void setOwner(Entity entity, Owner owner);

  /** The mode, which starts as {@link Mode#PLAY}. */
  Mode mode();

  /** Empties every value if the mode differs from the current one. Declarations stand. */
  void setMode(Mode mode);

  /**
   * Ends a frame: takes in what peers sent, sends what is due, and hands the frame's changes to
   * each {@link Listener}. It costs in proportion to the values that changed.
   *
   * @param seconds the frame's length, which is the only clock that rates go by
   */
  void endFrame(double seconds);

  /** Whether the game is being played or edited. */
  enum Mode {
    PLAY,
    EDIT;

    /** The word that scripts use. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whose writes to a synced entity reach the other peers. */
  sealed interface Owner {
    /** Every peer may write. Of writes that cross on the way, all peers keep the same one. */
    Owner NOBODY = Fixed.NOBODY;

    /** This process writes, and the other peers follow. */
    Owner THIS_PEER = Fixed.THIS_PEER;

    /** The owners that need no id. */
    enum Fixed implements Owner {
      NOBODY,
      THIS_PEER
    }

    /** Another peer, by the id that the {@link Channel} gives it. */
    record Peer(long id) implements Owner {}
  }
}
