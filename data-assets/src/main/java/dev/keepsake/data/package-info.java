/**
 * Typed records and tables that designers edit without code. {@link dev.keepsake.data.DataAssets}
 * opens a game's folder, and hands out references that follow their files through tuning, edits and
 * reloads.
 */
@NullMarked
package dev.keepsake.data;

import org.jspecify.annotations.NullMarked;
