package dev.keepsake.persistence.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.SlotNames;
import dev.keepsake.persistence.internal.Stamped;
import dev.keepsake.persistence.internal.StoreErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import javax.sql.DataSource;

/** Keeps each generation in a row. A slot's current save is its row with the highest revision. */
public final class PostgresStore implements SaveStore, Stamped {
  private static final int MAX_OWNER_LENGTH = 500;

  /** How many rows a listing holds in memory, each with its first page. */
  static final int ROWS_AT_ONCE = 500;

  private static final String CURRENT =
      " FROM keepsake_saves WHERE id IN (SELECT DISTINCT ON (slot_key) id"
          + " FROM keepsake_saves WHERE owner = ? AND slot_key > ?"
          + " ORDER BY slot_key, revision DESC LIMIT ?) ORDER BY slot_key";

  private final Database database;
  private final String owner;
  private final Seen seen = new Seen();

  public PostgresStore(DataSource source, String owner) {
    SlotNames.check("owner", owner);
    if (owner.length() > MAX_OWNER_LENGTH || owner.indexOf('\0') >= 0) {
      throw new SaveException(
          Reason.INVALID,
          "the owner's name has a NUL or more than " + MAX_OWNER_LENGTH + " characters",
          "Use the id of the player or world.");
    }
    this.database = new Database(source);
    this.owner = owner;
  }

  @Override
  public void write(String slot, SaveFile file) {
    put(slot, file, true);
  }

  @Override
  public void overwrite(String slot, SaveFile file) {
    put(slot, file, false);
  }

  private synchronized void put(String slot, SaveFile file, boolean onlyIfSeen) {
    StoreErrors.attempt(
        "save", slot, () -> database.write(sql -> insert(sql, slot, file, onlyIfSeen)));
  }

  /** Whole saves cross the link before the slot is locked, as {@link Sql#lock} asks. */
  private UUID insert(Sql sql, String slot, SaveFile file, boolean onlyIfSeen) throws SQLException {
    Map<UUID, SlotInfo> checked = new HashMap<>();
    for (Row row : replaceable(sql, slot, onlyIfSeen)) {
      checked.put(row.id(), row.check(sql));
    }
    UUID id = UUID.randomUUID();
    // Until it is moved into the slot, the row has a key that no other writer could wait for.
    sql.execute(
        "INSERT INTO keepsake_saves (id, owner, slot_key, slot, revision, data)"
            + " VALUES (?, ?, ?, ?, 0, ?)",
        id,
        owner,
        id.toString(),
        slot.getBytes(UTF_8),
        file.bytes());

    String key = lock(sql, slot);
    List<Row> rows = replaceable(sql, slot, onlyIfSeen);
    Row current = rows.isEmpty() ? null : rows.get(0);
    sql.execute(
        "UPDATE keepsake_saves SET slot_key = ?, revision = ?, written_at = clock_timestamp()"
            + " WHERE id = ?",
        key,
        current == null ? 1 : current.revision() + 1,
        id);
    prune(sql, rows, checked, id);
    seen.committing(slot, id, current);
    return id;
  }

  /** Returns the slot's generations, unless a write to it would be a conflict. */
  private List<Row> replaceable(Sql sql, String slot, boolean onlyIfSeen) throws SQLException {
    List<Row> rows = generations(sql, slot);
    if (onlyIfSeen && !rows.isEmpty() && !seen.mayReplace(rows.get(0))) {
      throw new SaveException(
          Reason.CONFLICT,
          "the slot holds a save that this server has not loaded",
          "Load the slot and play on from there, or save to another.");
    }
    return rows;
  }

  /**
   * Only intact saves count as generations, and only intact ones are ever dropped. A row that is
   * not in {@code checked} was written a moment ago, so its header is enough.
   */
  private static void prune(Sql sql, List<Row> earlier, Map<UUID, SlotInfo> checked, UUID newest)
      throws SQLException {
    int intact = 0;
    for (Row row : earlier) {
      boolean replaced = row == earlier.get(0);
      String dropRepeat =
          "DELETE FROM keepsake_saves WHERE id = ?"
              + " AND data = (SELECT data FROM keepsake_saves WHERE id = ?)";
      if (replaced && sql.execute(dropRepeat, row.id(), newest) > 0) {
        continue;
      }
      SlotInfo info = checked.containsKey(row.id()) ? checked.get(row.id()) : row.glance(sql);
      if (replaced && info.damaged()) {
        sql.execute("UPDATE keepsake_saves SET set_aside = true WHERE id = ?", row.id());
      } else if (info.problem() == null && ++intact > EARLIER_GENERATIONS) {
        sql.execute("DELETE FROM keepsake_saves WHERE id = ?", row.id());
      }
    }
  }

