package example.lantern.screens;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.graphics.Color;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.files.UserFolders;
import dev.keepsake.gdx.GdxKeepsake;
import example.lantern.world.Engine;
import example.lantern.world.World;
import org.luaj.vm2.LuaValue;

/** The application: it starts Keepsake, and hands frames and keys to the screen that is open. */
@SuppressWarnings("NullAway.Init") // libGDX calls create() first.
public final class Lantern extends ApplicationAdapter {
  static final int TILE = 40;
  public static final int WIDTH = World.COLUMNS * TILE;
  public static final int HEIGHT = World.ROWS * TILE;

  Engine engine;
  GdxKeepsake keepsake;
  Canvas canvas;
  Scene scene;

  private final Toast toast = new Toast();
  private Screen screen;

  @Override
  public void create() {
    engine = new Engine();
    KeepsakeBuilder builder = engine.builder().mods(UserFolders.data(Engine.NAME).resolve("mods"));
    keepsake = GdxKeepsake.start(builder.notices(notice -> complain(notice.message())));
    game().onMessage("OptionChanged", text -> toast.show(text.tojstring(1), Color.WHITE));
    game().onMessage("SaveGameDone", unused -> toast.show("Saved", Color.WHITE));
    game().onMessage("ReloadLua", unused -> toast.show("Reloaded the scripts", Color.WHITE));

    canvas = new Canvas();
    scene = new Scene(canvas);
    screen = new MenuScreen(this);
    Gdx.input.setInputProcessor(
        new InputAdapter() {
          @Override
          public boolean keyDown(int key) {
            press(key);
            return true;
          }
        });
  }

  /** Keys save and load. If that fails the game is as it was, so it need only say why. */
  private void press(int key) {
    try {
      switch (key) {
        case Keys.B -> game().send("ToggleOption", LuaValue.valueOf("bright"));
        case Keys.T -> game().send("ToggleOption", LuaValue.valueOf("slow_text"));
        default -> screen.press(key);
      }
    } catch (KeepsakeException e) {
      complain(String.valueOf(e.getMessage()));
    }
  }

  private void complain(String message) {
    Gdx.app.error(Engine.NAME, message);
    toast.show(message, Color.SALMON);
  }

  Keepsake game() {
    return keepsake.game();
  }

  /** Whether a game is running, which is always on a map. */
  boolean isPlaying() {
    return game().mapName().isPresent();
  }

  void open(Screen next) {
    screen.close();
    screen = next;
  }

  @Override
  public void render() {
    canvas.begin();
    screen.render();
    toast.draw(canvas);
    canvas.end();
  }

  @Override
  public void resize(int width, int height) {
    canvas.resize(width, height);
  }

  /** Keepsake has autosaved and closed by now. */
  @Override
  public void dispose() {
    screen.close();
    scene.dispose();
    canvas.dispose();
  }
}
