package dev.keepsake.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.internal.view.GraphWriter;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopeTest {
  private final byte[] save = Saves.sample().file().bytes();

  @Test
  void everyChangeOfOneByteIsDamage() {
    for (int at = 0; at < save.length; at++) {
      for (int flip = 1; flip < 256; flip++) {
        byte[] changed = save.clone();
        changed[at] = (byte) (changed[at] ^ flip);
        assertThat(refusal(changed).reason()).isSameAs(Reason.DAMAGED);
      }
    }
  }

  @Test
  void everyCutIsDamageThatTheHeaderAloneShows() {
    for (int length = 0; length < save.length; length++) {
      byte[] cut = Arrays.copyOf(save, length);
      assertThat(refusal(cut).reason()).isSameAs(Reason.DAMAGED);
      assertThatThrownBy(() -> SaveFile.summarize(new ByteArrayInputStream(cut), cut.length))
          .hasMessage(refusal(cut).getMessage());
    }
  }

  @Test
  void saysHowTheLengthIsWrong() {
    int size = save.length;
    assertThat(refusal(new byte[0]).problem()).isEqualTo("the save is damaged: it is empty");
    assertThat(refusal(Arrays.copyOf(save, size - 1)).problem())
        .isEqualTo(
            "the save is damaged: it is cut short (expected %d bytes, found %d)", size, size - 1);
    assertThat(refusal(Arrays.copyOf(save, size + 1)).problem())
        .isEqualTo(
            "the save is damaged: it has bytes past its end (expected %d bytes, found %d)",
            size, size + 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"PK\3\4 a zip archive", "{\"keepsake\": 1}", "\0\0\0\0\0\0\0\0\0\0\0\0", "x"})
  void otherFilesAreForeign(String content) {
    assertThat(refusal(content.getBytes(UTF_8)))
        .hasMessage(
            "the file is not a Keepsake save.\nCheck that it is the right file, and not a zip or a JSON export of it.");
  }

  @Test
  void aLaterFormatIsTooNewWhateverItsHeader() throws IOException {
    assertThat(refusal(Saves.withHeader(3, new byte[] {-1, -1})))
        .hasMessage(
            "the save has format version 3, and this release reads up to 2.\nUpdate the game, or Keepsake, to open it.");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 900, 950, 1000, 200_000})
  void aHeaderOfAnySizeIsReadWithoutTheBody(int size) throws IOException {
    SaveFile file = withNote("x".repeat(size), new byte[5000]);
    ByteArrayInputStream in = new ByteArrayInputStream(file.bytes());
    assertThat(SaveFile.summarize(in, file.bytes().length)).isEqualTo(file.summary());
    assertThat(file.header().metadata()).containsEntry("note", "x".repeat(size));
    assertThat(in.available()).isGreaterThan(4000);
  }

  @Test
  void theHeaderAndThumbnailHaveLimits() {
    assertThatThrownBy(() -> withNote("x".repeat(300_000), new byte[0]))
        .hasMessage(
            "the metadata takes 300025 bytes, and the limit is 262144.\nKeep the rest in variables.");
    assertThatThrownBy(() -> withNote("", new byte[SaveLimits.THUMBNAIL_BYTES + 1]))
        .hasMessage(
            "the thumbnail takes 16777217 bytes, and the limit is 16777216.\nScale it down.");
  }

  @Test
  void theFirstReleasesSaveStillReads() throws IOException {
    try (InputStream golden = getClass().getResourceAsStream("/format-1.sav")) {
      assertThat(Saves.exported(SaveView.of(SaveFile.of(golden.readAllBytes()))))
          .isEqualTo(Saves.sampleExport());
    }
  }

  @Test
  void protocReadsTheFileAndItsBody() throws Exception {
    assertThat(protoc("SaveFile", save))
        .startsWith("magic: \"KEEPSAKE\"\nformat_version: 2\nheader {\n")
        .contains("  map: \"harbour\"\n", "  kind: QUICK\n")
        .doesNotContainPattern("(?m)^ *\\d+[: ]");
    assertThat(protoc("Body", Saves.body(SaveFile.of(save))))
        .contains(
            "    name: \"Gold\"\n", "  integers: 125\n", "  floats: 2.5\n", "  doubles: 0.1\n")
        .doesNotContainPattern("(?m)^ *\\d+[: ]");
  }

  private static String protoc(String message, byte[] bytes) throws Exception {
    Process protoc;
    try {
      protoc =
          new ProcessBuilder("protoc", "--decode", "keepsake." + message, "savegame.proto")
              .directory(new File("src/main/resources"))
              .redirectErrorStream(true)
              .start();
    } catch (IOException missing) {
      assertThat(System.getenv("CI")).as("CI must have protoc").isNull();
      return abort("protoc is not installed");
    }
    try (OutputStream in = protoc.getOutputStream()) {
      in.write(bytes);
    }
    String text = new String(protoc.getInputStream().readAllBytes(), UTF_8);
    assertThat(protoc.waitFor()).as(text).isZero();
    return text.replace("\r\n", "\n");
  }

  private static SaveFile withNote(String note, byte[] thumbnail) {
    SaveHeader header =
        new SaveHeader(
            "",
            Instant.EPOCH,
            Duration.ZERO,
            0,
            null,
            "",
            SaveHeader.Kind.MANUAL,
            Map.of("note", note),
            List.of());
    return GraphWriter.write(
        header, thumbnail, Saves.manifest(0), List.of(), List.of(), SaveLimits.DEFAULT);
  }

  private static SaveException refusal(byte[] bytes) {
    try {
      SaveFile.of(bytes);
    } catch (SaveException e) {
      return e;
    }
    throw new AssertionError("It was accepted.");
  }
}
