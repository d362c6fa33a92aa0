/** The one way in which Keepsake's modules replace and delete files. */
@NullMarked
package dev.keepsake.files;

import org.jspecify.annotations.NullMarked;
