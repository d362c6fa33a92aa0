package dev.keepsake.persistence.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import java.util.function.Supplier;

/** Words the errors of the profile. */
public final class ProfileErrors {
  /** What stands for the profile where a slot's name is expected. */
  public static final String NAME = "profile";

  private static final String START = "Cannot ";

  private ProfileErrors() {}

  /** Runs a step, and says what was being done if it fails and does not say so itself. */
  public static <T> T attempt(String verb, Object profile, Supplier<T> step) {
    try {
      return step.get();
    } catch (SaveException e) {
      if (e.problem().startsWith(START)) {
        throw e;
      }
      throw (e.reason() == Reason.MISSING ? missing() : e).during(START + verb + " " + profile);
    }
  }

  public static SaveException missing() {
    return new SaveException(
        Reason.MISSING,
        "there is no such generation",
        "A game writes its profile once that has changed. Its history lists the generations.");
  }
}
