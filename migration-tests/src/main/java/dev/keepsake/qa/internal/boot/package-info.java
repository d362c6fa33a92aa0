/** Loads a game's Java classes apart from Keepsake's, and from those of its other versions. */
@NullMarked
package dev.keepsake.qa.internal.boot;

import org.jspecify.annotations.NullMarked;
