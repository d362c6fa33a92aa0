package dev.keepsake.format.internal.json;

import com.fasterxml.jackson.core.JsonToken;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.json.JsonIn.Spot;
import dev.keepsake.format.internal.view.GraphWriter;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.Part;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.Manifests;
import dev.keepsake.format.spi.proto.Clues;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.format.spi.proto.Variable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Reads the document that {@link JsonExport} writes, with its members in any order. */
public final class JsonImport {
  private final JsonIn in;
  private final SaveLimits limits;
  private final ValueReader values;
  private final HeaderJson header;
  private final Manifest.Builder manifest = Manifest.newBuilder();
  private final Map<String, SavedValue> variables = new LinkedHashMap<>();
  private final Map<String, Variable.Lifetime> lifetimes = new HashMap<>();
  private final Map<String, List<String>> removedFields = new HashMap<>();
  private final Set<TableNode> partTables = new HashSet<>();
  private final Set<String> sections = new HashSet<>();
  private final Set<String> required = new TreeSet<>(Set.of("keepsake", "variables"));
  private final Map<ObjectNode, Spot> held = new LinkedHashMap<>();
  private byte[] thumbnail = {};

  private JsonImport(JsonIn in, SaveLimits limits) {
    this.in = in;
    this.limits = limits;
    values = new ValueReader(in, limits);
    header = new HeaderJson(in);
  }

  public static SaveFile read(InputStream json, SaveLimits limits) throws IOException {
    return JsonIn.document(json, in -> new JsonImport(in, limits)::document);
  }

  private SaveFile document() throws IOException {
    Spot start = in.spot();
    in.members(this::member);
    if (!required.isEmpty()) {
      throw start.mistake(
          "the document has no \"" + required.iterator().next() + "\"",
          "Start from the output of keepsake export.");
    }
    values.finish();
    held.forEach(
        (object, spot) -> {
          if (!object.parts.containsKey(Part.CONTENTS)
              || !Set.of("table", "local", "userdata").contains(object.type())
              || object.parts.values().stream().anyMatch(part -> values.resolved(part) != part)) {
            throw spot.mistake(
                "only a table, a local or a userdata that is in \"contents\" can have changes");
          }
        });
    List<SavedValue> set = new ArrayList<>();
    List<SavedValue> names = variables.keySet().stream().map(values::name).toList();
    for (String name : ValueWriter.names(values.orders.lookUp(names))) {
      SavedValue value = values.resolved(Objects.requireNonNull(variables.get(name)));
      manifest.addVariables(
          Variable.newBuilder()
              .setName(name)
              .setLifetime(lifetimes.getOrDefault(name, Variable.Lifetime.GAME))
              .setUnset(value == SavedValue.Nil.NIL)
              .addAllRemovedFields(removedFields.getOrDefault(name, List.of())));
      if (value != SavedValue.Nil.NIL) {
        set.add(value);
      }
    }
    return GraphWriter.write(
        header.header(manifest), thumbnail, manifest, set, held.keySet(), limits);
  }

  private void member(String name) throws IOException {
    required.remove(name);
    switch (name) {
      case "keepsake" -> version();
      case "header" -> in.members(header::read);
      case "map" -> map();
      case "variables" -> in.members(variable -> variables.put(variable, values.value()));
      case "changes" -> parts(Part.CHANGES);
      case "removed" -> parts(Part.REMOVED);
      case "contents" -> parts(Part.CONTENTS);
      case "scripts" -> manifest.setScripts(message(Scripts.parser()));
      case "tables" -> in.list(values::value);
      case "lifetimes" ->
          in.members(
              variable -> lifetimes.put(variable, in.choice(known(Variable.Lifetime.values()))));
      case "removedFields" -> in.members(variable -> removedFields.put(variable, in.strings()));
      case "random" -> manifest.setRandomState(random());
      case "fixups" -> manifest.addAllFixups(in.strings());
      case "objects" -> in.members(id -> values.objects.define(id, in).define(object()));
      case "sections" -> manifest.addAllSections(in.list(this::section));
      case "keyOrders" -> in.list(this::keyOrder);
      case "otherNames" -> manifest.addAllOtherNames(in.list(in::unsigned));
      case "thumbnail" -> thumbnail = in.is(JsonToken.VALUE_NULL) ? thumbnail : in.base64();
      default ->
          throw in.unknown(
              name,
              "keepsake, header, map, variables, changes, removed, contents, tables, lifetimes, removedFields, random, fixups, objects, sections, keyOrders, otherNames, scripts, thumbnail");
    }
  }

