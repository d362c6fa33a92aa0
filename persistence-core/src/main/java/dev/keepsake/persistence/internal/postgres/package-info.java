/** The store that keeps slots in PostgreSQL. The game supplies the driver. */
@NullMarked
package dev.keepsake.persistence.internal.postgres;

import org.jspecify.annotations.NullMarked;
