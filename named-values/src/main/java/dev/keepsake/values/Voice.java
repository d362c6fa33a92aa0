package dev.keepsake.values;

import dev.keepsake.values.internal.Fields;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sound on an entity, whose pitch and volume follow named values. Each read looks at the entity
 * and then its ancestors, and allocates nothing. A boolean counts as 1 or 0. A missing value, a
 * string and a vector count as 1.
 */
public final class Voice {
  private final Entity entity;
  private final @Nullable String clip;
  private final boolean looping;
  private final double pitch;
  private final double volume;
  private final @Nullable String pitchValue;
  private final @Nullable String volumeValue;
  private final double[] reading = new double[3];

  /**
   * Makes a voice from the fields of an {@code Audio} component: {@code clip}, {@code looping},
   * {@code pitch}, {@code volume}, {@code pitchValue} and {@code volumeValue}. Each is optional,
   * and any other is left to the game.
   */
  public Voice(Entity entity, Map<String, ?> fields) {
    Fields audio = Fields.of("Cannot add Audio to " + entity, fields);
    this.entity = entity;
    clip = audio.text("clip");
    looping = audio.flag("looping");
    pitch = audio.number("pitch", 1);
    volume = audio.number("volume", 1);
    pitchValue = audio.valueName("pitchValue");
    volumeValue = audio.valueName("volumeValue");
  }

  /** The name of the sound to play, or null if the component gives none. */
  public @Nullable String clip() {
    return clip;
  }

  /** Whether the clip starts again when it ends. */
  public boolean looping() {
    return looping;
  }

  /** The pitch to play at now. */
  public double pitch() {
    return pitch * factor(pitchValue);
  }

  /** The volume to play at now. */
  public double volume() {
    return volume * factor(volumeValue);
  }

  private synchronized double factor(@Nullable String name) {
    Kind kind = name == null ? null : entity.inherited(name, reading);
    return kind == Kind.NUMBER || kind == Kind.BOOLEAN ? reading[0] : 1;
  }
}
