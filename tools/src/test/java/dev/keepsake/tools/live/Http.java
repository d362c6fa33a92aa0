package dev.keepsake.tools.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;

/** Sends a server of the tests one request, with exactly the headers given. */
public final class Http {
  public record Response(int status, String head, String body) {
    public JsonNode json() throws IOException {
      return new ObjectMapper().readTree(body);
    }

    public String error() throws IOException {
      return json().path("error").asText();
    }
  }

  private Http() {}

  public static Response get(URI page, String path) throws IOException {
    return send(page, "GET " + path, "", host(page), bearer(page));
  }

  public static Response post(URI page, String path, String body) throws IOException {
    return send(page, "POST " + path, body, host(page), bearer(page));
  }

  static String host(URI page) {
    return "Host: " + page.getAuthority();
  }

  static String bearer(URI page) {
    return "Authorization: Bearer " + page.getQuery().replace("token=", "");
  }

  static Response send(URI page, String request, String body, String... headers)
      throws IOException {
    try (Socket socket = new Socket(page.getHost(), page.getPort())) {
      String length = "Content-Length: " + body.getBytes(UTF_8).length;
      String text =
          String.join(
              "\r\n", request + " HTTP/1.0", String.join("\r\n", headers), length, "", body);
      socket.getOutputStream().write(text.getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Response(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    }
  }
}
