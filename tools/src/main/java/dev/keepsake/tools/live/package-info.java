/** The subcommands that look at a running game. They reach it through its tools endpoint. */
@NullMarked
package dev.keepsake.tools.live;

import org.jspecify.annotations.NullMarked;
