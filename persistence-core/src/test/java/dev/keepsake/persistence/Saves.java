package dev.keepsake.persistence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.BodyWriter;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/** Makes saves for tests. */
public final class Saves {
  public static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private Saves() {}

  /** A save made {@code n} seconds after the start, too long for a listing to check in full. */
  public static SaveFile numbered(int n) {
    return padded(header(n), 10_000);
  }

  public static int number(SaveFile file) {
    return (int) Duration.between(START, file.header().time()).toSeconds();
  }

  public static SaveHeader header(int n) {
    return header(n, SaveHeader.Kind.MANUAL, "first", Map.of());
  }

  public static SaveHeader header(
      int n, SaveHeader.Kind kind, String playthrough, Map<String, Object> metadata) {
    return new SaveHeader(
        "Day " + n,
        START.plusSeconds(n),
        Duration.ZERO,
        1,
        "harbour",
        playthrough,
        kind,
        metadata,
        List.of());
  }

  public static SaveFile padded(SaveHeader header, int size) {
    byte[] noise = new byte[size];
    new Random(header.time().getEpochSecond()).nextBytes(noise);
    return of(header, new byte[0], Map.of("Noise", noise));
  }

  /** Values are booleans, numbers, strings, byte arrays, and lists and maps of those. */
  public static SaveFile of(SaveHeader header, byte[] thumbnail, Map<String, ?> variables) {
    Map<String, Object> sorted = new TreeMap<>(variables);
    Manifest.Builder manifest = Manifest.newBuilder();
    sorted.keySet().forEach(name -> manifest.addVariables(Variable.newBuilder().setName(name)));
    BodyWriter body = new BodyWriter(SaveLimits.DEFAULT);
    BlockWriter block = body.newBlock();
    List<Object> tables = new ArrayList<>(List.of(new ArrayList<>(sorted.values())));
    IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    for (int i = 0; i < tables.size(); i++) {
      List<Object> values = new ArrayList<>();
      if (tables.get(i) instanceof Map<?, ?> map && !map.isEmpty()) {
        block.beginNewShape(0, map.size());
        values.addAll(map.keySet());
        values.add(null);
        values.addAll(map.values());
      } else {
        List<?> items = tables.get(i) instanceof List<?> list ? list : List.of();
        block.beginList(items.size());
        values.add(null);
        values.addAll(items);
      }
      for (Object value : values) {
        if (value instanceof List || value instanceof Map) {
          if (numbers.putIfAbsent(value, tables.size()) == null) {
            tables.add(value);
          }
          block.table(numbers.get(value));
        } else {
          scalar(block, value);
        }
      }
    }
    return body.finish(header, thumbnail, manifest, List.of(body.compress(block)), 1);
  }

  private static void scalar(BlockWriter block, Object value) {
    if (value == null) {
      block.nil();
    } else if (value instanceof Boolean flag) {
      block.bool(flag);
    } else if (value instanceof Number number) {
      block.number(number.doubleValue());
    } else {
      byte[] bytes = value instanceof byte[] raw ? raw : value.toString().getBytes(UTF_8);
      block.string(bytes, 0, bytes.length, Arrays.hashCode(bytes));
    }
  }

  /** The bytes of a save, with one bit of its body changed. */
  public static byte[] flipped(SaveFile file) {
    byte[] bytes = file.bytes().clone();
    bytes[bytes.length - 3] ^= 1;
    return bytes;
  }

  /** The bytes of a save with a short header, as the next format version would frame them. */
  public static byte[] newer(SaveFile file) {
    byte[] bytes = file.bytes().clone();
    bytes[11] = SaveFile.FORMAT_VERSION + 1;
    int headerEnd = 14 + bytes[13];
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, headerEnd);
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(headerEnd + 1, (int) checksum.getValue());
    return bytes;
  }

  /** The number of each generation of a slot, newest first, or -1 for one that is not intact. */
  public static List<Integer> generations(SaveStore store, String slot) {
    return store.history(slot).stream()
        .map(entry -> entry.intact() ? number(store.read(slot, entry.number())) : -1)
        .toList();
  }
}
