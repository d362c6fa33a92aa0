/**
 * The store that keeps slots in PostgreSQL. It uses JDBC alone, and the game supplies the driver.
 */
@NullMarked
package dev.keepsake.persistence.internal.postgres;

import org.jspecify.annotations.NullMarked;
