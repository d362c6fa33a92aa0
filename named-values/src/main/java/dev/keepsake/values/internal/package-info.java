/**
 * The store and its replication, which are not API. One lock guards a whole store, and no code of
 * the game's runs while it is held.
 */
@NullMarked
package dev.keepsake.values.internal;

import org.jspecify.annotations.NullMarked;
