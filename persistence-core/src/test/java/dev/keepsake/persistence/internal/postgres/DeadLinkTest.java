package dev.keepsake.persistence.internal.postgres;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveException;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.internal.SlotNames;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.postgresql.ds.PGSimpleDataSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeadLinkTest extends WithCluster {
  private final PGSimpleDataSource server = cluster.newSchema();
  private final SaveStore live = SaveStore.postgres(server, "player 7");

  DeadLinkTest() throws SQLException {}

  /** Returns whether the link died. If so, the live server has saved while it was still open. */
  private boolean saveOverALinkThatDies(Predicate<String> fatal, String options) throws Exception {
    CompletableFuture<Void> save;
    boolean died;
    try (Link link = new Link(cluster.port(), fatal)) {
      PGSimpleDataSource source = cluster.source(link.port(), "postgres");
      source.setCurrentSchema(server.getCurrentSchema());
      source.setOptions(options);
      SaveStore doomed = SaveStore.postgres(source, "player 7");
      save =
          CompletableFuture.runAsync(
              () -> doomed.overwrite("main", numbered(9)), work -> new Thread(work).start());
      CompletableFuture.anyOf(link.died, save.exceptionally(failure -> null)).join();
      died = link.died.isDone();
      if (died) {
        live.overwrite("main", numbered(2));
      }
    }
    Throwable failure = save.handle((none, e) -> e).join();
    return died || failure != null;
  }

  @Test
  void aLinkThatDiesBeforeTheCommitDoesNotBlockTheSlot() throws Exception {
    live.write("main", numbered(1));
    AtomicBoolean locked = new AtomicBoolean();
    Predicate<String> commitWithTheLock =
        packet -> {
          locked.compareAndSet(false, packet.contains("pg_advisory_xact_lock"));
          return locked.get() && packet.contains("COMMIT");
        };
    assertThat(saveOverALinkThatDies(commitWithTheLock, "")).isTrue();
    assertThat(generations(live, "main")).containsExactly(2, 1);
  }

  /** The shorter timeout only makes this quick. It does not apply inside a message. */
  @Test
  void norDoesOneThatDiesAtAnyOtherPacket() throws Exception {
    live.write("main", numbered(1));
    int packets = 0;
    for (boolean died = true; died; packets++) {
      AtomicInteger left = new AtomicInteger(packets);
      died =
          saveOverALinkThatDies(
              packet -> left.getAndDecrement() == 0, "-c idle_in_transaction_session_timeout=500");
      assertThat(generations(live, "main")).startsWith(died ? 2 : 9).doesNotContain(-1);
    }
    assertThat(packets).isGreaterThan(10);
  }

  @Test
  void aLockThatIsNeverReleasedFailsTheSaveAndSaysWhy() throws SQLException {
    live.write("main", numbered(1));
    try (Connection holder = server.getConnection()) {
      holder.setAutoCommit(false);
      Sql sql = new Sql(holder);
      sql.lock(SlotNames.digest("main") + "player 7");
      assertThat(sql.query("SHOW lock_timeout", row -> row.getString(1))).containsExactly("30s");
      sql.execute("SET idle_in_transaction_session_timeout = 0");
      server.setOptions("-c lock_timeout=50");
      assertThatThrownBy(() -> live.write("main", numbered(2)))
          .isInstanceOf(SaveException.class)
          .hasMessage(
              """
              Cannot save "main": another connection has held a lock for too long.
              Try again. If it lasts, find that connection in pg_locks and end it.""");
    }
    server.setOptions("");
    live.write("main", numbered(2));
    assertThat(generations(live, "main")).containsExactly(2, 1);
  }
}
