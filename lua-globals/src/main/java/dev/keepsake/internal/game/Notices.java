package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tells the game of what fails no call. */
public final class Notices {
  private final Consumer<Notice> listener;
  private final Set<String> warned = new HashSet<>();

  Notices(Consumer<Notice> listener) {
    this.listener = listener;
  }

  public void send(Notice.Kind kind, String message) {
    listener.accept(new Notice(kind, message));
  }

  /** Whether this is the first time that a subject comes up. */
  boolean isFirst(String subject) {
    return warned.add(subject);
  }

  /** Warns, unless a warning about the same {@code subject} has been given. */
  void warnOnce(String subject, Supplier<String> message) {
    if (isFirst(subject)) {
      send(Notice.Kind.WARNING, message.get());
    }
  }
}
