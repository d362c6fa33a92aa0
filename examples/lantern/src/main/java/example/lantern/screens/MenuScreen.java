package example.lantern.screens;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The title, and the menu of a paused game. */
final class MenuScreen implements Screen {
  private record Item(String label, Runnable action) {}

  private final Lantern app;
  private final List<Item> items = new ArrayList<>();
  private int chosen;

  MenuScreen(Lantern app) {
    this.app = app;
    boolean hasSaves = !app.game().listSaves().isEmpty();
    if (app.isPlaying()) {
      items.add(new Item("Resume", this::play));
      items.add(new Item("Save", this::save));
    } else if (hasSaves) {
      items.add(new Item("Continue", this::continueGame));
    }
    if (hasSaves) {
      items.add(new Item("Load", () -> app.open(new LoadScreen(app))));
    }
    items.add(new Item("New game", this::newGame));
    items.add(new Item("Quit", Gdx.app::exit));
  }

  private void play() {
    app.open(new PlayScreen(app));
  }

  private void continueGame() {
    app.game().saves().loadNewest().ifPresent(loaded -> play());
  }

  private void save() {
    // Each gets a slot of its own. The load screen shows the name that the scripts give it.
    app.game().save(UUID.randomUUID().toString());
    play();
  }

  private void newGame() {
    app.game().saves().tryAutoSave();
    app.game().newGame();
    play();
  }

  @Override
  public void press(int key) {
    switch (key) {
      case Keys.UP, Keys.W -> chosen = Math.floorMod(chosen - 1, items.size());
      case Keys.DOWN, Keys.S -> chosen = Math.floorMod(chosen + 1, items.size());
      case Keys.ENTER, Keys.SPACE -> items.get(chosen).action().run();
      case Keys.ESCAPE -> {
        if (app.isPlaying()) {
          play();
        }
      }
      default -> {}
    }
  }

  @Override
  public void render() {
    Canvas canvas = app.canvas;
    float middle = Lantern.WIDTH / 2f;
    app.scene.drawBackdrop();
    canvas.sprite("title", middle, 400, 14, Canvas.GOLD, false);
    for (int i = 0; i < items.size(); i++) {
      float top = 350 - 44 * i;
      canvas.box(i == chosen ? Canvas.GOLD : Canvas.PANEL, middle - 100, top - 36, 200, 36);
      Color ink = i == chosen ? Color.BLACK : Color.WHITE;
      canvas.text(items.get(i).label(), ink, middle, top - 12, Align.center);
    }
    String keys =
        "Arrows or WASD: walk      F5: quick save      F9: load the newest      Esc: menu";
    canvas.label(keys, Color.LIGHT_GRAY, middle, 36, Align.center);
    canvas.label("B: bright picture      T: slow text", Color.LIGHT_GRAY, middle, 70, Align.center);
    app.keepsake.endPausedFrame();
  }
}
