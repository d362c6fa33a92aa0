package dev.keepsake.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.keepsake.format.internal.view.GraphWriter;
import dev.keepsake.format.spi.Envelope;
import dev.keepsake.format.spi.proto.Manifest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** Makes saves for the tests. */
final class Saves {
  static final SaveHeader HEADER =
      new SaveHeader(
          "Élise",
          Instant.parse("2030-01-31T18:00:00.000123Z"),
          Duration.ofMillis(61_001),
          3,
          "harbour",
          "run-1",
          SaveHeader.Kind.QUICK,
          Map.of("$party", List.of("Ann", 2.5, true, Map.of(), List.of(), Double.NaN)),
          List.of());

  private Saves() {}

  /** An export that uses every part of the notation. */
  static String sampleJson() {
    try (InputStream in = Saves.class.getResourceAsStream("/sample.json")) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The sample is an export of format 1. This is how it is exported today. */
  static String sampleExport() {
    return sampleJson().replace("\"keepsake\": 1", "\"keepsake\": " + SaveFile.FORMAT_VERSION);
  }

  static SaveFile imported(byte[] json) {
    try {
      return SaveView.importJson(new ByteArrayInputStream(json), SaveLimits.DEFAULT);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static SaveFile imported(String json) {
    return imported(json.getBytes(UTF_8));
  }

  static SaveView sample() {
    return SaveView.of(imported(sampleJson()));
  }

  /** A save of these members of "variables", in which ' stands for ". */
  static SaveView view(String variables) {
    return view(variables, "");
  }

  static SaveView view(String variables, String otherMembers) {
    String json = "{'keepsake': 1, 'variables': {" + variables + "}" + otherMembers + "}";
    return SaveView.of(imported(json.replace('\'', '"')));
  }

  static String exported(SaveView view) {
    StringWriter json = new StringWriter();
    try {
      view.exportJson(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return json.toString();
  }

  /** A save whose variables V0, V1 and so on have these values. */
  static SaveFile of(SaveLimits limits, List<SavedValue> values) {
    return GraphWriter.write(
        HEADER, "\211PNG".getBytes(ISO_8859_1), manifest(values.size()), values, List.of(), limits);
  }

  static Manifest.Builder manifest(int variables) {
    Manifest.Builder manifest = Manifest.newBuilder();
    for (int i = 0; i < variables; i++) {
      manifest.addVariablesBuilder().setName("V" + i);
    }
    return manifest;
  }

  /** A save with right checksums around any frames at all. */
  static SaveFile framed(List<byte[]> frames) {
    return SaveFile.of(Envelope.wrap(HEADER, new byte[0], frames));
  }

  /** A file's start, with a right checksum after any version and header. */
  static byte[] withHeader(int version, byte[] header) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeString(1, "KEEPSAKE");
    out.writeUInt32(2, version);
    out.writeByteArray(3, header);
    out.flush();
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.toByteArray());
    out.writeFixed32(4, (int) checksum.getValue());
    out.writeByteArray(5, new byte[0]);
    out.writeByteArray(6, new byte[0]);
    out.flush();
    return bytes.toByteArray();
  }

  /** The decompressed body, read by the generated classes and Zstandard alone. */
  static byte[] body(SaveFile file) throws IOException {
    ByteString frames = dev.keepsake.format.spi.proto.SaveFile.parseFrom(file.bytes()).getBody();
    try (InputStream in = new ZstdInputStream(frames.newInput())) {
      return in.readAllBytes();
    }
  }
}
