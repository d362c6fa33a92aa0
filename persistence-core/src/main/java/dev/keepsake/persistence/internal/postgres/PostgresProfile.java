package dev.keepsake.persistence.internal.postgres;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.ProfileStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.ProfileErrors;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Keeps the profile in rows beside its owner's slots. No lock is held while a change is worked out:
 * the write checks under the lock that the profile is still the same, and otherwise starts again.
 */
final class PostgresProfile implements ProfileStore {
  /** Each attempt that fails means that another server's write went through. */
  private static final int ATTEMPTS = 200;

  private final Database database;
  private final SlotRows rows;

  PostgresProfile(Database database, String owner) {
    this.database = database;
    this.rows = SlotRows.ofProfile(owner);
  }

  @Override
  public SaveFile read(int generation) {
    return ProfileErrors.attempt(
        "read", this, () -> database.read(sql -> rows.generation(sql, generation).read(sql)));
  }

  @Override
  public List<Generation> history() {
    return ProfileErrors.attempt(
        "list the generations of", this, () -> database.read(rows::history));
  }

  @Override
  public List<SlotInfo> listSetAside() {
    return ProfileErrors.attempt(
        "list the generations of", this, () -> database.read(rows::setAside));
  }

  @Override
  public synchronized void update(Supplier<Optional<Replacement>> change) {
    for (int attempt = 1; ; attempt++) {
      try {
        ProfileErrors.attempt("write", this, () -> tryUpdate(change));
        return;
      } catch (SaveException e) {
        if (e.reason() != Reason.CONFLICT || attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private Optional<SlotRows.Written> tryUpdate(Supplier<Optional<Replacement>> change) {
    Optional<UUID> seen = current(database.read(rows::generations));
    SlotRows.Guard unchanged =
        now -> {
          if (!current(now).equals(seen)) {
            throw new SaveException(
                Reason.CONFLICT, "other servers write to it without pause", "Try again.");
          }
        };
    return change
        .get()
        .map(
            next ->
                database.write(sql -> rows.insert(sql, next.file(), next.ofDamaged(), unchanged)));
  }

  private static Optional<UUID> current(List<Row> generations) {
    return generations.stream().findFirst().map(Row::id);
  }

  @Override
  public boolean delete() {
    return ProfileErrors.attempt("delete", this, () -> database.write(rows::delete));
  }

  @Override
  public String toString() {
    return "the PostgreSQL profile of " + rows.owner();
  }
}
