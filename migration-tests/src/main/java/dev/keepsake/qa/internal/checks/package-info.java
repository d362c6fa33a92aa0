/** Looks at what a load did, and says what is wrong with it and how to mend that. */
@NullMarked
package dev.keepsake.qa.internal.checks;

import org.jspecify.annotations.NullMarked;
