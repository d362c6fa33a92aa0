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

  private <T> T run(String mode, Work<T> work) {
    try (Connection connection = source.getConnection()) {
      if (!ready) {
        transaction(connection, WRITING, Schema::upgrade);
        ready = true;
      }
      return transaction(connection, mode, work);
    } catch (SQLException e) {
      String said = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new SaveException(
          Reason.STORAGE,
          "the database failed (" + said + ")",
          "Check that it is running and that this user may use it, then try again.",
          e);
    }
  }

  private static <T> T transaction(Connection connection, String mode, Work<T> work)
      throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(false);
    T result;
    try {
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
