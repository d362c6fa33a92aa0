/** A save as JSON, and back. The notation is described in {@code docs/format.md}. */
@NullMarked
package dev.keepsake.format.internal.json;

import org.jspecify.annotations.NullMarked;
