package dev.keepsake.format.spi;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.WireFormat;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.spi.proto.Body;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Origin;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.SavedObjectOrBuilder;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.format.spi.proto.Variable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads and checks a body's manifest. */
public final class Manifests {
  /** Bytes of heap for a parsed message or string. */
  private static final int PARSED_FIELD = 112;

  /** The most names of a definition that are read. A game writes at most six. */
  private static final int MAX_NAMES = 64;

  private Manifests() {}

  static Manifest parse(byte[] field) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(field);
    if (in.readTag() != (Body.MANIFEST_FIELD_NUMBER << 3 | 2)
        || in.readRawVarint32() != field.length - in.getTotalBytesRead()) {
      throw SaveException.damaged("its body does not start with a manifest");
    }
    int start = in.getTotalBytesRead();
    Heap.require(5L * field.length + PARSED_FIELD * countFields(in, Manifest.getDescriptor()));
    return DiscardUnknownFieldsParser.wrap(Manifest.parser())
        .parseFrom(field, start, field.length - start);
  }

  /** Two bytes of a message can become a hundred of heap, so they are counted first. */
  private static long countFields(CodedInputStream in, Descriptor type) throws IOException {
    long count = 0;
    while (!in.isAtEnd()) {
      int tag = in.readTag();
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      boolean delimited = WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED;
      count += delimited ? 1 : 0;
      if (delimited && field != null && field.getType() == FieldDescriptor.Type.MESSAGE) {
        int outer = in.pushLimit(in.readRawVarint32());
        count += countFields(in, field.getMessageType());
        in.popLimit(outer);
      } else {
        in.skipField(tag);
      }
    }
    return count;
  }

  static void check(Manifest manifest, int tables) {
    requireDistinct(manifest.getVariablesList(), Variable::getName, "a variable");
    requireDistinct(manifest.getSectionsList(), Section::getName, "a section");
    requireDistinct(manifest.getOriginsList(), Origin::getTable, "a definition");
    for (Variable variable : manifest.getVariablesList()) {
      if (variable.getLifetime() == Variable.Lifetime.UNRECOGNIZED) {
        throw SaveException.damaged("a variable has no known lifetime");
      }
    }
    for (Origin origin : manifest.getOriginsList()) {
      checkNames(origin.getPathsList());
      if (origin.getTable() <= 0 || origin.getTable() >= tables) {
        throw SaveException.damaged("a definition is none of its tables");
      }
    }
    Set<Integer> parts = new HashSet<>();
    for (SavedObject object : manifest.getObjectsList()) {
      checkNames(object.getPathsList());
      if (object.getKind() == SavedObject.Kind.UNRECOGNIZED
          || hasNames(object) != (object.getPathsCount() > 0)) {
        throw SaveException.damaged("an object has neither a name nor a codec, or has both");
      }
      boolean mayHaveParts = hasNames(object) && object.getKind() != SavedObject.Kind.FUNCTION;
      for (int part : new int[] {object.getContents(), object.getChanges(), object.getRemoved()}) {
        if (part < 0
            || part >= tables
            || (part > 0 && !(mayHaveParts && object.getContents() > 0 && parts.add(part)))) {
          throw SaveException.damaged("a definition's contents or changes are none of its tables");
        }
      }
      if (object.getRole() == SavedObject.Role.UNRECOGNIZED) {
        throw SaveException.damaged("a definition has no known role");
      }
    }
  }

  /** Whether an object of its kind is a definition. */
  public static boolean hasNames(SavedObjectOrBuilder object) {
    return object.getKind() != SavedObject.Kind.ENCODED
        && object.getKind() != SavedObject.Kind.UNSAVED;
  }

  private static void checkNames(List<String> names) {
    if (names.size() > MAX_NAMES) {
      throw SaveException.damaged("a definition has more than " + MAX_NAMES + " names");
    }
  }

  private static <T> void requireDistinct(List<T> items, Function<T, Object> key, String what) {
    Set<Object> seen = new HashSet<>();
    for (T item : items) {
      if (!seen.add(key.apply(item))) {
        throw SaveException.damaged("it lists " + what + " twice");
      }
    }
  }
}
