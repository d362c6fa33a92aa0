package dev.keepsake.persistence.internal.postgres;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.number;
import static dev.keepsake.persistence.Saves.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.Saves;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.SlotNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** The store with what servers run around PostgreSQL, and with the tables of earlier releases. */
@Timeout(120)
class SetUpsTest extends WithCluster {
  /** The statements by which version 1 made its tables. */
  private static final String VERSION_1 =
      """
      CREATE TABLE keepsake_schema (version integer NOT NULL);
      INSERT INTO keepsake_schema VALUES (0);
      CREATE TABLE keepsake_saves (
        id uuid PRIMARY KEY,
        owner text NOT NULL,
        slot_key text NOT NULL,
        slot bytea NOT NULL,
        revision bigint NOT NULL,
        set_aside boolean NOT NULL DEFAULT false,
        written_at timestamptz NOT NULL DEFAULT now(),
        data bytea NOT NULL,
        UNIQUE (owner, slot_key, revision));
      ALTER TABLE keepsake_saves ALTER data SET STORAGE EXTERNAL;
      UPDATE keepsake_schema SET version = 1
      """;

  private static final Path VERSION_2 = Path.of("src/test/resources/tables-2.sql");

  /** Each column and index of the tables, with its settings. */
  private static final String STRUCTURE =
      """
      SELECT concat_ws(' ', relname, relreplident, attname, format_type(atttypid, atttypmod),
        attnotnull, attstorage, pg_get_expr(adbin, adrelid))
      FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0
      LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
      WHERE relname LIKE 'keepsake%' AND relkind = 'r'
      UNION SELECT indexdef FROM pg_indexes WHERE tablename LIKE 'keepsake%'
      ORDER BY 1
      """;

  private static final String VERSION = "SELECT version FROM keepsake_schema";
  private static final String ROWS =
      "SELECT md5(saves::text) FROM keepsake_saves AS saves ORDER BY id";

  private final PGSimpleDataSource server = cluster.newDatabase();

  SetUpsTest() throws SQLException {}

  private static void execute(DataSource source, String text, Object... values)
      throws SQLException {
    try (Connection connection = source.getConnection()) {
      new Sql(connection).execute(text, values);
    }
  }

  private static List<String> query(DataSource source, String text) throws SQLException {
    try (Connection connection = source.getConnection()) {
      return new Sql(connection).query(text, row -> row.getString(1));
    }
  }

  /** Gives the owner "old" a slot with two generations, and a damaged save set aside. */
  private void makeVersion1() throws SQLException {
    execute(server, VERSION_1);
    for (int n = 1; n <= 3; n++) {
      execute(
          server,
          "INSERT INTO keepsake_saves (id, owner, slot_key, slot, revision, set_aside, data)"
              + " VALUES (gen_random_uuid(), 'old', ?, ?, ?, ?, ?)",
          SlotNames.digest("main"),
          "main".getBytes(UTF_8),
          n,
          n == 2,
          n == 2 ? Saves.flipped(numbered(n)) : numbered(n).bytes());
    }
  }

  private static void playOnFromVersion1(DataSource source) {
    SaveStore store = SaveStore.postgres(source, "old");
    assertThat(store.read("main").bytes()).isEqualTo(numbered(3).bytes());
    store.write("main", numbered(4));
    assertThat(generations(store, "main")).containsExactly(4, 3, 1);
  }

  /** Four games start at once. Each makes every call more often than the driver's threshold. */
  private static void play(DataSource source) throws Exception {
    List<Callable<SaveStore>> games =
        IntStream.range(0, 4)
            .<Callable<SaveStore>>mapToObj(n -> () -> play(source, "player " + n))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(games.size());
    try {
      for (Future<SaveStore> game : threads.invokeAll(games)) {
        assertThat(generations(game.get(), "main")).containsExactly(7, 6, 5, 4);
      }
    } finally {
      threads.shutdown();
    }
  }

  private static SaveStore play(DataSource source, String owner) {
    SaveStore store = SaveStore.postgres(source, owner);
    for (int n = 1; n <= 7; n++) {
      store.write("main", numbered(n));
      store.write("spare", numbered(n));
      assertThat(store.delete("spare")).isTrue();
      assertThat(store.list()).hasSize(1);
      assertThat(number(store.read("main"))).isEqualTo(n);
      assertThatThrownBy(() -> SaveStore.postgres(source, owner).write("main", numbered(0)))
          .hasMessageContaining("has not loaded");
    }
    return store;
  }

  private static HikariDataSource hikari(DataSource source, boolean autoCommit) {
    HikariDataSource pool = new HikariDataSource();
    pool.setDataSource(source);
    pool.setMaximumPoolSize(4);
    pool.setAutoCommit(autoCommit);
    pool.setConnectionTestQuery("SELECT 1");
    return pool;
  }

  @Test
  void aNewDatabaseThatPublishesAllTables() throws Exception {
    execute(server, "CREATE PUBLICATION everything FOR ALL TABLES");
    try (HikariDataSource pool = hikari(server, true)) {
      play(pool);
    }
    assertThat(query(server, VERSION)).containsExactly("2");
  }

  /** The pool leaves its test query and its choice of schema in an open transaction. */
  @Test
  void hikariWithAutoCommitOffAndATestQuery() throws Exception {
    execute(server, "CREATE SCHEMA chosen");
    try (HikariDataSource pool = hikari(server, false)) {
      pool.setConnectionInitSql("SET search_path = chosen");
      play(pool);
    }
    assertThat(query(server, "SELECT count(*) FROM chosen.keepsake_saves")).containsExactly("16");
  }

