package dev.keepsake.persistence.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.ProfileStore;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.SlotNames;
import dev.keepsake.persistence.internal.Stamped;
import dev.keepsake.persistence.internal.StoreErrors;
import java.sql.SQLException;
import java.util.ArrayList;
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
  private final ProfileStore profile;
  private final SeenRows seen = new SeenRows();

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
    this.profile = new PostgresProfile(database, owner);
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

  private UUID insert(Sql sql, String slot, SaveFile file, boolean onlyIfSeen) throws SQLException {
    SlotRows.Guard replaceable =
        rows -> {
          if (onlyIfSeen && !rows.isEmpty() && !seen.mayReplace(rows.get(0))) {
            throw new SaveException(
                Reason.CONFLICT,
                "the slot holds a save that this server has not loaded",
                "Load the slot and play on from there, or save to another.");
          }
        };
    SlotRows.Written written = rows(slot).insert(sql, file, false, replaceable);
    seen.committing(slot, written.id(), written.replaced());
    return written.id();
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
          Row row = rows(slot).generation(sql, 0);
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

  private record RowLoad(SeenRows seen, Row row, SaveFile file) implements Load {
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
    Database.Work<SaveFile> read = sql -> rows(slot).generation(sql, generation).read(sql);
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
    return StoreErrors.attempt(
        "list the generations of", slot, () -> database.read(rows(slot)::history));
  }

  @Override
  public List<SlotInfo> listSetAside(String slot) {
    return StoreErrors.attempt(
        "list the generations of", slot, () -> database.read(rows(slot)::setAside));
  }

  @Override
  public synchronized boolean delete(String slot) {
    boolean deleted = StoreErrors.attempt("delete", slot, () -> database.write(rows(slot)::delete));
    seen.deleted(slot);
    return deleted;
  }

  @Override
  public ProfileStore profile() {
    return profile;
  }

  private SlotRows rows(String slot) {
    return SlotRows.ofSlot(owner, slot);
  }

  @Override
  public String toString() {
    return "the PostgreSQL saves of " + owner;
  }
}
