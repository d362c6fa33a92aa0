package dev.keepsake.persistence.internal.postgres;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A pool of one connection, which can be made to drop at a chosen call. */
final class Pool implements AutoCloseable {
  private final DataSource server;
  private Connection connection;
  private int untilDrop = -1;

  Pool(DataSource server) {
    this.server = server;
  }

  /** Counts both the moment before each call on the connection and the moment after it. */
  void dropAfter(int moments) {
    untilDrop = moments;
  }

  DataSource source() {
    return (DataSource)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (p, m, a) -> borrow());
  }

  private Object borrow() throws SQLException {
    if (connection == null || connection.isClosed()) {
      connection = server.getConnection();
    }
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {Connection.class},
        (proxy, method, arguments) -> {
          if (method.getName().equals("close")) {
            return null;
          }
          try {
            moment();
            Object result = method.invoke(connection, arguments);
            moment();
            return result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  private void moment() throws SQLException {
    if (untilDrop-- == 0) {
      connection.abort(Runnable::run);
      throw new SQLException("Connection reset", "08006");
    }
  }

  @Override
  public void close() throws SQLException {
    if (connection != null) {
      connection.close();
    }
  }
}
