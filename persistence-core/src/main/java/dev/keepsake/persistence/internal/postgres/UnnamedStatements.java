package dev.keepsake.persistence.internal.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Keeps the driver from naming statements until it is closed. A name belongs to one session, and
 * pgbouncer in transaction mode may give each transaction another.
 */
final class UnnamedStatements implements AutoCloseable {
  private final @Nullable PGConnection driver;
  private final int threshold;

  UnnamedStatements(Connection connection) throws SQLException {
    driver =
        connection.isWrapperFor(PGConnection.class) ? connection.unwrap(PGConnection.class) : null;
    threshold = driver == null ? 0 : driver.getPrepareThreshold();
    setThreshold(0);
  }

  @Override
  public void close() {
    setThreshold(threshold);
  }

  private void setThreshold(int uses) {
    if (driver != null) {
      driver.setPrepareThreshold(uses);
    }
  }
}
