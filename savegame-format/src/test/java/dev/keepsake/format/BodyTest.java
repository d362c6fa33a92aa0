package dev.keepsake.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.github.luben.zstd.Zstd;
import com.google.protobuf.TextFormat;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.BodyWriter;
import dev.keepsake.format.spi.proto.Body;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies that have right checksums, and break a rule or a limit. */
class BodyTest {
  private static final int MIB = 1 << 20;

  private final List<byte[]> seeds = Fuzzing.Reader.seeds();

  BodyTest() throws IOException {}

  /** Each block follows one that makes table 1 the value of the only variable. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sizes: [2000000000, 0] tags: "\\0" | a block gives an impossible number of values
          sizes: [1, 1, 1] tags: "\\1\\0\\2" | a table claims more values than follow
          sizes: [0, 0, 0, 0] tags: "\\0" | a block claims more tables than it holds, or has none
          sizes: [0, 0] tags: "\\0\\2" | a block has values that no table uses
          sizes: [0, 2] tags: "\\0" | a block gives an impossible shape
          sizes: [0, 0] tags: "\\2" | a metatable is not a table
          sizes: [0, 0] tags: "\\12" objects: 0 | a metatable is not a table
          sizes: [1, 0] tags: "\\0\\0" | a sequence ends in nil
          sizes: [1, 0] tags: "\\0\\77" | a value is of no known kind
          sizes: [1, 0] tags: "\\0\\3" | its body is malformed
          sizes: [1, 0] tags: "\\0\\11" tables: 2 | a block gives an impossible table
          sizes: [1, 0] tags: "\\0\\10" | a value is the list of its variables
          sizes: [1, 0] tags: "\\0\\12" objects: 1 | a block gives an impossible object
          sizes: [1, 0] tags: "\\0\\7" strings: 0 | a block gives an impossible string
          sizes: [1, 0] tags: "\\0\\6" string_lengths: 9 string_bytes: "x" | a block gives an impossible string length
          sizes: [1, 0] tags: "\\0\\6" ended_strings: "x\\0y" | a block has text that no string uses
          sizes: [2, 0] tags: "\\0\\6\\6" ended_strings: "x\\0" | a block gives an impossible string
          sizes: [1, 0] tags: "\\0\\15" | a block gives an impossible long string
          sizes: [2, 0] tags: "\\0\\13\\2" repeats: 1 | a sequence repeats nothing
          sizes: [3, 0] tags: "\\0\\0\\13\\2" repeats: 1 | a sequence repeats nothing
          sizes: [2, 0] tags: "\\0\\2\\13" repeats: 2 | a block gives an impossible number of repeats
          sizes: [1, 0] tags: "\\0\\2" repeats: 2 | a block has values that no table uses
          sizes: [0, 1, 1] tags: "\\2\\0\\13" repeats: 1 | a value is of no known kind
          sizes: [1, 0] tags: "\\0\\14" stretches: [2, 0, 1, 0] steps: "ab" | a block gives an impossible stretch of steps
          sizes: [2, 0] tags: "\\0\\14" stretches: [2, 0, 2, 0] steps: "ab" | a block gives an impossible stretch of steps
          sizes: [1, 0] tags: "\\0\\14" stretches: [1, 33, 1, 0] steps: "a" | a block gives an impossible stretch of steps
          sizes: [1, 0] tags: "\\0\\14" stretches: [1, 0, 0, 0] | a block gives an impossible stretch of steps
          sizes: [1, 0] tags: "\\0\\14" stretches: [1, 0, 1, 0] steps: "ab" | a block has values that no table uses
          sizes: [0, 1, 1] tags: "\\0\\0\\2" | a key is nil
          sizes: [0, 1, 1] tags: "\\2\\0\\0" | a field is nil
          sizes: [0, 1, 1] tags: "\\3\\0\\2" integers: 1 | a key belongs in its table's sequence
          sizes: [0, 1, 1] tags: "\\5\\0\\2" doubles: nan | a key is a misspelt number
          sizes: [0, 1, 1] tags: "\\4\\0\\2" floats: 1 | a key is a misspelt number
          sizes: [0, 1, 2] tags: "\\2\\2\\0\\1\\1" | a table has a key twice
          sizes: [0, 1, 1, 0, 2] tags: "\\2\\0\\1\\0\\1" | a table has the keys of another that cannot be shared
          """)
  void refusesABlockThatBreaksARule(String block, String problem) throws IOException {
    assertThat(problem("variables {name: 'A'} objects {paths: 'f'}", block))
        .isEqualTo("the save is damaged: " + problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          variables {name: 'A' unset: true} | its variables do not match their values
          variables {name: 'A'} variables {name: 'A' unset: true} | it lists a variable twice
          variables {name: 'A' lifetime: 9} | a variable has no known lifetime
          variables {name: 'A'} origins {table: 2} | a definition is none of its tables
          variables {name: 'A'} objects {kind: TABLE} | an object has neither a name nor a codec, or has both
          variables {name: 'A'} long_string_uses: 0 | its long strings do not match their uses
          variables {name: 'A'} long_string_frames: 2 | a block gives an impossible number of frames
          variables {name: 'A'} sections {} sections {} | it lists a section twice
          """)
  void refusesAManifestThatBreaksARule(String manifest, String problem) throws IOException {
    assertThat(problem(manifest, "sizes: [0, 0] tags: '\\0'"))
        .isEqualTo("the save is damaged: " + problem);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\0\\0\\2", "\\11\\2\\2"})
  void refusesAListOfVariablesWithAHoleOrAMetatable(String tags) throws IOException {
    List<byte[]> frames =
        List.of(
            frame("manifest {variables {name: 'A'} variables {name: 'B'}}"),
            frame("blocks {sizes: [2, 0, 0, 0] tables: 1 tags: '" + tags + "\\0'}"));
    assertThat(problem(frames, SaveLimits.DEFAULT))
        .isEqualTo("the save is damaged: its variables do not match their values");
  }

  private static String problem(String manifest, String block) throws IOException {
    return problem(
        List.of(
            frame("manifest {" + manifest + "}"),
            frame("blocks {sizes: [1, 0] tags: '\\0\\11' tables: 1}"),
            frame("blocks {" + block + "}")),
        SaveLimits.DEFAULT);
  }

  private static byte[] frame(String body) throws IOException {
    return Zstd.compress(TextFormat.parse(body, Body.class).toByteArray());
  }

  private static String problem(List<byte[]> frames, SaveLimits limits) {
    return catchThrowableOfType(
            SaveException.class, () -> SaveView.of(Saves.framed(frames), limits))
        .problem();
  }

  /** A frame that claims one size, and unpacks to another that is a multiple of 128 KiB. */
  private static byte[] bomb(long claimed, int actual) {
    int blocks = actual >> 17;
    ByteBuffer frame = ByteBuffer.allocate(14 + 4 * blocks).order(ByteOrder.LITTLE_ENDIAN);
    frame.putInt(0xFD2FB528).put((byte) 0xC0).put((byte) 0x38).putLong(claimed);
    for (int i = 1; i <= blocks; i++) {
      frame.putInt(1 << 20 | 2 | (i == blocks ? 1 : 0));
    }
    return frame.array();
  }

