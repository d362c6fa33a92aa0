/** A car whose Java vehicle system publishes named values. Start at {@link Main}. */
@NullMarked
package dev.keepsake.garage;

import org.jspecify.annotations.NullMarked;
