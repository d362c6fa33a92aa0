package dev.keepsake.persistence.internal.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs statements within a transaction. Values are always bound, never written into the text. */
record Sql(Connection connection) {
  /**
   * The database cannot tell a dead link from a silent client, so it is told to end a session that
   * falls silent with a lock. The limits last for this transaction, and stricter ones stay.
   */
  private static final String LIMIT_WAITS =
      """
      SELECT set_config(name, most, true)
      FROM (VALUES ('idle_in_transaction_session_timeout', '10s'), ('lock_timeout', '30s'))
        AS limits (name, most)
      WHERE current_setting(name)::interval NOT BETWEEN '1ms' AND most::interval
      """;

  interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /** Returns how many rows the statement changed. */
  int execute(String text, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      bind(statement, values);
      statement.execute();
      return statement.getUpdateCount();
    }
  }

  <T> List<T> query(String text, Mapper<T> mapper, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      bind(statement, values);
      // To fetch in parts, the driver would name the statement, which pgbouncer cannot follow.
      statement.setFetchSize(0);
      try (ResultSet rows = statement.executeQuery()) {
        List<T> results = new ArrayList<>();
        while (rows.next()) {
          results.add(mapper.map(rows));
        }
        return results;
      }
    }
  }

  /**
   * Waits for, and holds until the transaction ends, the lock that a text stands for. Send and
   * fetch whole saves before this: no timeout notices a link that dies inside a long message.
   */
  void lock(String name) throws SQLException {
    execute(LIMIT_WAITS);
    execute("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", "keepsake " + name);
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }
}
