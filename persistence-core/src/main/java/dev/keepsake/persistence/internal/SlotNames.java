package dev.keepsake.persistence.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The rules for the names of slots and owners, which are the same in every store. */
public final class SlotNames {
  public static final int MAX_LENGTH = 4096;

  private SlotNames() {}

  /** Throws {@link SaveException} unless a name is text. {@code what} is "slot" or "owner". */
  public static void check(String what, String name) {
    String subject = "the " + what + "'s name ";
    if (name.isEmpty()) {
      throw invalid(subject + "is empty", "Give it at least one character.");
    } else if (name.codePointCount(0, name.length()) > MAX_LENGTH) {
      throw invalid(subject + "has more than " + MAX_LENGTH + " characters", "Shorten it.");
    } else if (!UTF_8.newEncoder().canEncode(name)) {
      throw invalid(subject + "holds half of a character", "Do not cut text inside an emoji.");
    }
  }

  private static SaveException invalid(String problem, String remedy) {
    return new SaveException(Reason.INVALID, problem, remedy);
  }

  /** Returns 32 hexadecimal digits that stand for a name where it would be too long. */
  public static String digest(String name) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(name.getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256.", e);
    }
  }
}
