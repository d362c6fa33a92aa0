/** Closures and coroutines in saves: as tables, with the names of their functions and waits. */
@NullMarked
package dev.keepsake.internal.code;

import org.jspecify.annotations.NullMarked;
