/**
 * Named values: live readings on entities, such as an engine's rpm, which are never saved. Start at
 * {@link dev.keepsake.values.NamedValues}. Everything here may be called from any thread.
 */
@NullMarked
package dev.keepsake.values;

import org.jspecify.annotations.NullMarked;