  /** Protobuf ends each enum with {@code UNRECOGNIZED}. */
  static <E> List<E> known(E[] constants) {
    return List.of(constants).subList(0, constants.length - 1);
  }

  private void version() throws IOException {
    long version = in.integer(1, Integer.MAX_VALUE);
    if (version > SaveFile.FORMAT_VERSION) {
      throw new SaveException(
          Reason.TOO_NEW,
          "the export has format version "
              + version
              + ", and this release reads up to "
              + SaveFile.FORMAT_VERSION,
          "Update Keepsake to import it.");
    }
  }

  private void parts(Part part) throws IOException {
    in.members(
        id -> {
          Spot spot = in.spot();
          ObjectNode object = values.objects.refer(id, in);
          if (!(values.value() instanceof TableNode table) || !partTables.add(table)) {
            throw spot.mistake("expected a table of this definition's own");
          }
          object.parts.put(part, table);
          held.putIfAbsent(object, spot);
        });
  }

  private <T> T message(Parser<T> parser) throws IOException {
    try {
      return parser.parseFrom(in.base64());
    } catch (InvalidProtocolBufferException e) {
      throw in.expected("the text that was exported here");
    }
  }

  private void map() throws IOException {
    Spot spot = in.spot();
    SavedValue map = values.value();
    if (map instanceof SavedValue.Text text) {
      manifest.setMap(ByteString.copyFrom(text.bytes()));
    } else if (map != SavedValue.Nil.NIL) {
      throw spot.mistake("expected the name of a map, or null");
    }
  }

  private long random() throws IOException {
    try {
      return HexFormat.fromHexDigitsToLong(in.string());
    } catch (IllegalArgumentException e) {
      throw in.expected("16 hexadecimal digits");
    }
  }

  private List<SavedValue> keyOrder() throws IOException {
    return values.orders.orderOf(values.names().stream().distinct().toList());
  }

  private SavedObject object() throws IOException {
    Spot spot = in.spot();
    SavedObject.Builder object = SavedObject.newBuilder();
    in.members(
        name -> {
          switch (name) {
            case "kind" -> object.setKind(in.choice(known(SavedObject.Kind.values())));
            case "names" -> object.addAllPaths(in.strings());
            case "mod" -> object.setMod(in.string());
            case "selfIndex" -> object.setSelfIndex(in.bool());
            case "role" -> object.setRole(in.choice(known(SavedObject.Role.values())));
            case "newSequence" -> object.setNewSequence(in.bool());
            case "newMetatable" -> object.setNewMetatable(in.bool());
            case "kept" -> object.setKept(in.bool());
            case "clues" -> object.setClues(message(Clues.parser()));
            case "java" -> JavaTypeJson.read(in, object);
            case "codec" -> object.setCodec(in.string());
            case "version" -> object.setVersion(in.unsigned());
            case "data" -> object.setData(ByteString.copyFrom(in.base64()));
            default ->
                throw in.unknown(
                    name,
                    "kind, names, mod, selfIndex, role, newSequence, newMetatable, kept, clues, java, codec, version, data");
          }
        });
    if (Manifests.hasNames(object) != (object.getPathsCount() > 0)) {
      throw spot.mistake(
          "an object needs \"names\" unless its kind is \"encoded\", and then has none");
    }
    return object.build();
  }

  private Section section() throws IOException {
    Spot spot = in.spot();
    Section.Builder section = Section.newBuilder();
    in.members(
        name -> {
          switch (name) {
            case "name" -> section.setName(in.string());
            case "version" -> section.setVersion(in.unsigned());
            case "data" -> section.setData(ByteString.copyFrom(in.base64()));
            default -> throw in.unknown(name, "name, version, data");
          }
        });
    if (!sections.add(section.getName())) {
      throw spot.mistake(
          "the section " + SavedValue.Text.of(section.getName()) + " is given twice");
    }
    return section.build();
  }
}
