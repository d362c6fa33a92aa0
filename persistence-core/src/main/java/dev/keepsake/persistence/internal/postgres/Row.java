package dev.keepsake.persistence.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.Inspection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.UUID;

/** One stored save, with its first page. The rest is fetched when it is needed. */
record Row(
    UUID id,
    String slot,
    String slotKey,
    long revision,
    Instant writtenAt,
    long size,
    byte[] start) {
  static final String COLUMNS =
      "id, slot, slot_key, revision, written_at, length(data), substring(data FOR "
          + Inspection.PAGE
          + ")";

  /** The driver may receive bytes as text, at twice their size, and a message holds under 1 GiB. */
  private static final int PIECE = 8 << 20;

  static Row of(ResultSet row) throws SQLException {
    return new Row(
        row.getObject(1, UUID.class),
        new String(row.getBytes(2), UTF_8),
        row.getString(3),
        row.getLong(4),
        row.getObject(5, OffsetDateTime.class).toInstant(),
        row.getLong(6),
        row.getBytes(7));
  }

  SaveFile read(Sql sql) throws SQLException {
    return Inspection.read(size, count -> first(sql, count));
  }

  SlotInfo glance(Sql sql) throws SQLException {
    return Inspection.glance(slot, size, count -> first(sql, count));
  }

  SlotInfo check(Sql sql) throws SQLException {
    return Inspection.check(slot, size, count -> first(sql, count));
  }

  private byte[] first(Sql sql, int count) throws SQLException {
    byte[] bytes = Arrays.copyOf(start, count);
    for (int at = start.length; at < count; at += PIECE) {
      String text = "SELECT substring(data FROM ? FOR ?) FROM keepsake_saves WHERE id = ?";
      for (byte[] piece :
          sql.query(text, row -> row.getBytes(1), at + 1, Math.min(PIECE, count - at), id)) {
        System.arraycopy(piece, 0, bytes, at, piece.length);
      }
    }
    return bytes;
  }
}
