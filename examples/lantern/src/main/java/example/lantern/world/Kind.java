package example.lantern.world;

/**
 * A row of {@code kinds.aetable}. No save holds one, so new numbers reach old games.
 *
 * @param speed in tiles a second
 * @param glow how many tiles its light reaches
 */
public record Kind(float speed, float glow) {}
