package dev.keepsake.internal.game;

import dev.keepsake.Keepsake;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets the QA kit and the tools see inside an instance, without widening the public API. */
public final class Engines {
  private static volatile @Nullable Function<Keepsake, Engine> access;

  private Engines() {}

  /** Called once, by {@link Keepsake}. */
  public static void grant(Function<Keepsake, Engine> engineOf) {
    access = engineOf;
  }

  public static Engine of(Keepsake game) {
    return Objects.requireNonNull(access).apply(game);
  }
}
