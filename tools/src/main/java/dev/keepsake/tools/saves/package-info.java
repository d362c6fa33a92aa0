/** The subcommands that list, read, compare and move saves. None of them runs a game's code. */
@NullMarked
package dev.keepsake.tools.saves;

import org.jspecify.annotations.NullMarked;
