/**
 * The store that keeps each slot in a file. Writers take turns under a lock and replace files by
 * renaming, so readers need no lock.
 */
@NullMarked
package dev.keepsake.persistence.internal.folder;

import org.jspecify.annotations.NullMarked;
