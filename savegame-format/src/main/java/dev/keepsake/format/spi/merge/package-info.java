/** The merge of profiles, for Keepsake's other modules. It changes between releases. */
@NullMarked
package dev.keepsake.format.spi.merge;

import org.jspecify.annotations.NullMarked;
