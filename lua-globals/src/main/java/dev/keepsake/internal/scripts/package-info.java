/**
 * Finding and running a game's script files. They may be in a folder, in an archive or on the class
 * path.
 */
@NullMarked
package dev.keepsake.internal.scripts;

import org.jspecify.annotations.NullMarked;
