package dev.keepsake.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Ties a page's Java examples to the test that runs them. */
public final class Docs {
  private Docs() {}

  public static void assertExamplesAreIn(String page, Class<?> test) throws IOException {
    Path source = Path.of("src/test/java", test.getName().replace('.', '/') + ".java");
    List<String> examples =
        Pattern.compile("(?s)```java(.*?)```")
            .matcher(Files.readString(Path.of("../docs", page)))
            .results()
            .map(example -> example.group(1).replaceAll("\\s", ""))
            .toList();
    assertThat(examples).isNotEmpty();
    assertThat(Files.readString(source).replaceAll("\\s", "")).contains(examples);
  }
}
