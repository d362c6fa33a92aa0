/** Threads that follow game time or real time, and what they wait for. */
@NullMarked
package dev.keepsake.internal.threads;

import org.jspecify.annotations.NullMarked;
