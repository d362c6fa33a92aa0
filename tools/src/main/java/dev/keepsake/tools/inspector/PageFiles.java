package dev.keepsake.tools.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.tools.live.http.Requests;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page, its modules and Tabulator from the class path. */
final class PageFiles {
  private static final String TABULATOR =
      "/META-INF/resources/webjars/tabulator-tables/6.3.1/dist/";
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "tabulator.js", TABULATOR + "js/tabulator_esm.min.js",
          "tabulator.css", TABULATOR + "css/tabulator.min.css");
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
  private static final Pattern NAME = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(js|css|svg)");

  private PageFiles() {}

  static void addTo(RoutesConfig routes) {
    routes.get("/", PageFiles::page);
    routes.get("/files/{token}/<name>", PageFiles::file);
  }

  private static void page(Context request) throws IOException {
    String token = URLEncoder.encode(Requests.text(request, "token"), UTF_8);
    String html = new String(read("page/index.html"), UTF_8).replace("{token}", token);
    request.contentType("text/html; charset=utf-8").result(html.getBytes(UTF_8));
  }

  private static void file(Context request) throws IOException {
    Matcher name = NAME.matcher(request.pathParam("name"));
    if (!name.matches()) {
      throw missing();
    }
    request.contentType(TYPES.get(name.group(1)) + "; charset=utf-8");
    request.result(read(LIBRARIES.getOrDefault(name.group(), "page/" + name.group())));
  }

  private static byte[] read(String resource) throws IOException {
    try (InputStream in = PageFiles.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw missing();
      }
      return in.readAllBytes();
    }
  }

  private static NotFoundResponse missing() {
    return new NotFoundResponse("The page has no such file.");
  }
}
