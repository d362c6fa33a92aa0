/**
 * Materials and widgets that follow named values. A binding is resolved each time it is read, so it
 * needs no script and no subscription. Keepsake gives the numbers, and the game draws.
 */
@NullMarked
package dev.keepsake.values.bind;

import org.jspecify.annotations.NullMarked;
