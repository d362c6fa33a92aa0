package dev.keepsake.persistence.internal.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs statements within a transaction. Values are always bound, never written into the text. */
record Sql(Connection connection) {
  private static final int ROWS_AT_ONCE = 500;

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
      statement.setFetchSize(ROWS_AT_ONCE);
      try (ResultSet rows = statement.executeQuery()) {
        List<T> results = new ArrayList<>();
        while (rows.next()) {
          results.add(mapper.map(rows));
        }
        return results;
      }
    }
  }

  /** Waits for, and holds until the transaction ends, the lock that a text stands for. */
  void lock(String name) throws SQLException {
    execute("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", "keepsake " + name);
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }
}