  @Override
  public SaveFile read(String slot) {
    Load load = beginLoad(slot);
    load.succeeded();
    return load.file();
  }

  @Override
  public Load beginLoad(String slot) {
    Database.Work<Load> load =
        sql -> {
          Row row = generation(sql, slot, 0);
          try {
            return new RowLoad(seen, row, row.read(sql));
          } catch (SaveException e) {
            if (e.reason() == Reason.DAMAGED || e.reason() == Reason.FOREIGN) {
              seen.foundDamaged(row);
            }
            throw e;
          }
        };
    return StoreErrors.loading(this, slot, 0, () -> database.read(load));
  }

  private record RowLoad(Seen seen, Row row, SaveFile file) implements Load {
    @Override
    public void succeeded() {
      seen.loaded(row, file.header());
    }

    @Override
    public void foundDamaged() {
      seen.foundDamaged(row);
    }
  }

  @Override
  public SaveFile read(String slot, int generation) {
    Database.Work<SaveFile> read = sql -> generation(sql, slot, generation).read(sql);
    return StoreErrors.loading(this, slot, generation, () -> database.read(read));
  }

  @Override
  public List<SlotInfo> list() {
    return listWhere((row, info) -> true);
  }

  @Override
  public List<SlotInfo> listForRotation() {
    return listWhere((row, info) -> seen.mayRotateOut(row, info.header()));
  }

  private List<SlotInfo> listWhere(BiPredicate<Row, SlotInfo> wanted) {
    Database.Work<List<SlotInfo>> glance =
        sql -> {
          List<SlotInfo> slots = new ArrayList<>();
          List<Row> rows;
          String after = "";
          do {
            rows =
                sql.query("SELECT " + Row.COLUMNS + CURRENT, Row::of, owner, after, ROWS_AT_ONCE);
            for (Row row : rows) {
              SlotInfo info = row.glance(sql);
              if (wanted.test(row, info)) {
                slots.add(info);
              }
              after = row.slotKey();
            }
          } while (rows.size() == ROWS_AT_ONCE);
          return slots;
        };
    return StoreErrors.listing(() -> database.read(glance)).stream()
        .sorted(SlotInfo.NEWEST_FIRST)
        .toList();
  }

  @Override
  public Map<String, String> stamps() {
    Database.Work<List<Map.Entry<String, String>>> stamps =
        sql ->
            sql.query(
                "SELECT slot, concat(id, xmin)" + CURRENT,
                row -> Map.entry(new String(row.getBytes(1), UTF_8), row.getString(2)),
                owner,
                "",
                Integer.MAX_VALUE);
    return StoreErrors.listing(() -> database.read(stamps)).stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public List<Generation> history(String slot) {
    Database.Work<List<Generation>> check =
        sql -> {
          List<Generation> history = new ArrayList<>();
          for (Row row : generations(sql, slot)) {
            history.add(new Generation(history.size(), row.check(sql)));
          }
          return List.copyOf(history);
        };
    return StoreErrors.attempt("list the generations of", slot, () -> database.read(check));
  }

  @Override
  public synchronized boolean delete(String slot) {
    String text = "DELETE FROM keepsake_saves WHERE owner = ? AND slot_key = ?";
    int rows =
        StoreErrors.attempt(
            "delete", slot, () -> database.write(sql -> sql.execute(text, owner, lock(sql, slot))));
    seen.deleted(slot);
    return rows > 0;
  }

  /** Locks a slot, whether or not it has rows yet, and returns its key. */
  private String lock(Sql sql, String slot) throws SQLException {
    String key = SlotNames.digest(slot);
    sql.lock(key + owner);
    return key;
  }

  private Row generation(Sql sql, String slot, int number) throws SQLException {
    List<Row> rows = generations(sql, slot);
    if (number < 0 || number >= rows.size()) {
      throw StoreErrors.missing();
    }
    return rows.get(number);
  }

  private List<Row> generations(Sql sql, String slot) throws SQLException {
    return sql.query(
        "SELECT "
            + Row.COLUMNS
            + " FROM keepsake_saves WHERE owner = ? AND slot_key = ? AND NOT set_aside"
            + " ORDER BY revision DESC",
        Row::of,
        owner,
        SlotNames.digest(slot));
  }

  @Override
  public String toString() {
    return "the PostgreSQL saves of " + owner;
  }
}
