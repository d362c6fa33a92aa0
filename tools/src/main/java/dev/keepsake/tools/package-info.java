/**
 * The {@code keepsake} command. This package starts it, and holds the options and the output that
 * its subcommands share.
 */
@NullMarked
package dev.keepsake.tools;

import org.jspecify.annotations.NullMarked;
