/** Finds mods, checks their files and puts them in order. */
@NullMarked
package dev.keepsake.persistence.internal.mods;

import org.jspecify.annotations.NullMarked;
