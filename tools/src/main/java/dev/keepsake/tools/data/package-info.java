/**
 * The subcommands for data assets. They run a game's scripts to learn its types, and start no game.
 */
@NullMarked
package dev.keepsake.tools.data;

import org.jspecify.annotations.NullMarked;
