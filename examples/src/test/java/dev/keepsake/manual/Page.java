package dev.keepsake.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README, or a page of the docs. */
record Page(Path file, String text) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  static Page read(String name) throws IOException {
    return new Page(ROOT.resolve(name), Files.readString(ROOT.resolve(name)));
  }

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>(List.of(read("README.md")));
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".md")).sorted().toList()) {
        pages.add(read("docs/" + file.getFileName()));
      }
    }
    return pages;
  }

  /** The fenced blocks whose first line says exactly {@code language}. */
  List<String> blocks(String language) {
    return matches("(?ms)^```" + language + "\n(.*?)^```$");
  }

  List<String> matches(String pattern) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
