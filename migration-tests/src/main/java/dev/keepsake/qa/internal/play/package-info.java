/** Starts a game's scripts where they can do no harm, and plays, saves and loads repeatably. */
@NullMarked
package dev.keepsake.qa.internal.play;

import org.jspecify.annotations.NullMarked;
