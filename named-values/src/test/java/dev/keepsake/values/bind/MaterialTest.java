package dev.keepsake.values.bind;

import static dev.keepsake.values.Writer.SCRIPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.values.Allocations;
import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValueException;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Vector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaterialTest {
  private static final String LAMP =
      """
      shader: "@builtin::shaders.pbr"
      colors: { emissive: { r: 1, g: 0, b: 0, a: 0.5 } }
      floats: { glow: 0.25 }
      bools: { lit: false }
      vectors: { drift: [7, 8] }
      textures: { albedo: lamp.png }
      values:
        glow: { value: "brake", scale: 3, offset: 1 }
        emissive: { value: tint, scale: 2 }
        lit: on
      """;

  private final NamedValues values = new NamedValues();
  private final Entity car = values.builtIn().spawn("car", null);
  private final Entity lamp = values.builtIn().spawn("lamp", car);
  private final Bindings bindings = new Bindings();

  private Material load(String yaml) throws IOException {
    return load(yaml.getBytes(StandardCharsets.UTF_8));
  }

  private Material load(byte[] yaml) throws IOException {
    return bindings.loadMaterial("lamp", new ByteArrayInputStream(yaml), "mat.yaml");
  }

  private double[] read(Material material, String name) {
    Material.Property property = material.properties().get(name);
    double[] out = new double[4];
    property.read(lamp, out);
    return Arrays.copyOf(out, property.channels());
  }

  @Test
  void readsTheNearestValueOrElseItsOwn(@TempDir Path folder) throws IOException {
    Material material =
        bindings.loadMaterial("lamp", Files.writeString(folder.resolve("mat.yaml"), LAMP));
    assertThat(bindings.material("lamp")).contains(material);
    assertThat(read(material, "glow")).containsExactly(0.25);
    assertThat(read(material, "drift")).containsExactly(7, 8);
    car.set("brake", true, SCRIPT);
    assertThat(read(material, "glow")).containsExactly(4);
    lamp.set("brake", false, SCRIPT);
    assertThat(read(material, "glow")).containsExactly(1);
  }

  @Test
  void fitsEachKindToTheChannels() throws IOException {
    Material material = load(LAMP);
    car.set("tint", 0.25, SCRIPT);
    assertThat(read(material, "emissive")).containsExactly(0.5, 0.5, 0.5, 0.5);
    lamp.set("tint", new Vector(1, 2, 3), SCRIPT);
    assertThat(read(material, "emissive")).containsExactly(2, 4, 6, 0.5);
    lamp.set("brake", "hard", SCRIPT);
    assertThat(read(material, "glow")).containsExactly(0.25);
    lamp.set("on", 0.3, SCRIPT);
    assertThat(read(material, "lit")).containsExactly(1);
  }

  @Test
  void aDescribedShaderDecidesWhatCanBeBound() {
    bindings.describeShader("pbr", Map.of("rough", Material.Type.SCALAR));
    Material material =
        bindings.createMaterial("a", Map.of("shader", "pbr", "values", Map.of("rough", "wet")));
    assertThat(read(material, "rough")).containsExactly(0);

    Map<String, ?> spec =
        Map.of("shader", "pbr", "floats", Map.of("glow", 1), "values", Map.of("glow", "x"));
    assertThatThrownBy(() -> bindings.createMaterial("a", spec))
        .hasMessage(
            "Cannot create material \"a\": values.glow binds a property that is not declared by"
                + " the shader pbr, which has rough.");
    assertThat(bindings.material("a")).contains(material);
  }

  @Test
  void bindsUpTo32Properties() {
    Map<String, Object> floats = new HashMap<>();
    Map<String, Object> bound = new HashMap<>();
    for (int i = 0; i < 33; i++) {
      floats.put("p" + i, 0);
      bound.put("p" + i, "v");
    }
    Map<String, ?> spec = Map.of("floats", floats, "values", bound);
    assertThatThrownBy(() -> bindings.createMaterial("a", spec))
        .hasMessage(
            "Cannot create material \"a\": values binds 33 properties, and the limit is 32.");
    bound.remove("p0");
    assertThat(bindings.createMaterial("a", spec).bound()).hasSize(32);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lit: on | albedo: on | : values.albedo binds a texture slot. Bind a scalar, vector, colour or bool.
          lit: on | lid: on | : values.lid binds a property that is not declared by the material, which has albedo, drift, emissive, glow, lit.
          lit: on | lit: | : values.lit.value must be the name of a value, but is missing.
          scale: 3 | scale: big | : values.glow.scale must be a finite number, but is "big".
          scale: 3 | scael: 3 | : values.glow.scael is not known. The keys here are value, scale, offset.
          scale: 3 | scale: 0,5 | : values.glow.5 is not known. The keys here are value, scale, offset.
          value: tint, | '' | : values.emissive.value must be the name of a value, but is missing.
          lit: on | glow: on | , line 10: found duplicate key glow.
          lit: on | lit: [on | , line 11: expected ',' or ']', but got <stream end>.
          [7, 8] | [7] | : vectors.drift must be a table of x, y, z, w, or a list of 2 to 4 numbers, but is a list of 1.
          0.25 | !!java.io.File x | , line 3: Global tag is not allowed: tag:yaml.org,2002:java.io.File.
          """)
  void namesWhatIsWrongWithAFile(String from, String to, String message) {
    assertThatThrownBy(() -> load(LAMP.replace(from, to)))
        .isInstanceOf(NamedValueException.class)
        .hasMessage("Cannot load mat.yaml" + message);
    assertThat(bindings.material("lamp")).isEmpty();
  }

  @Test
  void refusesFilesThatAreNoMaterial() {
    assertThatThrownBy(() -> load("")).hasMessage("Cannot load mat.yaml: it is empty.");
    assertThatThrownBy(() -> load("- a"))
        .hasMessage("Cannot load mat.yaml: it must be a table of names, but is a list of 1.");
    assertThatThrownBy(() -> load(new byte[] {'#', (byte) 0xe9, ' '}))
        .hasMessage("Cannot load mat.yaml: it is not UTF-8 text. Save it as UTF-8.");
    assertThatThrownBy(() -> load("#".repeat(2_000_000)))
        .hasMessage("Cannot load mat.yaml: it is larger than the limit of 1 MiB.");
    assertThatThrownBy(() -> load("[".repeat(100_000)))
        .hasMessage("Cannot load mat.yaml: it is not valid YAML (Nesting Depth exceeded max 50).");
  }

  @Test
  void readsAFileAsPeopleSaveIt() throws IOException {
    car.set("brake", 1, SCRIPT);
    for (Material material :
        List.of(
            load("\ufeff" + LAMP.replace("\n", "\r\n")),
            load(LAMP.getBytes(StandardCharsets.UTF_16)),
            load(LAMP.replace(' ', '\u00a0')),
            load("# Lamp\n---\n\n" + LAMP.replace("values", "Values").replace("scale", "SCALE")),
            load("base: &b {scale: 3}\n" + LAMP.replace("scale: 3", "<<: *b")))) {
      assertThat(read(material, "glow")).containsExactly(4);
    }
  }

  @Test
  void readingForAThousandEntitiesAllocatesNothing() throws IOException {
    Material.Property glow = load(LAMP).properties().get("glow");
    Entity[] lamps = new Entity[1000];
    for (int i = 0; i < lamps.length; i++) {
      Entity owner = values.builtIn().spawn("car", null);
      owner.set("brake", i, SCRIPT);
      lamps[i] = values.builtIn().spawn("lamp", owner);
    }
    double[] out = new double[4];
    double[] seen = new double[lamps.length];
    Runnable draw =
        () -> {
          for (int i = 0; i < lamps.length; i++) {
            glow.read(lamps[i], out);
            seen[i] = out[0];
          }
        };
    assertThat(Allocations.of(draw, () -> {})).isZero();
    assertThat(seen).startsWith(1, 4, 7).endsWith(2998);
  }
}
