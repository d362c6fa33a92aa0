/**
 * Tables to and from CSV. Export writes one plain form; import also takes what spreadsheets make of
 * it in any locale, and refuses what it would have to guess.
 */
@NullMarked
package dev.keepsake.data.internal.csv;

import org.jspecify.annotations.NullMarked;
