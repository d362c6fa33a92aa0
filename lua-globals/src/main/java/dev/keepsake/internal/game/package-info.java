/**
 * One running instance: its variables and lifetimes, and saving, loading and reloading. Everything
 * here belongs to the game's thread.
 */
@NullMarked
package dev.keepsake.internal.game;

import org.jspecify.annotations.NullMarked;
