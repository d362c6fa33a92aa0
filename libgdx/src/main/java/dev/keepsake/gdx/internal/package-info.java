/** The parts of the libGDX module. Not API. */
@NullMarked
package dev.keepsake.gdx.internal;

import org.jspecify.annotations.NullMarked;
