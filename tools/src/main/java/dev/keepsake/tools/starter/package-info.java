/** The subcommand that starts a project, from the templates among this package's resources. */
@NullMarked
package dev.keepsake.tools.starter;

import org.jspecify.annotations.NullMarked;
