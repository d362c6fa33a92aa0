package dev.keepsake.persistence.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModFolderTest {
  private static final String CLEAN =
      "{\"id\": \"fishing\", \"version\": \"1.10\", \"requires\": [\"boats\"]}";

  @TempDir Path folder;

  private static byte[] json(String id, String... requires) {
    return "{id: '%s', version: 1, requires: %s}"
        .formatted(id, Stream.of(requires).map(each -> "'" + each + "'").toList())
        .getBytes(UTF_8);
  }

  private Path write(String path, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    return Files.write(folder.resolve(path), bytes);
  }

  private void mod(String id, String... requires) throws IOException {
    write(id + "/mod.json", json(id, requires));
  }

  private static byte[] zip(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(1);
      for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  /** Makes a zip's list of entries state another size for those whose names start with "big". */
  private static byte[] stating(int size, byte[] zip) {
    Matcher entry = Pattern.compile("(?s)PK\1\2.{42}big").matcher(new String(zip, ISO_8859_1));
    while (entry.find()) {
      ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(entry.start() + 24, size);
    }
    return zip;
  }

  /** Checks which mods load, and returns the problems, without the folder's path. */
  private List<String> problems(List<String> only, String... loaded) {
    try (ModFolder mods = ModFolder.open(folder, only)) {
      assertThat(mods.mods()).extracting(ModFolder.Mod::id).containsExactly(loaded);
      return mods.problems().stream()
          .map(each -> each.replace(folder + folder.getFileSystem().getSeparator(), ""))
          .toList();
    }
  }

  private void assertRefused(byte[] zip, String why) throws IOException {
    mod("good");
    write("bad.zip", zip);
    assertThat(problems(null, "good")).singleElement().asString().contains("in bad.zip: ", why);
  }

  @Test
  void aMissingFolderHasNoMods() throws IOException {
    try (ModFolder none = ModFolder.open(folder.resolve("mods"), null);
        ModFolder file = ModFolder.open(write("file", new byte[0]), null)) {
      assertThat(none.mods()).isEmpty();
      assertThat(none.problems()).isEmpty();
      assertThat(file.problems()).singleElement().asString().startsWith("Cannot look for mods in");
    }
  }

  @Test
  void findsFoldersAndZipsButNothingInsideAMod() throws IOException {
    write("downloads/a-1.0/Mod.JSON", json("a"));
    write("downloads/a-1.0/examples/mod.json", json("example"));
    write("downloads/a-1.0/1.retired.zip", zip(Map.of("mod.json", json("a"))));
    write("b.ZIP", zip(Map.of("mod.json", json("b"), "inner/mod.json", json("inner"))));
    write(
        "c.zip",
        zip(
            Map.of(
                "c/mod.json",
                json("c"),
                "c/main.lua",
                "x = 1".getBytes(UTF_8),
                "__MACOSX/c/._mod.json",
                new byte[1],
                ".DS_Store",
                new byte[1])));
    write("._c.zip", new byte[9]);
    write("photos.zip", zip(Map.of("a.png", new byte[1])));
    Files.createSymbolicLink(folder.resolve("downloads/loop"), folder);
    assertThat(problems(null, "a", "b", "c")).isEmpty();

    Path script;
    try (ModFolder mods = ModFolder.open(folder, null)) {
      script = mods.mods().get(2).root().resolve("main.lua");
      assertThat(Files.readString(script)).isEqualTo("x = 1");
    }
    assertThat(script.getFileSystem().isOpen()).isFalse();
  }

  @Test
  void loadsByRequirementsAndThenById() throws IOException {
    mod("a", "ZED", "zed");
    mod("B");
    mod("c");
    mod("Zed", "c");
    mod("zz");
    assertThat(problems(null, "B", "c", "Zed", "a", "zz")).isEmpty();
    try (ModFolder mods = ModFolder.open(folder, null)) {
      assertThat(mods.mods().get(3).requires()).containsExactly("Zed");
    }
  }

  @Test
  void namesWhatIsMissingRepeatedOrInACycle() throws IOException {
    mod("a", "b");
    mod("b", "a", "good");
    mod("c", "a");
    mod("d", "absent");
    mod("e", "twin");
    mod("good");
    mod("self", "self");
    mod("twin");
    write("twin.zip", zip(Map.of("mod.json", json("TWIN"))));
    assertThat(problems(null, "good"))
        .extracting(each -> each.lines().findFirst().orElseThrow().replace('"', '\''))
        .containsExactly(
            "Cannot load the mod 'twin' in twin: the mod 'TWIN' in twin.zip has the same id.",
            "Cannot load the mod 'TWIN' in twin.zip: the mod 'twin' in twin has the same id.",
            "Cannot load the mod 'a' in a: its requirements form a cycle: 'a' requires 'b' requires 'a'.",
            "Cannot load the mod 'b' in b: its requirements form a cycle: 'b' requires 'a' requires 'b'.",
            "Cannot load the mod 'c' in c: it requires 'a', which cannot load.",
            "Cannot load the mod 'd' in d: it requires 'absent', which cannot be found.",
            "Cannot load the mod 'e' in e: it requires 'twin', which cannot load.",
            "Cannot load the mod 'self' in self: its requirements form a cycle: 'self' requires 'self'.");
  }

  @Test
  void aGameCanListTheModsToLoad() throws IOException {
    mod("a");
    mod("b", "off");
    mod("off");
    mod("off-too", "absent");
    assertThat(problems(List.of("A", "a", "b", "gone"), "a"))
        .satisfiesExactly(
            first -> assertThat(first).contains("\"gone\": the game lists it"),
            second ->
                assertThat(second).contains("requires \"off\", which the game does not list"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aDescriptionAsPeopleTypeItReadsLikeACleanOne(String charset) throws IOException {
    mod("boats");
    String typed =
        """
        \ufeff// My mod
        {
          "ID": "fishing ", /* was "fish" */
          Version: 1.10,
          "author": {"name": "Zoé", "id": 7},
          'Requires': "boats",
        }
        """;
    for (String text : List.of(CLEAN, typed.replace("\n", "\r\n"))) {
      Path root = write("x/mod.json", text.getBytes(charset)).getParent().toRealPath();
      try (ModFolder mods = ModFolder.open(folder, null)) {
        assertThat(mods.mods())
            .endsWith(new ModFolder.Mod("fishing", "1.10", List.of("boats"), root));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                               | line 1, column 1: expected {
          {id: 'a'~ version: 1}            | line 2, column 2: Unexpected character
          {id: 'a', version: 1.0.2}        | line 1, column 23: Unexpected character
          {id: 'a', version: 1             | line 1, column 21: Unexpected end-of-input
          {id: 'a', requires: ['b'         | line 1, column 25: Unexpected end-of-input
          {id: 'a'}                        | line 1, column 9: "version" is missing
          {~ id: 'my mod', version: 1}     | line 2, column 6: "my mod" is not an id
          {id: 'a', ID: 'b', version: 1}   | line 1, column 11: "id" is there twice
          {id: 'a', requires: {b: 1}}      | line 1, column 21: expected an id, but found {
          {id: '', version: 1}             | line 1, column 6: an id has 1 to 64 characters
          {id: 'a', version: 1} {}         | line 1, column 23: there is more after the last }
          """)
  void aMistakeHasItsLineAndColumn(String text, String problem) throws IOException {
    write("a/mod.json", text.replace('~', '\n').getBytes(UTF_8));
    assertThat(problems(null))
        .singleElement()
        .asString()
        .startsWith("Cannot load the mod in a: mod.json, " + problem)
        .hasLineCount(2);
  }

  @Test
  void aModUnpackedWithoutItsFolderHidesNoOther() throws IOException {
    write("mod.json", json("loose"));
    mod("good");
    assertThat(problems(null, "good")).singleElement().asString().contains("a folder of their own");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../up.lua", "a/../../up.lua", "/top.lua", "..\\up.lua", "C:up.lua"})
  void aZipCannotReachOutsideItself(String name) throws IOException {
    assertRefused(zip(Map.of("mod.json", json("bad"), name, new byte[1])), "leads outside it");
  }

  @Test
  void aZipIsHeldToItsLimits() throws IOException {
    Map<String, byte[]> files = new HashMap<>(Map.of("mod.json", json("bad")));
    IntStream.range(0, 5).forEach(n -> files.put("big" + n, new byte[100_000]));
    assertRefused(stating((64 << 20) + 1, zip(files)), " unpacks to more than 64 MiB");
    assertRefused(stating(60 << 20, zip(files)), "it unpacks to more than 256 MiB");
    assertRefused(
        stating(10, zip(files)), "does not have the size and checksum that the zip states");
    assertRefused(
        zip(Map.of("mod.json", json("bad"), "1.retired.zip", stating(60 << 20, zip(files)))),
        "1.retired.zip: it unpacks to more than 256 MiB");
    IntStream.range(0, 10_000).forEach(n -> files.put("small" + n, new byte[0]));
    assertRefused(zip(files), "more than 10000 entries");
  }

  @Test
  void aZipThatIsNotOneModSaysSo() throws IOException {
    assertRefused(
        Arrays.copyOf(zip(Map.of("mod.json", json("bad"))), 60), "not a zip that can be read");
    assertRefused(zip(Map.of("a/mod.json", json("a"), "b/mod.json", json("b"))), "several mods");
    assertRefused(zip(Map.of("a\\mod.json", json("a"))), "where a zip needs /");
  }

  @Test
  void aLinkMayLeadToAModButNotOutOfOne(@TempDir Path elsewhere) throws IOException {
    Files.write(elsewhere.resolve("mod.json"), json("linked"));
    Files.createSymbolicLink(elsewhere.resolve("same.json"), Path.of("mod.json"));
    Files.createSymbolicLink(folder.resolve("linked"), elsewhere);
    mod("file");
    Files.createSymbolicLink(folder.resolve("file/main.lua"), elsewhere.resolve("mod.json"));
    mod("later");
    Files.createSymbolicLink(folder.resolve("later/lib"), Path.of("../not-yet"));
    assertThat(problems(null, "linked"))
        .satisfiesExactly(
            first -> assertThat(first).contains("in file: its link main.lua leads outside it"),
            second -> assertThat(second).contains("in later: its link lib leads outside it"));
  }
}
