/** What a game embeds. Start at {@link dev.keepsake.Keepsake#builder}. */
@NullMarked
package dev.keepsake;

import org.jspecify.annotations.NullMarked;
