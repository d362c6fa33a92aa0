/**
 * What scripts see of data assets: types, read-only views, and live tuning. A view keeps its
 * identity through tuning and reloads, and a save holds it by reference.
 */
@NullMarked
package dev.keepsake.internal.data;

import org.jspecify.annotations.NullMarked;
