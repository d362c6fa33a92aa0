package dev.keepsake.persistence.internal.postgres;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import java.sql.SQLException;
import java.util.List;

/** Creates and upgrades the tables. A user needs the right to do so only when there is work. */
final class Schema {
  /** Step n takes the tables from version n to n + 1. Released steps never change. */
  private static final List<String> STEPS =
      List.of(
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
          -- Saves are compressed already, and this lets a listing fetch only their first page.
          ALTER TABLE keepsake_saves ALTER data SET STORAGE EXTERNAL
          """,
          """
          DO $$ BEGIN
            IF NOT EXISTS (
              SELECT FROM pg_catalog.pg_index
              WHERE indrelid = 'keepsake_schema'::regclass AND indisprimary)
            THEN
              ALTER TABLE keepsake_schema ADD PRIMARY KEY (version);
            END IF;
          END $$;
          -- A subscriber's copy of the table does not get the key, and needs whole rows.
          ALTER TABLE keepsake_schema REPLICA IDENTITY FULL
          """);

  static final int LATEST = STEPS.size();

  /** The store works on tables from this version on, if its user may not upgrade them. */
  static final int OLDEST_USABLE = 1;

  private Schema() {}

  /** Returns the version that the tables now have. */
  static int upgrade(Sql sql) throws SQLException {
    sql.lock("schema");
    int version = version(sql);
    if (version < LATEST) {
      for (String step : STEPS.subList(version, LATEST)) {
        sql.execute(step);
      }
      // Only now: a published table cannot be updated until it has a key.
      sql.execute("UPDATE keepsake_schema SET version = ?", LATEST);
    }
    return LATEST;
  }

  /** Returns 0 if there are no tables. */
  static int version(Sql sql) throws SQLException {
    // Unlike to_regclass, this sees a table that was created while we waited for the lock.
    String exists =
        """
        SELECT 1 FROM pg_catalog.pg_tables
        WHERE tablename = 'keepsake_schema' AND schemaname = ANY (current_schemas(false))
        """;
    if (sql.query(exists, row -> true).isEmpty()) {
      return 0;
    }
    int version =
        sql.query("SELECT max(version) FROM keepsake_schema", row -> row.getInt(1)).get(0);
    if (version > LATEST) {
      throw new SaveException(
          Reason.TOO_NEW,
          "the tables have version " + version + ", and this release knows up to " + LATEST,
          "Update Keepsake on this server.");
    }
    return version;
  }
}
