package dev.keepsake.persistence.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOError;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.mapdb.DB;
import org.mapdb.DBMaker;
import org.mapdb.Serializer;

/**
 * Bytes by key, in MapDB, for the length of one query. It never fails and never returns wrong
 * bytes: after any trouble it holds nothing, and the next query starts a new file.
 */
public final class Cache implements AutoCloseable {
  private @Nullable CacheFolder folder;
  private @Nullable Closeable database;
  private Map<String, byte[]> records = Map.of();
  private boolean writing;

  private Cache() {}

  public static Cache open(Path path) {
    Cache cache = new Cache();
    try {
      Class.forName("org.mapdb.DB", false, Cache.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      System.getLogger(Cache.class.getName())
          .log(
              Level.WARNING,
              "The catalog decodes every save for each query.\nTo give it its cache, depend on dev.keepsake:catalog-cache.");
      return cache;
    }
    try {
      CacheFolder folder = CacheFolder.take(path);
      cache.folder = folder;
      if (folder.isSealed()) {
        cache.connect(folder); // Read-only, so that a query that is killed leaves it sealed.
      } else {
        Files.deleteIfExists(folder.database());
      }
    } catch (IOException | RuntimeException | IOError | AssertionError e) {
      cache.abandon(e);
    }
    return cache;
  }

  private void connect(CacheFolder folder) throws IOException {
    if (database != null) {
      database.close();
    }
    new MapDb().connect(folder);
  }

  /** A class of its own, so that the cache loads where MapDB is absent. */
  private final class MapDb {
    void connect(CacheFolder folder) {
      DBMaker.Maker maker =
          DBMaker.fileDB(folder.database().toFile()).fileChannelEnable().fileLockDisable();
      DB opened = (writing ? maker : maker.readOnly()).make();
      database = opened;
      records = opened.hashMap("records", Serializer.STRING, Serializer.BYTE_ARRAY).createOrOpen();
    }
  }

  public byte @Nullable [] get(String key) {
    try {
      byte[] stored = records.get(key);
      if (stored == null) {
        return null;
      }
      byte[] value = Arrays.copyOfRange(stored, Integer.BYTES, stored.length);
      if (ByteBuffer.wrap(stored).getInt() != checksum(key, value)) {
        throw new IOException("A record does not match its checksum");
      }
      return value;
    } catch (IOException
        | RuntimeException
        | IOError
        | AssertionError e) { // MapDB throws both errors.
      abandon(e);
      return null;
    }
  }

  public void put(String key, byte[] value) {
    if (folder == null) {
      return;
    }
    try {
      if (!writing) {
        writing = true;
        folder.unseal();
        connect(folder);
      }
      ByteBuffer stored = ByteBuffer.allocate(Integer.BYTES + value.length);
      records.put(key, stored.putInt(checksum(key, value)).put(value).array());
    } catch (IOException | RuntimeException | IOError | AssertionError e) {
      abandon(e);
    }
  }

  /** Covers the key, so that one save's record cannot pass for another's. */
  private static int checksum(String key, byte[] value) {
    CRC32C checksum = new CRC32C();
    checksum.update(key.getBytes(UTF_8));
    checksum.update(value);
    return (int) checksum.getValue();
  }

  private void abandon(Throwable cause) {
    log(cause);
    release(false);
  }

  @Override
  public void close() {
    release(true);
  }

  private void release(boolean sound) {
    try (CacheFolder held = folder) {
      try (Closeable open = database) {
        if (held != null && !sound) {
          held.unseal();
        }
      }
      if (held != null && sound && writing) {
        held.seal();
      }
    } catch (IOException | RuntimeException | IOError | AssertionError e) {
      log(e);
    } finally {
      folder = null;
      database = null;
      records = Map.of();
    }
  }

  private static void log(Throwable cause) {
    System.getLogger(Cache.class.getName())
        .log(Level.DEBUG, "The catalog goes on without its cache.", cause);
  }
}
