/**
 * The streaming codec: framing, and blocks of tables in columns. Other Keepsake modules use it;
 * games should not, as it changes between releases.
 */
@NullMarked
package dev.keepsake.format.internal;

import org.jspecify.annotations.NullMarked;
