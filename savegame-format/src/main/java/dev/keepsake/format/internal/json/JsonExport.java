package dev.keepsake.format.internal.json;

import com.google.protobuf.ByteString;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.Graph;
import dev.keepsake.format.internal.view.Homes;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.Part;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.internal.view.TextNode;
import dev.keepsake.format.spi.Manifests;
import dev.keepsake.format.spi.proto.JavaType;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.format.text.JsonOut;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a save as one JSON document. */
public final class JsonExport {
  private final Manifest manifest;
  private final JsonOut out;
  private final ValueWriter values;

  private JsonExport(Graph graph, Homes homes, JsonOut out) {
    manifest = graph.manifest();
    this.out = out;
    values = new ValueWriter(homes, out);
  }

  public static void write(SaveFile file, Graph graph, Homes homes, Writer writer)
      throws IOException {
    try (JsonOut out = new JsonOut(writer)) {
      out.object(false, () -> new JsonExport(graph, homes, out).document(file, graph));
    }
  }

  public static void write(SavedValue value, Graph graph, Homes homes, Writer writer)
      throws IOException {
    try (JsonOut out = new JsonOut(writer)) {
      ValueWriter values = new ValueWriter(homes, out);
      if (value instanceof SavedValue.Table table) {
        values.table(graph.node(table), homes.isShared(graph.node(table)), 0);
      } else {
        values.leaf(value);
      }
    }
  }

  /** What a person is likely to edit comes first. */
  private void document(SaveFile file, Graph graph) throws IOException {
    TableNode root = graph.root();
    out.name("keepsake").value(SaveFile.FORMAT_VERSION);
    out.name("header").object(false, () -> HeaderJson.write(file.header(), manifest, out));
    out.name("map");
    if (manifest.hasMap()) {
      values.text(new TextNode(manifest.getMap().toByteArray()));
    } else {
      out.value(null);
    }
    out.name("variables").object(false, () -> variables(root));
    for (Part part : graph.held().isEmpty() ? List.<Part>of() : List.of(Part.values())) {
      out.name(part.word()).object(false, () -> parts(graph, part));
    }
    if (!values.postponed.isEmpty()) {
      out.name("tables").array(false, this::postponed);
    }
    Map<String, Object> lifetimes = new LinkedHashMap<>();
    Map<String, Object> removedFields = new LinkedHashMap<>();
    for (Variable variable : manifest.getVariablesList()) {
      if (variable.getLifetime() != Variable.Lifetime.GAME) {
        lifetimes.put(variable.getName(), variable.getLifetime());
      }
      if (variable.getRemovedFieldsCount() > 0) {
        removedFields.put(variable.getName(), variable.getRemovedFieldsList());
      }
    }
    out.name("lifetimes").value(lifetimes);
    out.name("removedFields").value(removedFields);
    out.name("random").value(HexFormat.of().toHexDigits(manifest.getRandomState()));
    out.name("fixups").value(manifest.getFixupsList());
    out.name("objects").object(false, this::objects);
    out.name("sections").array(false, this::sections);
    out.name("keyOrders").value(values.orders.all().stream().map(ValueWriter::names).toList());
    out.name("otherNames")
        .value(manifest.getOtherNamesList().stream().map(Integer::toUnsignedLong).toList());
    if (manifest.hasScripts()) {
      out.name("scripts").value(manifest.getScripts().toByteArray());
    }
    out.name("thumbnail").value(file.thumbnail().orElse(null));
  }

  private void variables(TableNode root) throws IOException {
    if (manifest.getVariablesCount() > 1) {
      values.orders.orderOf(root.keys().subList(0, manifest.getVariablesCount()));
    }
    for (int i = 0; i < manifest.getVariablesCount(); i++) {
      out.name(manifest.getVariables(i).getName());
      values.slot(root, root.valueSlot(i), 0);
    }
  }

  /** The root has each held definition's tables in turn, after the variables. */
  private void parts(Graph graph, Part wanted) throws IOException {
    int field = manifest.getVariablesCount();
    for (ObjectNode object : graph.held().values()) {
      for (Part part : object.parts.keySet()) {
        if (part == wanted) {
          out.name(values.id(object));
          values.slot(graph.root(), graph.root().valueSlot(field), 0);
        }
        field++;
      }
    }
  }

  private void postponed() throws IOException {
    while (!values.postponed.isEmpty()) {
      values.table(values.postponed.remove(), true, 0);
    }
  }

  private void objects() throws IOException {
    for (Map.Entry<ObjectNode, String> entry : values.objects.entrySet()) {
      out.name(entry.getValue()).object(true, () -> object(entry.getKey().saved()));
    }
  }

  private void object(SavedObject object) throws IOException {
    out.name("kind").value(object.getKind());
    Optional<JavaType> java = JavaTypeJson.of(object);
    if (object.getKind() == SavedObject.Kind.ENCODED && java.isPresent()) {
      out.name("java").object(true, () -> JavaTypeJson.write(java.get(), out));
    } else if (object.getKind() == SavedObject.Kind.ENCODED) {
      out.name("codec").value(object.getCodec());
      data(object.getVersion(), object.getData());
    } else if (Manifests.hasNames(object)) {
      out.name("names").value(object.getPathsList());
    }
    if (object.getRole() != SavedObject.Role.DATA) {
      out.name("role").value(object.getRole());
    }
    if (!object.getMod().isEmpty()) {
      out.name("mod").value(object.getMod());
    }
    flag("selfIndex", object.getSelfIndex());
    flag("newSequence", object.getNewSequence());
    flag("newMetatable", object.getNewMetatable());
    flag("kept", object.getKept());
    if (object.hasClues()) {
      out.name("clues").value(object.getClues().toByteArray());
    }
  }

  private void flag(String name, boolean set) throws IOException {
    if (set) {
      out.name(name).value(true);
    }
  }

  private void sections() throws IOException {
    for (Section section : manifest.getSectionsList()) {
      out.object(
          true,
          () -> {
            out.name("name").value(section.getName());
            data(section.getVersion(), section.getData());
          });
    }
  }

  private void data(int version, ByteString data) throws IOException {
    out.name("version").value(Integer.toUnsignedLong(version));
    out.name("data").value(data.toByteArray());
  }
}
