/**
 * The text of {@code .aedata}, {@code .aetable} and {@code .meta} files, with no knowledge of data
 * types. Edits are made to this tree, so that what a type does not know survives them.
 */
@NullMarked
package dev.keepsake.data.internal.syntax;

import org.jspecify.annotations.NullMarked;
