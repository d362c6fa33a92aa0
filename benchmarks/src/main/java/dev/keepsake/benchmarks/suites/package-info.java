/** Starts the benchmarks. */
@NullMarked
package dev.keepsake.benchmarks.suites;

import org.jspecify.annotations.NullMarked;
