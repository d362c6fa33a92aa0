package dev.keepsake.gdx;

import com.badlogic.gdx.ApplicationAdapter;

/** The first example of docs/libgdx.md. */
class MyGame extends ApplicationAdapter {
  GdxKeepsake keepsake;

  @Override
  public void create() {
    keepsake = GdxKeepsake.start(GdxKeepsake.builder("My Game", "scripts"));
    if (keepsake.game().saves().loadNewest().isEmpty()) {
      keepsake.game().newGame();
    }
  }

  @Override
  public void render() {
    // Draw the world here.
    keepsake.endFrame();
    // Draw what thumbnails should not show here.
  }
}
