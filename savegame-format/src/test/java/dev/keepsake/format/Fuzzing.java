package dev.keepsake.format;

import com.github.luben.zstd.Zstd;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.keepsake.format.internal.view.GraphWriter;
import dev.keepsake.format.spi.proto.Block;
import dev.keepsake.format.spi.proto.Body;
import dev.keepsake.format.spi.proto.Header;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Jazzer's targets: any input gives a {@link SaveException} or a save that survives an export. */
public final class Fuzzing {
  /** Parts an input in place of lengths, which few mutations would keep right. */
  private static final String GAP = "~|";

  private static final int COLUMNS = Block.ENDED_STRINGS_FIELD_NUMBER;

  private Fuzzing() {}

  /** The first byte says how deep the rest goes: file, header, frames, or manifest and columns. */
  public static final class Reader {
    private Reader() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
      if (input.length > 0) {
        byte[] rest = Arrays.copyOfRange(input, 1, input.length);
        Optional<SaveView> view;
        try {
          view = Optional.of(SaveView.of(file(input[0], rest)));
        } catch (SaveException refused) {
          view = Optional.empty();
        }
        view.ifPresent(Fuzzing::exercise);
      }
    }

    private static SaveFile file(int depth, byte[] bytes) throws IOException {
      return switch (depth) {
        case 0 -> {
          SaveFile.summarize(new ByteArrayInputStream(bytes), bytes.length);
          yield SaveFile.of(bytes);
        }
        case 1 -> {
          SaveHeader header = SaveFile.of(Saves.withHeader(1, bytes)).header();
          yield GraphWriter.write(
              header, new byte[0], Saves.manifest(0), List.of(), List.of(), SaveLimits.DEFAULT);
        }
        case 2 -> Saves.framed(List.of(bytes));
        default -> Saves.framed(frames(bytes));
      };
    }

    private static List<byte[]> frames(byte[] bytes) {
      String[] parts = latin1(ByteString.copyFrom(bytes)).split(Pattern.quote(GAP), -1);
      List<byte[]> frames = new ArrayList<>();
      frames.add(Zstd.compress(field(1, bytes(parts[0])).toByteArray()));
      for (int first = 1; first < parts.length; first += COLUMNS) {
        ByteString block = ByteString.EMPTY;
        for (int i = 0; i < COLUMNS && first + i < parts.length; i++) {
          block = block.concat(field(i + 1, bytes(parts[first + i])));
        }
        frames.add(Zstd.compress(field(2, block).toByteArray()));
      }
      return frames;
    }

    static List<byte[]> seeds() throws IOException {
      SaveFile sample = Saves.sample().file();
      var message = dev.keepsake.format.spi.proto.SaveFile.parseFrom(sample.bytes());
      SaveView rows = Saves.view("'Steps': " + row(i -> i / 4.0) + ", 'Runs': " + row(i -> i / 9));
      Header alone =
          message.getHeader().toBuilder()
              .clearThumbnailSize()
              .clearThumbnailChecksum()
              .clearBodySize()
              .clearBodyChecksum()
              .build();
      return Stream.of(
              "\0" + latin1(message.toByteString()),
              "\1" + latin1(alone.toByteString()),
              "\2" + latin1(message.getBody()),
              "\3" + parts(sample),
              "\4" + parts(rows.file()))
          .map(seed -> bytes(seed).toByteArray())
          .toList();
    }

    private static List<Number> row(IntFunction<Number> item) {
      return IntStream.range(0, 20).mapToObj(item).toList();
    }

    private static String parts(SaveFile save) throws IOException {
      Body body = Body.parseFrom(Saves.body(save));
      StringBuilder parts = new StringBuilder(latin1(body.getManifest().toByteString()));
      UnknownFieldSet block = UnknownFieldSet.parseFrom(body.getBlocks(0).toByteString());
      for (int column = 1; column <= COLUMNS; column++) {
        parts
            .append(GAP)
            .append(latin1(ByteString.copyFrom(block.getField(column).getLengthDelimitedList())));
      }
      return parts.toString();
    }
  }

  /** The input is a JSON document. */
  public static final class Json {
    private Json() {}

    public static void fuzzerTestOneInput(byte[] input) {
      SaveFile file;
      try {
        file = Saves.imported(input);
      } catch (SaveException refused) {
        return;
      }
      exercise(SaveView.of(file));
    }
  }

  /**
   * Writes the first inputs to the folders "Reader" and "Json" below the one given. Any further
   * arguments are small saves, which join them.
   */
  public static void main(String[] args) throws IOException {
    for (int i = 1; i < args.length; i++) {
      SaveFile save = SaveFile.of(Files.readAllBytes(Path.of(args[i])));
      Files.write(
          Files.createDirectories(Path.of(args[0], "Reader")).resolve("given" + i),
          bytes("\3" + Reader.parts(save)).toByteArray());
    }
    for (byte[] seed : Reader.seeds()) {
      Files.write(
          Files.createDirectories(Path.of(args[0], "Reader")).resolve("seed" + seed[0]), seed);
    }
    Files.writeString(
        Files.createDirectories(Path.of(args[0], "Json")).resolve("seed"), Saves.sampleJson());
  }

  private static void exercise(SaveView view) {
    for (SaveView.Entry entry : view.search("").limit(100).toList()) {
      if (!view.get(entry.path()).equals(entry.value())) {
        throw new AssertionError("The path " + entry.path() + " leads elsewhere.");
      }
    }
    SaveView again = SaveView.of(Saves.imported(Saves.exported(view)));
    List<Difference> differences = view.diff(again).toList();
    if (!differences.isEmpty()
        || !view.file().header().equals(again.file().header())
        || view.variables().size() != again.variables().size()) {
      throw new AssertionError("An export lost something: " + differences);
    }
  }

  private static ByteString field(int number, ByteString content) {
    UnknownFieldSet.Field field =
        UnknownFieldSet.Field.newBuilder().addLengthDelimited(content).build();
    return UnknownFieldSet.newBuilder().addField(number, field).build().toByteString();
  }

  private static String latin1(ByteString bytes) {
    return bytes.toString(StandardCharsets.ISO_8859_1);
  }

  private static ByteString bytes(String latin1) {
    return ByteString.copyFrom(latin1, StandardCharsets.ISO_8859_1);
  }
}
