package dev.keepsake.tools.live.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JacksonException;
import dev.keepsake.data.DataException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.lang.System.Logger.Level;
import java.util.Map;

/** Answers each failure with a fitting status and {@code {"error": message}}. */
final class ErrorResponses {
  private ErrorResponses() {}

  static void addTo(RoutesConfig routes) {
    routes.exception(HttpResponseException.class, (e, request) -> send(request, e.getStatus(), e));
    routes.exception(Exception.class, (e, request) -> send(request, statusOf(e).getCode(), e));
  }

  private static HttpStatus statusOf(Exception e) {
    if (e instanceof DataException refused && refused.reason() == DataException.Reason.CONFLICT) {
      return HttpStatus.CONFLICT;
    } else if (e instanceof JacksonException
        || e.getClass().getName().startsWith("dev.keepsake.")) {
      return HttpStatus.BAD_REQUEST;
    }
    System.getLogger(ErrorResponses.class.getName()).log(Level.ERROR, "A request failed.", e);
    return HttpStatus.INTERNAL_SERVER_ERROR;
  }

  private static void send(Context request, int status, Exception e) {
    String message =
        e instanceof JacksonException malformed
            ? "The request is not the JSON that was expected: " + malformed.getOriginalMessage()
            : requireNonNullElse(e.getMessage(), e.toString());
    request.status(status).json(Map.of("error", message));
  }
}
