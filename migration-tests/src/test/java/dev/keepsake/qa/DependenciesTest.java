package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

final class DependenciesTest {
  /** A test framework whose parts have different versions runs no tests. */
  @Test
  void theKitBringsNoTestFrameworkIntoAGamesBuild() throws Exception {
    Document pom =
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new File("pom.xml"));
    String passedOn =
        "/project/dependencies/dependency"
            + "[groupId != 'dev.keepsake' and not(scope = 'provided' or scope = 'test')]/artifactId";
    assertThat(XPathFactory.newInstance().newXPath().evaluate(passedOn, pom)).isEmpty();
  }
}
