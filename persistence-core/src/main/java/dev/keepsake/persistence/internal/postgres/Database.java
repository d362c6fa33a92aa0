package dev.keepsake.persistence.internal.postgres;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Runs transactions on borrowed connections, and makes sure of the tables before the first. */
final class Database {
  interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  /** One snapshot for all statements, so that a save is not pruned between its size and bytes. */
  private static final String READING = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY";

  /** Sees what was committed while it waited for a lock, and is on disk once it has committed. */
  private static final String WRITING =
      """
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
      SELECT set_config('synchronous_commit', 'on', true)
      WHERE current_setting('synchronous_commit') = 'off'
      """;

  private static final String NOT_PERMITTED = "42501";
  private static final String READ_ONLY = "25006";
  private static final String LOCK_TIMED_OUT = "55P03";

  private final DataSource source;
  private volatile boolean ready;

  Database(DataSource source) {
    this.source = source;
  }

  <T> T read(Work<T> work) {
    return run(READING, work);
  }

  <T> T write(Work<T> work) {
    return run(WRITING, work);
  }

  @SuppressWarnings("try") // The second resource is held for its effect.
  private <T> T run(String mode, Work<T> work) {
    try (Connection connection = source.getConnection();
        UnnamedStatements unused = new UnnamedStatements(connection)) {
      if (!ready) {
        upgrade(connection);
        ready = true;
      }
      return transaction(connection, mode, work);
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  /**
   * Upgrades the tables if they are old. The version is read in a transaction of its own, whose
   * lock would otherwise block another server's upgrade.
   */
  private static void upgrade(Connection connection) throws SQLException {
    int version = transaction(connection, READING, Schema::version);
    if (version < Schema.LATEST) {
      try {
        transaction(connection, WRITING, Schema::upgrade);
      } catch (SQLException e) {
        boolean forbidden =
            NOT_PERMITTED.equals(e.getSQLState()) || READ_ONLY.equals(e.getSQLState());
        if (!forbidden || version < Schema.OLDEST_USABLE) {
          throw e;
        }
      }
    }
  }

  private static SaveException explain(SQLException e) {
    if (LOCK_TIMED_OUT.equals(e.getSQLState())) {
      return new SaveException(
          Reason.STORAGE,
          "another connection has held a lock for too long",
          "Try again. If it lasts, find that connection in pg_locks and end it.",
          e);
    }
    String said = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    return new SaveException(
        Reason.STORAGE,
        "the database failed (" + said + ")",
        "Check that it is running and that this user may use it, then try again.",
        e);
  }

  private static <T> T transaction(Connection connection, String mode, Work<T> work)
      throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(false);
    T result;
    try {
      if (!autoCommit) {
        // A pool may have left its own queries open. A rollback would undo its choice of schema.
        connection.commit();
      }
      Sql sql = new Sql(connection);
      sql.execute(mode);
      result = work.run(sql);
      connection.commit();
    } catch (SQLException | RuntimeException | Error e) {
      try {
        connection.rollback();
        connection.setAutoCommit(autoCommit);
      } catch (SQLException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    connection.setAutoCommit(autoCommit);
    return result;
  }
}
