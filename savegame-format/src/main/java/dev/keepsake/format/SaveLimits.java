package dev.keepsake.format;

/**
 * The largest save that is written or read. Both directions enforce the same limits, so whatever
 * was saved loads.
 *
 * @param bodyBytes the size of the body once decompressed
 * @param tables the number of tables
 */
public record SaveLimits(int bodyBytes, int tables) {
  /** 1 GiB and 50 million tables. */
  public static final SaveLimits DEFAULT = new SaveLimits(1 << 30, 50_000_000);

  /** The size of a header, which is mostly the game's metadata. */
  public static final int HEADER_BYTES = 256 << 10;

  /** How deep the lists and maps of metadata nest. */
  public static final int METADATA_DEPTH = 16;

  /** The size of a thumbnail's PNG file. */
  public static final int THUMBNAIL_BYTES = 16 << 20;

  public SaveLimits {
    if (bodyBytes <= 0 || bodyBytes > 2_000_000_000 || tables <= 0) {
      throw new IllegalArgumentException(
          "Limits must be above 0, and the body's at most 2000000000 bytes, but were "
              + bodyBytes
              + " bytes and "
              + tables
              + " tables.");
    }
  }

  /** Throws {@link SaveException} if a body of this size, or with so many tables, is too large. */
  public void check(long bodyBytes, long tables) {
    if (bodyBytes > this.bodyBytes) {
      throw exceeded(this.bodyBytes + " bytes");
    } else if (tables > this.tables) {
      throw exceeded(this.tables + " tables");
    }
  }

  private static SaveException exceeded(String limit) {
    return new SaveException(
        SaveException.Reason.TOO_LARGE,
        "the saved state is past the limit of " + limit,
        "If the game really holds that much, raise its SaveLimits.");
  }
}
