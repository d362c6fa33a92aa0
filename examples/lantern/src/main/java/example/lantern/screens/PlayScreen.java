package example.lantern.screens;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;
import dev.keepsake.Keepsake;
import org.luaj.vm2.Globals;

/** The running game. */
record PlayScreen(Lantern app) implements Screen {
  @Override
  public void press(int key) {
    switch (key) {
      case Keys.F5 -> {
        // The outcome comes as SaveGameDone, or as a notice.
        var unused = app.game().quickSaveAsync();
      }
      case Keys.F9 -> app.game().saves().loadNewest();
      case Keys.ESCAPE -> app.open(new MenuScreen(app));
      default -> {}
    }
  }

  @Override
  public void render() {
    if (!app.isPlaying()) {
      app.open(new MenuScreen(app));
      return;
    }
    Keepsake game = app.game();
    app.engine.steer(
        game,
        held(Keys.RIGHT, Keys.D) - held(Keys.LEFT, Keys.A),
        held(Keys.UP, Keys.W) - held(Keys.DOWN, Keys.S));
    app.scene.draw(game, app.engine.world(game));
    // Between the two, so that thumbnails show the world and nothing over it.
    app.keepsake.endFrame();
    drawStatus(game.globals());
  }

  private static int held(int key, int other) {
    return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyPressed(other) ? 1 : 0;
  }

  private void drawStatus(Globals globals) {
    Canvas canvas = app.canvas;
    float bar = Lantern.HEIGHT - 36;
    canvas.box(Canvas.PANEL, 0, bar, Lantern.WIDTH, 36);
    for (int i = 0; i < globals.get("Hearts").toint(); i++) {
      canvas.sprite("heart", 26 + 28 * i, bar + 6, 3, Color.WHITE, false);
    }
    for (int i = 0; i < globals.get("Oil").toint(); i++) {
      canvas.sprite("flask", Lantern.WIDTH - 26 - 28 * i, bar + 6, 3, Color.WHITE, false);
    }
    float middle = Lantern.WIDTH / 2f;
    canvas.text(globals.get("Goal").tojstring(), Canvas.GOLD, middle, bar + 24, Align.center);
    if (globals.get("Speech").toboolean()) {
      canvas.label(globals.get("Speech").tojstring(), Color.WHITE, middle, 36, Align.center);
    }
  }
}
