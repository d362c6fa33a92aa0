package dev.keepsake.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import dev.keepsake.format.internal.view.GraphWriter;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.Part;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.merge.ProfileMerge;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.JavaType;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Scripts;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of docs/slots.md, by example. */
class ProfileMergeTest {
  private static final String OBJECTS =
      String.join(
          ", ",
          "'Red': {'kind': 'table', 'names': ['Red']}",
          "'Blue': {'kind': 'table', 'names': ['Blue']}",
          "'Crimson': {'kind': 'table', 'names': ['Crimson', 'Red']}",
          "'v': {'kind': 'encoded', 'codec': 'vector', 'version': 1, 'data': 'AQID'}",
          mark("code", OwnCodecs.CODE, Code.newBuilder().setFile("main.lua").build()),
          java("ship", "Ship", ""),
          java("boat", "Boat", ""),
          java("none", "java.util.HashSet", ""),
          java("set", "java.util.HashSet", "java.lang.Integer"),
          java("list", "java.util.ArrayList", "java.lang.Integer"),
          java("array", "[]", "java.lang.String"),
          java("map", "java.util.HashMap", ""));

  private static String java(String id, String name, String items) {
    return mark(id, OwnCodecs.JAVA, JavaType.newBuilder().setName(name).setItems(items).build());
  }

  private static String mark(String id, String codec, Message data) {
    return "'%s': {'kind': 'encoded', 'codec': '%s', 'version': 1, 'data': '%s'}"
        .formatted(id, codec, Base64.getEncoder().encodeToString(data.toByteArray()));
  }

  /** JSON with bare words for strings, {@code @Red} for an object and {@code *a} for a $ref. */
  private static SaveFile save(String variables) {
    String json =
        variables
            .replaceAll("@(\\w+)", "{\\$object: $1}")
            .replaceAll("\\*(\\w+)", "{\\$ref: $1}")
            .replace("$mt", "$metatable")
            .replaceAll("(?!true|false|null)(?<![\\w$])[A-Za-z$]\\w*", "'$0'");
    return Saves.view(json, ", 'objects': {" + OBJECTS + "}").file();
  }

  private static SaveFile merge(SaveFile base, SaveFile mine, SaveFile theirs) {
    return ProfileMerge.merge(base, mine, theirs, SaveLimits.DEFAULT);
  }

