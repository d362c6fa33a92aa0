package dev.keepsake.tools.live.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses every request that lacks the token, or that comes by way of another site. */
final class RequestGuard {
  private static final String BEARER = "Bearer ";

  /**
   * The page's files have the token in their path. A script's relative imports keep the path, but
   * would lose a query.
   */
  private static final Pattern IN_PATH = Pattern.compile("/files/([^/]+)/.*");

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
              + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cache-Control",
          "no-store",
          "Referrer-Policy",
          "same-origin",
          "X-Content-Type-Options",
          "nosniff");

  private final String token = secret();

  private final Set<String> tickets = ConcurrentHashMap.newKeySet();

  private static String secret() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  String token() {
    return token;
  }

  String newTicket() {
    String ticket = secret();
    tickets.add(ticket);
    return ticket;
  }

  void addTo(RoutesConfig routes) {
    routes.before(this::check);
  }

  private void check(Context request) {
    HEADERS.forEach(request::header);
    int port = request.req().getLocalPort();
    String host = requireNonNullElse(request.header("Host"), "").toLowerCase(Locale.ROOT);
    String origin = request.header("Origin");
    if (!host.equals(LocalServer.HOST + ":" + port) && !host.equals("localhost:" + port)) {
      throw new ForbiddenResponse("The request names another host.\nUse 127.0.0.1 or localhost.");
    } else if (origin != null && !origin.equals("http://" + host)) {
      throw new ForbiddenResponse("The request comes from another site.");
    } else if (tickets.remove(Requests.text(request, "ticket"))) {
      request.redirect("/?token=" + token);
      request.skipRemainingHandlers();
    } else if (!MessageDigest.isEqual(offered(request).getBytes(UTF_8), token.getBytes(UTF_8))) {
      request.header("WWW-Authenticate", "Bearer");
      throw new UnauthorizedResponse(
          "The token is missing or wrong.\nUse the whole address that the game or keepsake printed.");
    }
  }

  private static String offered(Context request) {
    String header = requireNonNullElse(request.header("Authorization"), "");
    if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return header.substring(BEARER.length());
    }
    Matcher path = IN_PATH.matcher(request.path());
    return path.matches() ? path.group(1) : requireNonNullElse(request.queryParam("token"), "");
  }
}
