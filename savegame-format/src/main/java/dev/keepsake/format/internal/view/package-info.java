/**
 * A save's values as a graph of plain objects, and what is worked out from it: paths, sizes, shapes
 * and differences. Nothing here recurses over the graph, which may be any depth.
 */
@NullMarked
package dev.keepsake.format.internal.view;

import org.jspecify.annotations.NullMarked;
