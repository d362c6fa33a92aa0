/**
 * The state behind the public references: the files of a folder, their types, bases and tuning.
 * Nothing here is API.
 */
@NullMarked
package dev.keepsake.data.internal;

import org.jspecify.annotations.NullMarked;
