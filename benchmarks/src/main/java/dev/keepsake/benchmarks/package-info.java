/**
 * Runs the suites and reports each figure beside its peer and its target. A suite is a package of
 * JMH benchmarks with one class that says how to compare them.
 */
@NullMarked
package dev.keepsake.benchmarks;

import org.jspecify.annotations.NullMarked;
