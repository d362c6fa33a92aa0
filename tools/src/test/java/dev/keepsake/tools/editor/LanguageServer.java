package dev.keepsake.tools.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs the real lua-language-server. Without it a test is skipped, or fails in CI. */
final class LanguageServer {
  private static final Pattern EXPECTED = Pattern.compile(".*-- ([a-z]+(?:-[a-z]+)+)");

  private LanguageServer() {}

  /** Returns a folder's warnings, each as {@code main.lua:3 undefined-global}. */
  static List<String> check(Path workspace, Path scratch) throws IOException, InterruptedException {
    Path report = scratch.resolve("check.json");
    Process server;
    try {
      server =
          new ProcessBuilder(
                  "lua-language-server",
                  "--check=" + workspace,
                  "--check_format=json",
                  "--check_out_path=" + report,
                  "--logpath=" + scratch.resolve("log"),
                  "--metapath=" + scratch.resolve("meta"))
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      assumeTrue(System.getenv("CI") != null, "lua-language-server is not installed");
      throw e;
    }
    String printed = new String(server.getInputStream().readAllBytes(), UTF_8);
    server.waitFor();
    if (!Files.exists(report)) {
      throw new AssertionError(printed);
    }
    List<String> warnings = new ArrayList<>();
    for (Map.Entry<String, JsonNode> file :
        new ObjectMapper().readTree(report.toFile()).properties()) {
      String name = file.getKey().substring(file.getKey().lastIndexOf('/') + 1);
      for (JsonNode each : file.getValue()) {
        int line = each.at("/range/start/line").asInt() + 1;
        warnings.add(name + ":" + line + " " + each.get("code").asText());
      }
    }
    return warnings;
  }

  /** The warnings that a script's comments name, as in {@code print(Glod) -- undefined-global}. */
  static List<String> expectedIn(String name, String script) {
    List<String> warnings = new ArrayList<>();
    List<String> lines = script.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher comment = EXPECTED.matcher(lines.get(i));
      if (comment.matches()) {
        warnings.add(name + ":" + (i + 1) + " " + comment.group(1));
      }
    }
    return warnings;
  }
}