  private static void check(String base, String mine, String theirs, String expected) {
    SaveFile merged = merge(save(base), save(mine), save(theirs));
    assertThat(SaveView.of(save(expected)).diff(SaveView.of(merged))).isEmpty();
    assertThat(merge(save(base), save(mine), merged)).as("a second time").isSameAs(merged);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # base          | mine                | theirs               | result
          {}              | {red: true}         | {blue: true}         | {blue: true, red: true}
          {a: 1, b: 1}    | {a: 2, b: 1}        | {a: 3, b: 3}         | {a: 2, b: 3}
          {a: 1, b: 1}    | {b: 1}              | {a: 3, c: 1}         | {c: 1}
          {}              | {a: {x: 1}}         | {a: {y: 1}}          | {a: {y: 1, x: 1}}
          {a: {b: {x: 1}}}| {a: {b: {x: 2}}}    | {c: 1}               | {c: 1, a: {b: {x: 2}}}
          {a: {x: 1}}     | {a: {x: 1}, b: 1}   | {}                   | {b: 1}
          {a: {x: 1}}     | {a: 5}              | {a: {x: 2}}          | {a: 5}
          1               | null                | 2                    | null
          [a]             | [a, red]            | [a, blue]            | [a, blue, red]
          [a]             | [a, red]            | [a, red, blue]       | [a, red, blue]
          [a, m]          | [a, m, n]           | [a, t, m]            | [a, t, m, n]
          [a, b, c]       | [b, c]              | [a, b, d]            | [b, d]
          [a, b]          | [m, a, b]           | [a, b, t]            | [m, a, b, t]
          [a, b, c]       | [c, a, b]           | [a, b, c, t]         | [c, a, b, t]
          [w, a, s]       | [up, left, s]       | [i, a, k]            | [up, left, k]
          []              | [@Red]              | [@Blue]              | [@Blue, @Red]
          [0, 0, 0]       | [3, 0, 0]           | [1, 2, 0, 1]         | [3, 2, 0, 1]
          [false, false]  | [true, false]       | [false, true]        | [true, true]
          [1]             | [1, 2]              | {$items: [1], $entries: [[3, 3]]} | [1, 2, 3]
          [[0, 0], [0, 0]]| [[1, 0], [0, 0]]    | [[0, 2], [0, 3]]     | [[1, 2], [0, 3]]
          []              | [{id: 1, n: 1}]     | [{id: 1, n: 2}]      | [{id: 1, n: 2}, {id: 1, n: 1}]
          [{s: 0, t: 0}]  | [{s: 3, t: 0}]      | [{s: 0, t: 9}]       | [{s: 3, t: 9}]
          [{s: 0, t: 0}]  | [{s: 3, t: 4}]      | [{s: 2, t: 5, u: 1}] | [{s: 3, t: 4, u: 1}]
          [{n: a}, {n: b}]| [{n: b}]            | [{n: a, x: 1}, {n: b}] | [{n: b}]
          [{n: a}, {n: b}]| [{n: b}, {n: a}]    | [{n: a, x: 1}, {n: b}] | [{n: b}, {n: a, x: 1}]
          [{n: a}, {n: b}]| [{n: a}, {n: c}]    | [{n: a}, {n: b, x: 1}] | [{n: a}, {n: c}]
          [{id: 1}]       | [{id: 1, x: 1}]     | [{id: 2}]            | [{id: 2}, {id: 1, x: 1}]
          [{id: 1}, {id: 2}] | [{id: 2, x: 1}]  | [{id: 1}, {id: 2, y: 1}] | [{id: 2, y: 1, x: 1}]
          """)
  void tablesAndLists(String base, String mine, String theirs, String result) {
    check("V: " + base, "V: " + mine, "V: " + theirs, "V: " + result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          code, a: 1, b: 1     | code, a: 2, b: 1     | code, a: 1, b: 2     | code, a: 2, b: 1
          code, a: {x: 1}      | code, a: {x: 1}      | code, a: {x: 2}      | code, a: {x: 2}
          code, a: {x: 1}      | code, a: {x: 2}      | code, a: {x: 1, y: 1}| code, a: {x: 2}
          ship, a: 1, b: 1     | ship, a: 2, b: 1     | ship, a: 1, b: 2     | ship, a: 2, b: 2
          ship, a: 1           | ship, a: 2           | boat, a: 1, b: 2     | ship, a: 2
          none                 | set, $items: [1, 3]  | set, $items: [2, 3]  | set, $items: [2, 3, 1]
          set, $items: [1]     | none                 | set, $items: [1, 2]  | set, $items: [2]
          list, $items: [1, 2] | list, $items: [5, 2] | list, $items: [1, 6] | list, $items: [5, 6]
          array, $items: [a, b]| array, $items: [c, a]| array, $items: [b, d]| array, $items: [c, a]
          map                  | map, $items: [a]     | map, $items: [b, c]  | map, $items: [a, c]
          Red, a: 1            | Red, a: 2            | Blue, a: 1           | Blue, a: 2
          """)
  void tablesWithMetatables(String base, String mine, String theirs, String result) {
    String form = "V: {$mt: @%s}";
    check(
        form.formatted(base), form.formatted(mine), form.formatted(theirs), form.formatted(result));
  }

  @Test
  void aJavaListGetsNoGap() {
    String form = "V: {$mt: @list, $items: [%s]}";
    SaveFile merged =
        merge(
            save(form.formatted("1, 2")),
            save(form.formatted("1")),
            save(form.formatted("1, 2, 3")));
    assertThat(SaveView.of(merged).diff(SaveView.of(save(form.formatted("1, 3"))))).isEmpty();
  }

  @Test
  void aVariableThatOneSideLacksIsKept() {
    check("A: {x: 1}, B: 1", "A: {x: 1}", "B: 1, C: [c]", "B: 1, C: [c], A: {x: 1}");
    check("A: 1, B: 1", "A: 2", "A: 1, B: 1", "A: 2, B: 1");
  }

  @Test
  void keysMatchByNameOrByContents() {
    check(
        "V: {$entries: [[@Crimson, 1]]}",
        "V: {$entries: [[@Crimson, 2], [@v, 1], [{k: 1}, {a: 1}]]}",
        "V: {$entries: [[@Red, 1], [@Blue, 1], [@v, 2], [{k: 1}, {b: 1}]]}",
        "V: {$entries: [[@Crimson, 2], [@Blue, 1], [@v, 1], [{k: 1}, {b: 1, a: 1}]]}");
  }

