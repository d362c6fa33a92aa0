package dev.keepsake.tools.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class InspectCommandTest {
  @Test
  void printsItsAddressAndServesSavesWithoutAGame(@TempDir Path folder) throws Exception {
    Process process = Cli.start(folder, "inspect", "--no-browser");
    try {
      URI page = URI.create(process.inputReader(UTF_8).readLine());
      Http.Response html = Http.get(page, "/?" + page.getQuery());
      assertThat(html.head())
          .contains("Content-Security-Policy: default-src 'none'; script-src 'self';");
      assertThat(html.body()).contains("<title>Keepsake</title>");
      assertThat(Http.get(page, "/api/slots").json().get("slots")).isEmpty();
      assertThat(Http.get(page, "/api/problems").error())
          .isEqualTo("This needs a game.\nStart the inspector as 'keepsake inspect GAME'.");
      assertThat(folder).isEmptyDirectory();
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void aMissingGameIsNamed() {
    assertThat(Cli.run("inspect", "nowhere"))
        .isEqualTo(
            new Cli.Result(
                1, "", "There is no game at nowhere.\nGive a Lua file, or a folder of them.\n"));
  }
}
