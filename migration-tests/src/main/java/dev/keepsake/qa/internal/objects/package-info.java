/** Copies the fields of a game's Java objects by reflection, and compares two such copies. */
@NullMarked
package dev.keepsake.qa.internal.objects;

import org.jspecify.annotations.NullMarked;
