package dev.keepsake.tools.live.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;

/** Reads a request's parameters, and refuses it if they are malformed. */
public final class Requests {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(
              DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
              DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  private static final int MAX_UPLOAD_MIB = 512;

  private Requests() {}

  /** The body as a file's bytes. */
  public static byte[] upload(Context request) throws IOException {
    long length = request.req().getContentLengthLong();
    if (length < 0 || length > (long) MAX_UPLOAD_MIB << 20) {
      throw new HttpResponseException(
          HttpStatus.CONTENT_TOO_LARGE.getCode(),
          "The inspector takes files of up to " + MAX_UPLOAD_MIB + " MiB, whose length is given.");
    }
    return request.bodyInputStream().readAllBytes();
  }

  /** The body as a record, none of whose components may be absent or null. */
  public static <T extends Record> T body(Context request, Class<T> type) throws IOException {
    T body = JSON.readValue(request.bodyAsBytes(), type);
    if (body == null) {
      throw new BadRequestResponse("The request needs a JSON object.");
    }
    return body;
  }

  /** A query parameter, which is empty if it is absent. */
  public static String text(Context request, String name) {
    return requireNonNullElse(request.queryParam(name), "");
  }

  /** A query parameter that counts something, which is 0 if it is absent. */
  public static int count(Context request, String name) {
    return count(text(request, name), name);
  }

  /** Likewise for a parameter that is repeated. */
  public static List<Integer> counts(Context request, String name) {
    return request.queryParams(name).stream().map(text -> count(text, name)).toList();
  }

  private static int count(String text, String name) {
    if (!text.matches("\\d{0,9}")) {
      throw new BadRequestResponse("The " + name + " must be a whole number from 0 up.");
    }
    return text.isEmpty() ? 0 : Integer.parseInt(text);
  }
}
