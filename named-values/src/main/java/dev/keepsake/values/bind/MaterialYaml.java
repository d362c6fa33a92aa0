package dev.keepsake.values.bind;

import dev.keepsake.values.NamedValueException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses a {@code mat.yaml} into maps, lists, strings, numbers and booleans. */
final class MaterialYaml {
  private static final int MAX_BYTES = 1 << 20;
  private static final Pattern FLAG = Pattern.compile("(?i)true|false");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][-+]?\\d+)?");

  private MaterialYaml() {}

  static Object read(String context, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new NamedValueException(context + ": it is larger than the limit of 1 MiB.");
    }
    StringWriter text = new StringWriter();
    try {
      new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
    } catch (CharacterCodingException e) {
      throw new NamedValueException(context + ": it is not UTF-8 text. Save it as UTF-8.", e);
    }
    Object document;
    try {
      // Text pasted from a web page has no-break spaces, which YAML would take as part of a key.
      document = parser().load(text.toString().replace('\u00a0', ' '));
    } catch (MarkedYAMLException e) {
      String where =
          e.getProblemMark() == null ? "" : ", line " + (e.getProblemMark().getLine() + 1);
      throw new NamedValueException(context + where + ": " + e.getProblem() + ".", e);
    } catch (YAMLException | IllegalArgumentException | ClassCastException e) {
      // The last two come from a tag that does not suit its value, such as `!!float x`.
      throw new NamedValueException(
          context + ": it is not valid YAML (" + e.getMessage() + ").", e);
    }
    if (document == null) {
      throw new NamedValueException(context + ": it is empty.");
    }
    return document;
  }

  private static Yaml parser() {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    // YAML 1.1 would read a value named `on` as a boolean, and 010 as 8.
    Resolver resolver =
        new Resolver() {
          @Override
          protected void addImplicitResolvers() {
            addImplicitResolver(Tag.BOOL, FLAG, "tTfF");
            addImplicitResolver(Tag.FLOAT, NUMBER, "-+.0123456789");
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
          }
        };
    DumperOptions unused = new DumperOptions();
    return new Yaml(
        new SafeConstructor(options), new Representer(unused), unused, options, resolver);
  }
}
