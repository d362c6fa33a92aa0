package dev.keepsake.persistence.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.ProfileErrors;
import dev.keepsake.persistence.internal.SlotNames;
import dev.keepsake.persistence.internal.StoreErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one slot, or of the profile. The current save is the one with the highest revision.
 */
record SlotRows(String owner, String slot, String key) {
  /** Decides whether a write goes ahead. It is asked before the lock is taken, and again after. */
  interface Guard {
    /** Throws to refuse. The rows are the generations that the write would go on top of. */
    void check(List<Row> rows);
  }

  /** A write that is about to be committed. */
  record Written(UUID id, @Nullable Row replaced) {}

  static SlotRows ofSlot(String owner, String slot) {
    return new SlotRows(owner, slot, SlotNames.digest(slot));
  }

  /**
   * The profile's rows have the empty key. No slot's name gives that key, and a listing reads only
   * the keys after it.
   */
  static SlotRows ofProfile(String owner) {
    return new SlotRows(owner, ProfileErrors.NAME, "");
  }

  /**
   * Adds a generation. Whole saves cross the link before the slot is locked, as {@link Sql#lock}
   * asks.
   *
   * @param damaged whether the current row is set aside even if its checksums hold
   */
  Written insert(Sql sql, SaveFile file, boolean damaged, Guard guard) throws SQLException {
    List<Row> rows = generations(sql);
    guard.check(rows);
    Map<UUID, SlotInfo> checked = new HashMap<>();
    for (Row row : rows) {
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

    lock(sql);
    rows = generations(sql);
    guard.check(rows);
    Row current = rows.isEmpty() ? null : rows.get(0);
    sql.execute(
        "UPDATE keepsake_saves SET slot_key = ?, revision = ?, written_at = clock_timestamp()"
            + " WHERE id = ?",
        key,
        current == null ? 1 : current.revision() + 1,
        id);
    prune(sql, rows, checked, id, damaged);
    return new Written(id, current);
  }

  /**
   * Deletes the intact generations that are past the limit, and sets the replaced save aside if it
   * is damaged. A row that is not in {@code checked} was written a moment ago, so only its header
   * is read.
   */
  private static void prune(
      Sql sql, List<Row> earlier, Map<UUID, SlotInfo> checked, UUID newest, boolean damaged)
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
      if (replaced && (damaged || info.damaged())) {
        sql.execute("UPDATE keepsake_saves SET set_aside = true WHERE id = ?", row.id());
      } else if (info.problem() == null && ++intact > SaveStore.EARLIER_GENERATIONS) {
        sql.execute("DELETE FROM keepsake_saves WHERE id = ?", row.id());
      }
    }
  }

  List<Generation> history(Sql sql) throws SQLException {
    List<Generation> history = new ArrayList<>();
    for (Row row : generations(sql)) {
      history.add(new Generation(history.size(), row.check(sql)));
    }
    return List.copyOf(history);
  }

  List<SlotInfo> setAside(Sql sql) throws SQLException {
    List<SlotInfo> saves = new ArrayList<>();
    for (Row row : newestFirst(sql, true)) {
      saves.add(row.check(sql));
    }
    return List.copyOf(saves);
  }

  boolean delete(Sql sql) throws SQLException {
    lock(sql);
    return sql.execute("DELETE FROM keepsake_saves WHERE owner = ? AND slot_key = ?", owner, key)
        > 0;
  }

  /** Locks the slot, whether or not it has rows yet. */
  private void lock(Sql sql) throws SQLException {
    sql.lock((key.isEmpty() ? slot : key) + owner);
  }

  Row generation(Sql sql, int number) throws SQLException {
    List<Row> rows = generations(sql);
    if (number < 0 || number >= rows.size()) {
      throw StoreErrors.missing();
    }
    return rows.get(number);
  }

  List<Row> generations(Sql sql) throws SQLException {
    return newestFirst(sql, false);
  }

  private List<Row> newestFirst(Sql sql, boolean setAside) throws SQLException {
    return sql.query(
        "SELECT "
            + Row.COLUMNS
            + " FROM keepsake_saves WHERE owner = ? AND slot_key = ? AND set_aside = ?"
            + " ORDER BY revision DESC",
        Row::of,
        owner,
        key,
        setAside);
  }
}
