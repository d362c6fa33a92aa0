/** What the subcommands share. */
@NullMarked
package dev.keepsake.tools.common;

import org.jspecify.annotations.NullMarked;
