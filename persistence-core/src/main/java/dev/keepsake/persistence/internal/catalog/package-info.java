/**
 * What the catalog learns from saves, and the MapDB file that remembers it. The file only ever
 * saves time: whatever is in doubt is learned again.
 */
@NullMarked
package dev.keepsake.persistence.internal.catalog;

import org.jspecify.annotations.NullMarked;
