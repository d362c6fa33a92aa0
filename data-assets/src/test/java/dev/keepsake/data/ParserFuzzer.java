package dev.keepsake.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.data.internal.syntax.AssetParser;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Printer;
import dev.keepsake.data.internal.syntax.ProblemSink;
import dev.keepsake.data.internal.syntax.Sidecar;
import java.util.ArrayList;
import java.util.List;

/**
 * A Jazzer target for the readers of records, tables and sidecars. From {@code data-assets}:
 *
 * <pre>{@code
 * mvn -q test-compile dependency:build-classpath -Dmdep.outputFile=target/cp
 * mkdir -p target/corpus
 * java -cp "target/classes:target/test-classes:$(cat target/cp)" com.code_intelligence.jazzer.Jazzer \
 *   --target_class=dev.keepsake.data.ParserFuzzer '--instrumentation_includes=dev.keepsake.**' \
 *   -max_total_time=600 target/corpus src/test/resources/seeds
 * }</pre>
 */
public final class ParserFuzzer {
  private ParserFuzzer() {}

  /** Any bytes give located one-line problems, or a document that survives being written. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    document(bytes, false);
    document(bytes, true);
    List<String> problems = new ArrayList<>();
    Sidecar sidecar = Sidecar.parse(bytes, into(problems));
    require(sidecar != null || !problems.isEmpty(), "a sidecar was refused in silence");
    if (problems.isEmpty() && sidecar.id() == null) {
      String id = "0123456789abcdef".repeat(2);
      Sidecar again = Sidecar.parse(sidecar.withId(id).getBytes(UTF_8), into(problems));
      require(problems.isEmpty() && again.id().text().equals(id), "the new id was lost");
    }
  }

  private static void document(byte[] bytes, boolean table) {
    List<String> problems = new ArrayList<>();
    Document document = AssetParser.parse(bytes, table, into(problems));
    require(document != null || !problems.isEmpty(), "a file was refused in silence");
    if (problems.isEmpty()) {
      String written = Printer.print(document);
      Document again = AssetParser.parse(written.getBytes(UTF_8), table, into(problems));
      require(problems.isEmpty() && Printer.print(again).equals(written), written);
    }
  }

  private static ProblemSink into(List<String> problems) {
    return (at, message) -> {
      require(at.line() >= 1 && at.column() >= 1 && message.lines().count() == 1, message);
      problems.add(message);
    };
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }
}
