/**
 * What the scripts made while loading, and the names by which a save finds it again. An index is
 * built when loading ends, and grows only when play first requires a module.
 */
@NullMarked
package dev.keepsake.internal.definitions;

import org.jspecify.annotations.NullMarked;
