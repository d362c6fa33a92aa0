/**
 * Finds what play changes outside the saved variables. It tells forgotten state from a cache by how
 * the scripts read and write it, and by whether a loaded game comes to the same values again.
 */
@NullMarked
package dev.keepsake.qa.internal.unsaved;

import org.jspecify.annotations.NullMarked;
