package dev.keepsake.persistence;

/** How long a declared variable lives. Outside its lifetime a variable is {@code false}. */
public enum Lifetime {
  /** From a new or loaded game to its end. */
  GAME,
  /** From a map's start to its end, with or without a game. */
  MAP,

  /** The player's own, from when the scripts have loaded. No game, load or reload changes it. */
  PROFILE
}
