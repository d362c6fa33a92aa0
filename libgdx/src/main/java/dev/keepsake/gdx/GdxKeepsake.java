package dev.keepsake.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.LifecycleListener;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.gdx.internal.GdxScripts;
import dev.keepsake.gdx.internal.GdxTypes;
import dev.keepsake.gdx.internal.LastFrame;
import dev.keepsake.gdx.internal.Thumbnails;
import dev.keepsake.persistence.SaveStore;
import java.util.Optional;
import org.luaj.vm2.LuaValue;

/**
 * A {@link Keepsake} that follows a libGDX application: it reloads scripts as they are edited,
 * gives each save a thumbnail, autosaves on pause and on exit, and then closes. It belongs to the
 * rendering thread.
 *
 * <pre>{@code
 * public void create() {
 *   keepsake = GdxKeepsake.start(GdxKeepsake.builder("My Game", "scripts"));
 * }
 *
 * public void render() {
 *   drawTheWorld();
 *   keepsake.endFrame();
 *   drawTheHud();
 * }
 * }</pre>
 */
public final class GdxKeepsake {
  /** A longer frame was a stall, such as a load or a dragged window, and not play. */
  private static final double LONGEST_FRAME_SECONDS = 0.25;

  private static final String TAG = "Keepsake";

  private final Keepsake game;
  private final LastFrame lastFrame = new LastFrame();

  private GdxKeepsake(Keepsake game) {
    this.game = game;
  }

  /**
   * A builder with the scripts, saves in the player's own folder, notices in the application's log,
   * and libGDX's vectors, shapes, colours and collections savable. Any of it can be set again. It
   * needs no running application, so tests and tools can build the same game.
   *
   * @param name the game's name, for {@link SaveStore#ofPlayer}
   * @param scripts the internal folder of the scripts and data assets, on disk or in the jar
   */
  public static KeepsakeBuilder builder(String name, String scripts) {
    return GdxScripts.useInternal(defaults(name), scripts);
  }

  /** As {@link #builder(String, String)}, for scripts in any kind of file. */
  public static KeepsakeBuilder builder(String name, FileHandle scripts) {
    return GdxScripts.use(defaults(name), scripts);
  }

  private static KeepsakeBuilder defaults(String name) {
    KeepsakeBuilder builder = Keepsake.builder().saves(SaveStore.ofPlayer(name));
    new GdxTypes(builder).register();
    return Gdx.app == null ? builder : builder.notices(GdxKeepsake::log);
  }

  private static void log(Notice notice) {
    Gdx.app.error(TAG, notice.message());
  }

  /**
   * Builds the game and joins it to the application. Call it from {@code create}.
   *
   * @throws KeepsakeException as {@link KeepsakeBuilder#build} does
   */
  public static GdxKeepsake start(KeepsakeBuilder builder) {
    if (Gdx.app == null) {
      throw new IllegalStateException(
          "GdxKeepsake.start needs a running libGDX application."
              + "\nCall it from create(). Without an application, call build() on the builder.");
    }
    GdxKeepsake started = new GdxKeepsake(builder.build());
    started.join();
    return started;
  }

  private void join() {
    game.reloadOnChange(true);
    game.onMessage("GatherGameMetadata", arguments -> addThumbnail(arguments.arg1()));
    game.onMessage("NewGame", unused -> lastFrame.forget());
    game.onMessage("LoadGame", unused -> lastFrame.forget());
    Gdx.app.addLifecycleListener(new Lifecycle());
  }

  private void addThumbnail(LuaValue metadata) {
    if (metadata.rawget("thumbnail").isnil()) {
      lastFrame
          .read()
          .map(Thumbnails::encodeAndDispose)
          .ifPresent(png -> metadata.rawset("thumbnail", LuaValue.valueOf(png)));
    }
  }

  /** The game itself, for everything that has nothing to do with libGDX. */
  public Keepsake game() {
    return game;
  }

  /**
   * Ends a frame of play. What has been drawn so far is the thumbnail of any save until the next
   * call. Game time then advances by the frame's length, or a quarter of a second if that is less.
   */
  public void endFrame() {
    lastFrame.keep();
    game.endFrame(Math.min(Gdx.graphics.getDeltaTime(), LONGEST_FRAME_SECONDS));
  }

  /** Ends a frame of a menu. No time passes and the thumbnail stays, but saves and reloads land. */
  public void endPausedFrame() {
    game.deliver();
  }

  /**
   * A slot's thumbnail as a new texture, which the caller disposes. It is empty if the save has
   * none, or none that can be shown, so that no file can keep a load screen from opening.
   */
  public Optional<Texture> thumbnail(String slot) {
    try {
      return game.saves().thumbnail(slot).flatMap(Thumbnails::toTexture);
    } catch (KeepsakeException e) {
      Gdx.app.debug(TAG, e.getMessage());
      return Optional.empty();
    }
  }

  /** Every backend pauses on the way out, and tells this before the game's own listener. */
  private final class Lifecycle implements LifecycleListener {
    @Override
    public void pause() {
      game.saves().tryAutoSave();
    }

    @Override
    public void resume() {}

    @Override
    public void dispose() {
      try {
        game.close();
      } finally {
        lastFrame.dispose();
      }
    }
  }
}