  @Test
  void refusesBombsBeforeUnpackingThem() {
    assertThat(problem(List.of(bomb(900 * MIB, MIB)), SaveLimits.DEFAULT))
        .isEqualTo("the save is damaged: its body claims more than its bytes can hold");
    assertThat(problem(Collections.nCopies(3, bomb(500 * MIB, 500 * MIB)), SaveLimits.DEFAULT))
        .isEqualTo("the saved state is past the limit of 1073741824 bytes");
    assertThat(problem(Collections.nCopies(2, bomb(10, 900 * MIB)), SaveLimits.DEFAULT))
        .isEqualTo("the save is damaged: its body is malformed");
  }

  /** The tests of this module run in a heap of 256 MiB. */
  @Test
  void refusesWhatTheHeapCannotHold() throws IOException {
    assertThat(problem(Collections.nCopies(2, bomb(500 * MIB, 500 * MIB)), SaveLimits.DEFAULT))
        .matches("the save needs about 1000 MiB of memory, and \\d+ are free");

    assertThat(
            problem(
                "variables {name: 'A'}",
                "sizes: [999999999, 0] tags: '\\0\\2\\13' repeats: 999999998"))
        .matches("the save needs about 3814 MiB of memory, and \\d+ are free");

    BodyWriter writer = new BodyWriter(SaveLimits.DEFAULT);
    BlockWriter block = writer.newBlock();
    for (int i = 0; i < 100_000; i++) {
      block.beginList(0);
      block.nil();
    }
    List<byte[]> frames = new ArrayList<>(List.of(frame("manifest {}")));
    frames.addAll(Collections.nCopies(100, writer.compress(block).frame()));
    assertThat(problem(frames, SaveLimits.DEFAULT))
        .matches("the save needs about \\d{3,4} MiB of memory, and \\d+ are free");
  }

  @Test
  void savingAndLoadingHaveTheSameLimits() throws IOException {
    Supplier<List<SavedValue>> state =
        () -> List.of(new TableNode(), SavedValue.Text.of("x".repeat(999)));
    SaveFile file = Saves.of(SaveLimits.DEFAULT, state.get());
    int bytes = Saves.body(file).length;
    SaveLimits exact = new SaveLimits(bytes, 2);
    assertThat(SaveView.of(Saves.of(exact, state.get()), exact).diff(SaveView.of(file))).isEmpty();
    Map.of(new SaveLimits(bytes - 1, 2), bytes - 1 + " bytes", new SaveLimits(bytes, 1), "1 tables")
        .forEach(
            (limits, limit) -> {
              String message =
                  "the saved state is past the limit of "
                      + limit
                      + ".\nIf the game really holds that much, raise its SaveLimits.";
              assertThatThrownBy(() -> Saves.of(limits, state.get())).hasMessage(message);
              assertThatThrownBy(() -> SaveView.of(file, limits)).hasMessage(message);
            });
  }

  /** A short, repeatable run of the fuzzer's targets, which also keeps them in working order. */
  @Property(seed = "1", tries = 2000)
  void aChangeBehindTheChecksumsIsRefusedOrHarmless(@ForAll Random random) throws IOException {
    byte[] input = seeds.get(1 + random.nextInt(seeds.size() - 1)).clone();
    input[1 + random.nextInt(input.length - 1)] =
        (byte) random.nextInt(random.nextBoolean() ? 12 : 256);
    Fuzzing.Reader.fuzzerTestOneInput(input);
  }
}
