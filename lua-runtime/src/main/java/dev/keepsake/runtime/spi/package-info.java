/** What Keepsake's other modules use of the runtime. It changes between releases. */
@NullMarked
package dev.keepsake.runtime.spi;

import org.jspecify.annotations.NullMarked;
