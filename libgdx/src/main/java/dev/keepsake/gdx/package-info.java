/** Keepsake in a libGDX game. Start at {@link dev.keepsake.gdx.GdxKeepsake}. */
@NullMarked
package dev.keepsake.gdx;

import org.jspecify.annotations.NullMarked;
