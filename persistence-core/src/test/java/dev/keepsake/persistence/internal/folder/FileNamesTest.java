package dev.keepsake.persistence.internal.folder;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FileNamesTest {
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of(
            "a", "A", "+", "%", "41", "2f", ".", " ", "/", "\\", "~", "con", "com1", "é", "🙂",
            "\0")
        .list()
        .ofMinSize(1)
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "7")
  void aStemIsSafeEverywhereAndGivesItsNameBack(@ForAll("names") String name) {
    String stem = FileNames.stem(name);
    assertThat(stem).matches("[a-z0-9%+][a-z0-9%+. ]*").doesNotMatch("(con|com1) *(\\..*)?");
    assertThat(FileNames.slot(stem)).isEqualTo(name);
  }

  @Example
  void onlyOneSpellingCounts() {
    assertThat(FileNames.slot("%61")).isNull();
    assertThat(FileNames.slot("%2F")).isNull();
    assertThat(FileNames.slot("%ff")).isNull();
  }
}
