package dev.keepsake.persistence;

/**
 * One save in a slot's history. Every byte of it has been checked.
 *
 * @param number 0 for the slot's current save, 1 for the one before it, and so on
 */
public record Generation(int number, SlotInfo info) {
  /** Whether this release can read the save, and its checksums hold. */
  public boolean intact() {
    return info.problem() == null;
  }
}