  @Test
  void pointingAtAnotherRecordDoesNotMixTheTwo() {
    String form = "Selected: *%s, Heroes: {ann: {$id: a, xp: %d}, bob: {$id: b, xp: 5}}";
    check(
        form.formatted("a", 1),
        form.formatted("b", 1),
        form.formatted("a", 2),
        form.formatted("b", 2));
    check(
        "Last: null, All: {}",
        "Last: *a, All: {ann: {$id: a, bow: 1}}",
        "Last: *b, All: {bob: {$id: b, axe: 1}}",
        "Last: *a, All: {bob: {axe: 1}, ann: {$id: a, bow: 1}}");
  }

  @Test
  void sharingAndCyclesSurvive() {
    check(
        "A: {$id: a, self: *a}, B: *a",
        "A: {$id: a, self: *a, red: {owner: *a}}, B: *a, New: *a",
        "A: {$id: a, self: *a, blue: {owner: *a}}, B: *a, Other: *a",
        "A: {$id: a, self: *a, blue: {owner: *a}, red: {owner: *a}}, B: *a, Other: *a, New: *a");
  }

  @Test
  void depthIsNoLimit() {
    SaveFile merged = merge(chain(), chain("red"), chain("blue"));
    SavedValue.Table link = (SavedValue.Table) SaveView.of(merged).get("V0");
    int depth = 0;
    for (; link.length() > 0; depth++) {
      link = (SavedValue.Table) link.items().get(0);
    }
    assertThat(depth).isEqualTo(10_000);
    assertThat(link.keys()).containsExactly(SavedValue.Text.of("blue"), SavedValue.Text.of("red"));
  }

  private static SaveFile chain(String... names) {
    SavedValue[] keys = Stream.of(names).map(SavedValue.Text::of).toArray(SavedValue[]::new);
    TableNode link = new TableNode();
    link.setFields(keys, keys);
    for (int i = 0; i < 10_000; i++) {
      TableNode outer = new TableNode();
      outer.setItems(new SavedValue[] {link});
      link = outer;
    }
    return Saves.of(SaveLimits.DEFAULT, List.of(link));
  }

  /** A profile of one release of the scripts, whose variable holds a definition with contents. */
  private static SaveFile released(int release, String definition, String... removedFields) {
    TableNode contents = new TableNode();
    contents.setItems(new SavedValue[] {SavedValue.Text.of("of " + definition)});
    ObjectNode object = new ObjectNode();
    object.define(
        SavedObject.newBuilder().setKind(SavedObject.Kind.TABLE).addPaths(definition).build());
    object.parts.put(Part.CONTENTS, contents);
    TableNode list = new TableNode();
    list.setItems(release == 1 ? new SavedValue[0] : new SavedValue[] {object});
    Manifest.Builder manifest =
        Saves.manifest(1).addFixups("V" + release).addOtherNames(2 - release);
    manifest.getVariablesBuilder(0).addAllRemovedFields(List.of(removedFields));
    manifest.getScriptsBuilder().setDigest(release).addFilesBuilder().setName(definition + ".lua");
    return GraphWriter.write(
        Saves.HEADER, new byte[0], manifest, List.of(list), List.of(), SaveLimits.DEFAULT);
  }

  private static Manifest manifest(SaveFile file) {
    return new BodyReader(file, SaveLimits.DEFAULT).manifest();
  }

  @Test
  void theManifestServesBothSides() {
    SaveFile merged =
        merge(
            released(1, "", ".a", ".b"),
            released(3, "Red", ".b", ".c"),
            released(2, "Blue", ".a", ".b"));
    Manifest manifest = manifest(merged);
    assertThat(manifest.getFixupsList()).containsExactly("V2", "V3");
    assertThat(manifest.getOtherNamesList()).containsExactly(0, -1);
    assertThat(manifest.getVariables(0).getRemovedFieldsList()).containsExactly(".b", ".c");
    assertThat(manifest.getScripts().getDigest()).isZero();
    assertThat(manifest.getScripts().getFilesList())
        .extracting(Scripts.File::getName)
        .containsExactly("Blue.lua", "Red.lua");
    assertThat(SaveView.of(merged).get("V0[1][1]")).isEqualTo(SavedValue.Text.of("of Blue"));
    assertThat(SaveView.of(merged).get("V0[2][1]")).isEqualTo(SavedValue.Text.of("of Red"));
  }

  @Test
  void aResultThatIsOneSideIsThatVeryFile() {
    SaveFile base = released(2, "Red");
    SaveFile mine = released(2, "Red", ".gone");
    assertThat(merge(base, mine, base)).isSameAs(mine);
    assertThat(merge(base, base, mine)).isSameAs(mine);
    SaveFile more = save("V: {a: 1, b: 2}");
    assertThat(merge(save("V: {}"), more, save("V: {a: 1}"))).isSameAs(more);
  }
}
