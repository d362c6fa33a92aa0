/** The subcommands for QA. They test a game's scripts against its saves. */
@NullMarked
package dev.keepsake.tools.qa;

import org.jspecify.annotations.NullMarked;
