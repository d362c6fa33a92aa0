package dev.keepsake.internal.values;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.game.Extension;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Engine.Mode;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** The mode, the end of a frame, and the work that waits for the game's thread until then. */
public final class Frames implements Extension {
  /** What else starts and stops with play. */
  public interface Follower {
    /** The mode is about to become this one. Throwing keeps it from that. */
    void enter(Mode mode);

    /** Catches up with a mode that someone else gave the store. */
    void follow();
  }

  private record Task(CompletableFuture<?> result, Runnable work) {}

  private final ExtensionHost host;
  private final ValuesFace face;
  private final Follower follower;
  private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
  private volatile boolean closed;

  /** Installs {@code engine}. */
  public Frames(ExtensionHost host, ValuesFace face, Follower follower) {
    this.host = host;
    this.face = face;
    this.follower = follower;
    host.extensions().add(this);
    Api.global(host, "engine")
        .procedure("setMode", args -> setMode(mode(args.arg1())))
        .function("mode", args -> LuaValue.valueOf(face.store().engine().mode().toString()))
        .procedure(
            "step", args -> end(args.isnil(1) ? 0 : Lua.number(args.arg1(), "A frame's length")));
  }

  private static Mode mode(LuaValue word) {
    return Stream.of(Mode.values())
        .filter(mode -> mode.toString().equals(word.tojstring()))
        .findFirst()
        .orElseThrow(() -> Lua.wrongType("The mode", "\"play\" or \"edit\"", word));
  }

  public void setMode(Mode mode) {
    follower.enter(mode);
    face.store().engine().setMode(mode);
  }

  public void end(double seconds) {
    if (seconds >= 0 && Double.isFinite(seconds)) {
      host.advanceTime().accept(seconds);
    }
    face.store().engine().endFrame(seconds);
    deliver();
  }

  public void deliver() {
    follower.follow();
    face.subscriptions.deliver();
    host.deliverSaves().run();
    if (tasks.isEmpty() || host.phase().scriptsAreRunning()) {
      return;
    }
    // Tasks that come meanwhile wait, or a busy thread could keep the frame from ending.
    for (int left = tasks.size(); left > 0; left--) {
      Task task = tasks.poll();
      if (task != null && !task.result.isDone()) {
        task.work.run();
      }
    }
  }

  /** May be called from any thread. */
  public <T extends @Nullable Object> CompletableFuture<T> submit(Supplier<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    tasks.add(new Task(result, () -> complete(result, work)));
    if (closed) {
      close();
    }
    return result;
  }

  private static <T extends @Nullable Object> void complete(
      CompletableFuture<T> result, Supplier<T> work) {
    try {
      result.complete(work.get());
    } catch (RuntimeException e) {
      result.completeExceptionally(e);
    } catch (Error e) {
      result.completeExceptionally(e);
      throw e;
    }
  }

  @Override
  public void close() {
    closed = true;
    for (Task task = tasks.poll(); task != null; task = tasks.poll()) {
      task.result.completeExceptionally(
          new KeepsakeException("The game was closed before it could run the task."));
    }
  }
}
