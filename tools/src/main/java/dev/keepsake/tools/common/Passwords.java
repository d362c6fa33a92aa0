package dev.keepsake.tools.common;

import java.util.List;
import java.util.regex.Pattern;

/** Keeps the passwords in database URLs out of messages, which end up in logs and tickets. */
public final class Passwords {
  static final Pattern URL = Pattern.compile("(?is)(jdbc:|postgres(ql)?://).*");
  private static final Pattern SECRET = Pattern.compile("(?is)(?<=//).*@|(?<=[?;&]).*");

  private Passwords() {}

  /** Returns the message with each URL among the arguments cut down to its host and database. */
  public static String hide(String message, List<String> args) {
    String hidden = message;
    for (String arg : args) {
      for (var match : URL.matcher(arg).results().toList()) {
        hidden = hidden.replace(match.group(), hide(match.group()));
        // As a file's path, a URL is printed with single slashes.
        String path = match.group().replaceAll("/+", "/").replaceFirst("/$", "");
        hidden = hidden.replace(path, hide(match.group()));
      }
    }
    return hidden;
  }

  static String hide(String url) {
    // An @ may be in a password on either side of the ?, so then nothing after // is shown.
    return url.matches("(?s).*[?;&].*@.*")
        ? url.replaceFirst("(?s)(//|[?;&]).*", "$1...")
        : SECRET.matcher(url).replaceAll("...");
  }
}
