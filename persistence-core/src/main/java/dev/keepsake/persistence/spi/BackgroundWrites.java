package dev.keepsake.persistence.spi;

import java.util.concurrent.CompletableFuture;

/** Runs writes other than a slot's in order, on a thread that the JVM's exit waits for. */
public final class BackgroundWrites {
  private final SaveQueue queue = new SaveQueue();

  public CompletableFuture<Void> submit(Runnable write) {
    return queue.submit("", write);
  }
}
