package dev.keepsake.internal.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the examples of a page of the manual. */
public final class Pages {
  private Pages() {}

  public static String read(String page) throws IOException {
    return Files.readString(Path.of("../docs", page));
  }

  public static List<String> blocks(String page, String fence) throws IOException {
    return Pattern.compile("(?ms)^```" + fence + "\\R(.*?)^```")
        .matcher(read(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Asserts that the page's Java is in the source of a test, which therefore runs it. */
  public static void assertJavaIsIn(String page, Class<?> test) throws IOException {
    String source =
        Files.readString(Path.of("src/test/java", test.getName().replace('.', '/') + ".java"));
    assertThat(blocks(page, "java"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block));
  }
}