  @Test
  void aConnectionGoesBackToItsPoolAsItCame() throws SQLException {
    try (Pool pool = new Pool(server)) {
      SaveStore.postgres(pool.source(), "player").write("main", numbered(1));
      Connection connection = pool.source().getConnection();
      assertThat(connection.getAutoCommit()).isTrue();
      assertThat(connection.unwrap(PGConnection.class).getPrepareThreshold())
          .isEqualTo(server.getPrepareThreshold());
      assertThat(query(pool.source(), "SHOW idle_in_transaction_session_timeout"))
          .containsExactly("0");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void pgbouncerInTransactionMode(boolean autoCommit) throws Exception {
    try (Bouncer bouncer = new Bouncer(cluster, server.getDatabaseName());
        HikariDataSource pool = hikari(bouncer.source, autoCommit)) {
      if (!autoCommit) {
        // The pool must end its test query's transaction, and do so with an unnamed statement.
        pool.setIsolateInternalQueries(true);
        bouncer.source.setPrepareThreshold(0);
      }
      play(pool);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ALTER TABLE keepsake_schema ADD PRIMARY KEY (version)"})
  void serversThatStartTogetherUpgradeVersion1AndChangeNoSave(String byHand) throws Exception {
    makeVersion1();
    execute(server, byHand);
    List<String> before = query(server, ROWS);
    try (HikariDataSource pool = hikari(server, true)) {
      play(pool);
    }
    assertThat(query(server, VERSION)).containsExactly("2");
    assertThat(query(server, ROWS)).containsAll(before);
    assertThat(query(server, "SELECT conrelid::regclass FROM pg_constraint WHERE contype = 'p'"))
        .contains("keepsake_schema");
    playOnFromVersion1(server);
  }

  @Test
  void aSubscriberWithVersion1KeepsUpThroughTheUpgrade() throws Exception {
    makeVersion1();
    execute(server, "CREATE PUBLICATION everything FOR ALL TABLES");
    execute(server, "SELECT pg_create_logical_replication_slot('copy', 'pgoutput')");
    PGSimpleDataSource copy = cluster.newDatabase();
    execute(copy, VERSION_1 + "; TRUNCATE keepsake_schema");
    execute(
        copy,
        """
        CREATE SUBSCRIPTION copy CONNECTION 'host=127.0.0.1 port=%d dbname=%s user=game password=%s'
        PUBLICATION everything WITH (create_slot = false)
        """
            .formatted(cluster.port(), server.getDatabaseName(), server.getPassword()));
    awaitSameAnswer(copy, VERSION);
    playOnFromVersion1(server);
    awaitSameAnswer(copy, VERSION);
    awaitSameAnswer(copy, ROWS);
    assertThat(generations(SaveStore.postgres(copy, "old"), "main")).containsExactly(4, 3, 1);
  }

  private void awaitSameAnswer(DataSource copy, String text) throws Exception {
    while (!query(copy, text).equals(query(server, text))) {
      Thread.sleep(50);
    }
  }

  @Test
  void aUserWhoMayNotAlterTheTablesPlaysOnWithVersion1() throws SQLException {
    makeVersion1();
    execute(server, "CREATE ROLE limited");
    execute(
        server, "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO limited");
    server.setOptions("-c role=limited");
    playOnFromVersion1(server);
    assertThat(query(server, VERSION)).containsExactly("1");
  }

  @Test
  void theTablesAndRowsOfVersion2OpenWhole() throws Exception {
    execute(server, Files.readString(VERSION_2));
    SaveStore store = SaveStore.postgres(server, "Élise");
    assertThat(store.list()).map(SlotInfo::slot).containsExactly("Île: day 4", "main");
    assertThat(store.history("main"))
        .map(generation -> day(store.read("main", generation.number())))
        .containsExactly(3, 1);
    assertThat(store.listSetAside("main")).singleElement().matches(SlotInfo::damaged);
    assertThat(day(store.read("Île: day 4"))).isEqualTo(4);
    assertThat(store.profile().history())
        .map(generation -> day(store.profile().read(generation.number())))
        .containsExactly(6, 5);
    assertThat(day(SaveStore.postgres(server, "other").read("main"))).isEqualTo(7);

    store.read("main");
    store.write("main", numbered(8));
    assertThat(generations(store, "main")).containsExactly(8, 3, 1);
  }

  private static int day(SaveFile save) {
    return (int) ((SavedValue.Num) SaveView.of(save).get("Day")).value();
  }

  /** A released step that was edited would give new servers other tables than old ones have. */
  @Test
  void version2BecomesTheTablesThatAreMadeToday() throws Exception {
    execute(server, Files.readString(VERSION_2));
    PGSimpleDataSource fresh = cluster.newDatabase();
    SaveStore.postgres(server, "new").write("main", numbered(1));
    SaveStore.postgres(fresh, "new").write("main", numbered(1));
    assertThat(query(server, STRUCTURE)).isNotEmpty().isEqualTo(query(fresh, STRUCTURE));
    assertThat(query(server, VERSION)).isEqualTo(query(fresh, VERSION));
  }

  @Test
  void aReadOnlyDatabaseWithVersion1CanBeRead() throws SQLException {
    makeVersion1();
    server.setOptions("-c default_transaction_read_only=on");
    assertThat(generations(SaveStore.postgres(server, "old"), "main")).containsExactly(3, 1);
  }
}
