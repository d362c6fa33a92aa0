/** The subcommands that run a game. Unlike those that only read saves, they execute its scripts. */
@NullMarked
package dev.keepsake.tools.game;

import org.jspecify.annotations.NullMarked;
