package dev.keepsake.persistence.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.CatalogEntry;
import dev.keepsake.persistence.CatalogEntry.Variable;
import dev.keepsake.persistence.internal.SlotNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A save's variables, as the cache keeps them: the save's shape, then each variable's name and
 * facts. They stay packed, since a query looks at one or two among hundreds.
 */
public record CachedVariables(byte[] packed) {
  private static final int OTHER = 0;
  private static final int BOOLEAN = 1;
  private static final int NUMBER = 2;
  private static final int STRING = 3;

  private interface Writing {
    void to(CodedOutputStream out) throws IOException;
  }

  public static byte[] encode(SaveView save) {
    List<SaveView.Variable> variables =
        save.variables().stream().filter(each -> each.value() != SavedValue.Nil.NIL).toList();
    String shapes =
        variables.stream()
            .map(each -> each.name() + " " + each.lifetime() + " " + each.shape())
            .sorted()
            .collect(Collectors.joining("\n"));
    return written(
        out -> {
          out.writeStringNoTag(SlotNames.digest(shapes));
          for (SaveView.Variable variable : variables) {
            out.writeStringNoTag(variable.name());
            out.writeByteArrayNoTag(written(facts -> write(variable, facts)));
          }
        });
  }

  private static byte[] written(Writing writing) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, 64);
    try {
      writing.to(out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(SaveView.Variable variable, CodedOutputStream out) throws IOException {
    out.writeStringNoTag(variable.lifetime().name());
    out.writeInt64NoTag(variable.bytes());
    out.writeStringNoTag(variable.shape());
    if (variable.value() instanceof SavedValue.Bool flag) {
      out.writeInt32NoTag(BOOLEAN);
      out.writeBoolNoTag(flag.value());
    } else if (variable.value() instanceof SavedValue.Num number) {
      out.writeInt32NoTag(NUMBER);
      out.writeDoubleNoTag(number.value());
    } else if (variable.value() instanceof SavedValue.Text text) {
      // One byte more than a condition can give is enough to decide any comparison.
      byte[] bytes = text.bytes();
      out.writeInt32NoTag(STRING);
      out.writeByteArrayNoTag(
          Arrays.copyOf(bytes, Math.min(bytes.length, CatalogEntry.MAX_STRING_BYTES + 1)));
    } else {
      out.writeInt32NoTag(OTHER);
    }
  }

  public String shape() {
    try {
      return CodedInputStream.newInstance(packed).readString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<Variable> all() {
    return read(null);
  }

  public Optional<Variable> find(String name) {
    return read(name.getBytes(UTF_8)).stream().findFirst();
  }

  private List<Variable> read(byte @Nullable [] only) {
    List<Variable> variables = new ArrayList<>();
    CodedInputStream in = CodedInputStream.newInstance(packed);
    try {
      in.skipRawBytes(in.readRawVarint32());
      while (!in.isAtEnd()) {
        int length = in.readRawVarint32();
        int name = in.getTotalBytesRead();
        in.skipRawBytes(length);
        int facts = in.readRawVarint32();
        if (only == null || Arrays.equals(packed, name, name + length, only, 0, only.length)) {
          variables.add(variable(new String(packed, name, length, UTF_8), in));
        } else {
          in.skipRawBytes(facts);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return variables;
  }

  private static Variable variable(String name, CodedInputStream in) throws IOException {
    return new Variable(
        name,
        SaveView.Lifetime.valueOf(in.readString()),
        in.readInt64(),
        in.readString(),
        switch (in.readInt32()) {
          case BOOLEAN -> new SavedValue.Bool(in.readBool());
          case NUMBER -> new SavedValue.Num(in.readDouble());
          case STRING -> SavedValue.Text.of(in.readByteArray());
          default -> null;
        });
  }
}
