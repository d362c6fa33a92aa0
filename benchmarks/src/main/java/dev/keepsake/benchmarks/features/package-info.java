/**
 * One benchmark class for each feature other than saving itself. Its {@code compare} method runs it
 * beside its baseline and writes its table.
 */
@NullMarked
package dev.keepsake.benchmarks.features;

import org.jspecify.annotations.NullMarked;
