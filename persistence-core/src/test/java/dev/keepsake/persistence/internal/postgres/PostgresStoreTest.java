package dev.keepsake.persistence.internal.postgres;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.number;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader.Kind;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.Docs;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.Saves;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.StoreContract;
import dev.keepsake.persistence.Unlocker;
import dev.keepsake.persistence.Unlocks;
import dev.keepsake.persistence.spi.Slots;
import dev.keepsake.persistence.spi.StoredProfile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresStoreTest extends StoreContract {
  private static final String CONFLICT =
      """
      Cannot save "main": the slot holds a save that this server has not loaded.
      Load the slot and play on from there, or save to another.""";

  private static Cluster cluster;
  private final DataSource server;
  private final Pool pool;

  PostgresStoreTest() throws SQLException {
    server = cluster.newSchema();
    pool = new Pool(server);
  }

  @BeforeAll
  static void startServer(@TempDir Path folder) throws Exception {
    cluster = new Cluster(folder);
  }

  @AfterAll
  static void stopServer() throws Exception {
    if (cluster != null) {
      cluster.kill();
    }
  }

  @AfterEach
  void closePool() throws SQLException {
    pool.close();
  }

  @Override
  protected SaveStore open() {
    return SaveStore.postgres(pool.source(), "player 7");
  }

  /** The pool has only one connection. */
  @Override
  protected SaveStore openForAnotherThread() {
    return SaveStore.postgres(server, "player 7");
  }

  private int execute(String text, Object... values) throws SQLException {
    try (Connection connection = pool.source().getConnection()) {
      return new Sql(connection).execute(text, values);
    }
  }

  @Override
  protected void tamper(String slot, SaveFile generation, byte[] bytes) throws SQLException {
    String text = "UPDATE keepsake_saves SET data = ? WHERE data = ?";
    assertThat(execute(text, bytes, generation.bytes())).isOne();
  }

  @Override
  protected List<byte[]> setAside() throws SQLException {
    try (Connection connection = pool.source().getConnection()) {
      return new Sql(connection)
          .query("SELECT data FROM keepsake_saves WHERE set_aside", row -> row.getBytes(1));
    }
  }

  @Test
  void aSaveCopiedBetweenStoresIsTheSameBytes(@TempDir Path folder) {
    SaveStore files = SaveStore.folder(folder);
    files.write("there", numbered(1));
    store.write("main", files.read("there"));
    files.write("back", store.read("main"));
    assertThat(folder.resolve("back.sav")).hasSameBinaryContentAs(folder.resolve("there.sav"));
  }

  @Test
  void listsMoreSlotsThanItFetchesAtOnce() {
    SaveFile save = Saves.padded(Saves.header(1), 10);
    List<String> slots =
        IntStream.rangeClosed(0, PostgresStore.ROWS_AT_ONCE)
            .mapToObj(n -> "day " + n)
            .sorted()
            .toList();
    slots.forEach(slot -> store.write(slot, save));
    assertThat(store.list().stream().map(SlotInfo::slot)).containsExactlyElementsOf(slots);
  }

  @Test
  void noUnlockIsLostToAnotherProcessOrToAKill(@TempDir Path scratch) throws Exception {
    PGSimpleDataSource source = server.unwrap(PGSimpleDataSource.class);
    String url =
        source.getUrl() + "&user=" + source.getUser() + "&password=" + source.getPassword();
    Unlocker.assertNothingIsLost(url, scratch, Integer.getInteger("kills", 1));
  }

  @Test
  void aWriteOfTheProfileCanBeRepeatedWhereverItsConnectionDrops() {
    StoredProfile profile = new StoredProfile(store, SaveLimits.DEFAULT);
    Unlocks.write(profile, "k", 1);
    int number = 1;
    for (boolean dropped = true; dropped; ) {
      int next = ++number;
      pool.dropAfter(3 * (next - 2));
      dropped = catchThrowable(() -> Unlocks.write(profile, "k", next)) instanceof SaveException;
      pool.dropAfter(-1);
      assertThat(Unlocks.in(store)).hasSizeBetween(dropped ? next - 1 : next, next);
      Unlocks.write(profile, "k", next);
    }
    assertThat(Unlocks.in(store)).hasSizeGreaterThan(10).containsExactly(Unlocks.upTo("k", number));
  }

  @Test
  void aProfileInADatabaseThatIsDownIsNotTakenForNone() {
    DataSource down =
        new PGSimpleDataSource() {
          @Override
          public Connection getConnection() throws SQLException {
            throw new SQLException("Connection refused");
          }
        };
    assertUnwritable(
        new StoredProfile(SaveStore.postgres(down, "player 7"), SaveLimits.DEFAULT),
        SaveException.Reason.STORAGE);
  }

  @Test
  void ownersDoNotMeet() {
    store.profile().overwrite(Unlocks.of("red"));
    assertThat(Unlocks.in(SaveStore.postgres(pool.source(), "player 8"))).isEmpty();
    store.write("main", numbered(1));
    SaveStore other = SaveStore.postgres(pool.source(), "player 7' OR ''='");
    assertThat(other.list()).isEmpty();
    other.write("main", numbered(2));
    other.delete("main");
    assertThat(generations(store, "main")).containsExactly(1);
  }

  @Test
  void onlyLoadingEarnsTheRightToSaveOver() {
    store.write("main", numbered(1));
    SaveStore other = open();
    other.list();
    other.history("main");
    other.thumbnail("main");
    assertThatThrownBy(() -> other.write("main", numbered(2))).hasMessage(CONFLICT);
    other.read("main");
    other.write("main", numbered(2));
    assertThatThrownBy(() -> store.write("main", numbered(3))).hasMessage(CONFLICT);
    store.overwrite("main", numbered(3));
    assertThat(generations(store, "main")).containsExactly(3, 2, 1);
  }

  @Test
  void aSlotDeletedAndMadeAgainHasNotBeenSeen() {
    store.write("main", numbered(1));
    SaveStore other = open();
    other.delete("main");
    other.write("main", numbered(2));
    assertThatThrownBy(() -> store.write("main", numbered(3))).hasMessage(CONFLICT);
  }

  @Test
  void aDamagedSaveCanBeSavedOverOnceTried() throws SQLException {
    store.write("main", numbered(1));
    tamper("main", numbered(1), Saves.flipped(numbered(1)));
    SaveStore other = open();
    assertThatThrownBy(() -> other.read("main")).hasMessageContaining("damaged");
    other.write("main", numbered(2));
    assertThat(generations(store, "main")).containsExactly(2);
  }

  @Test
  void aLoadCountsOnlyOnceItHasSucceeded() {
    store.write("main", numbered(1));
    Slots game = new Slots(open());
    Slots.Load load = game.load("main");
    load.read();
    load.failedToDecode(new SaveException(SaveException.Reason.TOO_LARGE, "too large", "Shrink."));
    assertThatThrownBy(() -> game.save("main", numbered(2), true)).hasMessage(CONFLICT);
    load.succeeded();
    game.save("main", numbered(3), true);
    assertThat(generations(store, "main")).containsExactly(3, 1);
  }

  @Test
  void aBodyThatFailsToDecodeCanBeSavedOver() {
    store.write("main", numbered(1));
    Slots game = new Slots(open());
    Slots.Load load = game.load("main");
    load.read();
    load.failedToDecode(SaveException.damaged("its body is malformed"));
    game.save("main", numbered(2), true);
    assertThat(generations(store, "main")).containsExactly(2, 1);
  }

  @Test
  void aSaveThatLandsDuringALoadHasNotBeenSeen() {
    store.write("main", numbered(1));
    SaveStore other = open();
    SaveStore.Load load = other.beginLoad("main");
    store.write("main", numbered(2));
    load.succeeded();
    assertThatThrownBy(() -> other.write("main", numbered(3))).hasMessage(CONFLICT);
  }

  @Test
  void aServerDoesNotConflictWithWhatItSavedDuringALoad() {
    store.write("main", numbered(1));
    SaveStore.Load load = store.beginLoad("main");
    store.write("main", numbered(2));
    load.succeeded();
    store.write("main", numbered(3));
    assertThat(generations(store, "main")).containsExactly(3, 2, 1);
  }

  /** Makes quick or auto saves at these seconds, and returns the last one's slot. */
  private static String rotate(Slots game, Kind kind, int... seconds) {
    String slot = "";
    for (int second : seconds) {
      slot = game.nextSlot(kind);
      game.save(slot, Saves.padded(Saves.header(second, kind, "first", Map.of()), 10), true);
    }
    return slot;
  }

  private Slots gameThatLoaded(String slot) {
    Slots game = new Slots(open());
    load(game, slot);
    return game;
  }

  private static void load(Slots game, String slot) {
    Slots.Load load = game.load(slot);
    load.read();
    load.succeeded();
  }

  private List<Integer> listed() {
    return store.list().stream().map(info -> number(store.read(info.slot(), 0))).toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"QUICK", "AUTO"})
  void serversDoNotRotateOutEachOthersProgress(Kind kind) {
    store.write("main", numbered(1));
    Slots stale = gameThatLoaded("main");
    Slots live = gameThatLoaded("main");
    rotate(live, kind, 10);
    rotate(stale, kind, 20, 21, 22, 23);
    assertThat(listed()).containsExactly(23, 22, 21, 10, 1);
    rotate(live, kind, 30);
    assertThat(listed()).containsExactly(30, 23, 22, 21, 10, 1);
  }

  @Test
  void loadingAnOlderSaveItsOwnOrAnotherPlaythroughsLeavesAServerStale() {
    store.write("main", numbered(1));
    rotate(gameThatLoaded("main"), Kind.AUTO, 10);
    store.write("other", Saves.padded(Saves.header(2, Kind.MANUAL, "second", Map.of()), 10));
    Slots stale = gameThatLoaded("other");
    load(stale, "main");
    load(stale, rotate(stale, Kind.AUTO, 20));
    rotate(stale, Kind.AUTO, 21, 22, 23);
    assertThat(listed()).containsExactly(23, 22, 21, 10, 2, 1);
  }

  @Test
  void autosavesDoNotPileUpAsAPlayerMovesFromServerToServer() {
    String latest = rotate(new Slots(open()), Kind.AUTO, 1, 2, 3);
    for (int second = 10; second <= 50; second += 10) {
      latest = rotate(gameThatLoaded(latest), Kind.AUTO, second, second + 1);
    }
    assertThat(listed()).containsExactly(51, 50, 41);
  }

  /** They also race to create the tables and the slot. */
  @Test
  void sixteenRacingWritersLoseNoUpdate() throws Exception {
    Callable<Void> writer =
        () -> {
          try (Pool own = new Pool(server)) {
            SaveStore mine = SaveStore.postgres(own.source(), "player 7");
            for (int added = 0; added < 4; ) {
              added += increment(mine) ? 1 : 0;
            }
          }
          return null;
        };
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(16, writer))) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(generations(store, "main")).containsExactly(64, 63, 62, 61);
  }

  private static boolean increment(SaveStore store) {
    try {
      store.write("main", numbered(store.list().isEmpty() ? 1 : number(store.read("main")) + 1));
      return true;
    } catch (SaveException e) {
      assertThat(e).hasMessage(CONFLICT);
      return false;
    }
  }

  @Test
  void aConnectionDroppedAtAnyMomentLosesNothingAndCausesNoConflict() {
    int saved = 0;
    while (saved < 4) {
      store.write("main", numbered(++saved));
    }
    int landedUnanswered = 0;
    for (int moment = 0; ; moment++) {
      SaveFile next = numbered(++saved);
      pool.dropAfter(moment);
      Throwable failure = catchThrowable(() -> store.write("main", next));
      pool.dropAfter(-1);
      if (failure == null) {
        break;
      }
      assertThat(failure)
          .hasMessageStartingWith("Cannot save \"main\": the database failed (Connection reset).");
      int current = number(store.read("main", 0));
      assertThat(current).isIn(saved - 1, saved);
      landedUnanswered += current == saved ? 1 : 0;
      store.write("main", next);
      assertThat(generations(store, "main"))
          .containsExactly(saved, saved - 1, saved - 2, saved - 3);
    }
    assertThat(landedUnanswered).isPositive();
  }

  @Test
  void anAcknowledgedSaveOutlastsACrashOfTheServer() throws Exception {
    SaveStore direct = SaveStore.postgres(server, "player 7");
    direct.write("main", numbered(1));
    direct.write("main", numbered(2));
    cluster.kill();
    Throwable whileDown = catchThrowable(() -> direct.write("main", numbered(3)));
    cluster.start();
    assertThat(whileDown).hasMessageStartingWith("Cannot save \"main\": the database failed (");
    direct.write("main", numbered(4));
    assertThat(generations(direct, "main")).containsExactly(4, 2, 1);
  }

  @Test
  void theManualsExamplesWork() throws Exception {
    Docs.assertExamplesAreIn("servers.md", PostgresStoreTest.class);
    DataSource dataSource = pool.source();
    SaveStore.postgres(dataSource, "player-1042").write("main", numbered(1));
    SaveFile save = numbered(2);

    SaveStore store = SaveStore.postgres(dataSource, "player-1042");
    try {
      store.write("main", save);
    } catch (SaveException e) {
      if (e.reason() != SaveException.Reason.CONFLICT) {
        throw e;
      }
      store.write("main (unmerged)", save);
    }
    assertThat(generations(store, "main")).containsExactly(1);
    assertThat(generations(store, "main (unmerged)")).containsExactly(2);
  }

  @Test
  void leavesNewerTablesAlone() throws SQLException {
    store.list();
    execute("UPDATE keepsake_schema SET version = 9");
    assertThatThrownBy(() -> open().write("main", numbered(1)))
        .hasMessage(
            "Cannot save \"main\": the tables have version 9, and this release knows up to 2.\n"
                + "Update Keepsake on this server.");
  }
}
