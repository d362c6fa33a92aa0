package dev.keepsake.qa.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.keepsake.files.SafeFiles;
import dev.keepsake.qa.Report;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A report in the XML format that JUnit's runners write and CI servers read. */
public final class XmlReport {
  /** What XML 1.0 cannot hold, even as a character reference. */
  private static final Pattern ILLEGAL =
      Pattern.compile("[^\\t\\n\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private XmlReport() {}

  public static void write(Report report, Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    List<TestCase> cases = TestCase.of(report);
    StringWriter out = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "keepsake compat");
      xml.writeAttribute("tests", String.valueOf(cases.size()));
      xml.writeAttribute(
          "failures",
          String.valueOf(cases.stream().filter(each -> !each.failures().isEmpty()).count()));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute(
          "skipped", String.valueOf(cases.stream().filter(each -> each.skipped() != null).count()));
      for (TestCase each : cases) {
        write(each, xml);
      }
      xml.writeCharacters("\n  ");
      xml.writeStartElement("system-out");
      xml.writeCharacters(legal(report.toString()));
      xml.writeEndElement();
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
      out.write('\n');
    } catch (XMLStreamException e) {
      throw new IOException("Cannot write " + file + ": " + e.getMessage(), e);
    }
    byte[] bytes = out.toString().getBytes(UTF_8);
    if (Files.notExists(file, NOFOLLOW_LINKS)) {
      SafeFiles.replace(file, bytes);
    } else if (SafeFiles.isFile(file)) {
      SafeFiles.replace(file.toRealPath(), bytes);
    } else {
      Files.write(file, bytes); // A pipe or a device, such as /dev/stdout.
    }
  }

  private static void write(TestCase test, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", "keepsake.compat." + test.group());
    xml.writeAttribute("name", legal(test.name()));
    if (!test.failures().isEmpty()) {
      xml.writeStartElement("failure");
      xml.writeAttribute("type", test.failures().get(0).check().title());
      xml.writeAttribute("message", legal(test.failures().get(0).summary()));
      xml.writeCharacters(legal(Wording.failures(test.failures())));
      xml.writeEndElement();
    } else if (test.skipped() != null) {
      xml.writeEmptyElement("skipped");
      xml.writeAttribute("message", test.skipped());
    }
    xml.writeEndElement();
  }

  private static String legal(String text) {
    return ILLEGAL.matcher(text).replaceAll("\uFFFD");
  }
}
