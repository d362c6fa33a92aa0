package example.lantern.screens;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.Scaling;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;

/** Sprites, boxes and text, in units that do not depend on the window's size. */
final class Canvas implements Disposable {
  static final Color GOLD = Color.valueOf("ffd166");
  static final Color NIGHT = Color.valueOf("0d0f24");
  static final Color SLATE = Color.valueOf("2f3554");
  static final Color PANEL = Color.valueOf("0d0f24d8");

  private static final float WIDEST_LABEL = 760;

  private final Viewport viewport = new FitViewport(Lantern.WIDTH, Lantern.HEIGHT);
  private final SpriteBatch batch = new SpriteBatch();
  private final BitmapFont font = new BitmapFont();
  private final GlyphLayout layout = new GlyphLayout();
  private final Sprites sprites = new Sprites(Gdx.files.internal("sprites.txt").readString());

  void resize(int width, int height) {
    viewport.update(width, height, true);
    batch.setProjectionMatrix(viewport.getCamera().combined);
  }

  void begin() {
    ScreenUtils.clear(NIGHT);
    batch.begin();
  }

  /** Sends what the batch holds to the frame buffer. */
  void flush() {
    batch.flush();
  }

  void end() {
    batch.end();
  }

  /** Draws a sprite that stands on a point, with dots of a given size. */
  void sprite(String name, float x, float y, float dot, Color tint, boolean mirrored) {
    TextureRegion sprite = sprites.get(name);
    float width = sprite.getRegionWidth() * (mirrored ? -dot : dot);
    batch.setColor(tint);
    batch.draw(sprite, x - width / 2, y, width, sprite.getRegionHeight() * dot);
  }

  /** Fills a box with the middle of a picture, which cuts off a window's empty bars. */
  void picture(Texture picture, float x, float y, float width, float height) {
    Vector2 whole = Scaling.fill.apply(picture.getWidth(), picture.getHeight(), width, height);
    float side = (1 - width / whole.x) / 2;
    float top = (1 - height / whole.y) / 2;
    batch.setColor(Color.WHITE);
    batch.draw(picture, x, y, width, height, side, 1 - top, 1 - side, top);
  }

  void box(Color color, float x, float y, float width, float height) {
    batch.setColor(color);
    batch.draw(sprites.get("white"), x, y, width, height);
  }

  void text(String text, Color color, float x, float top, int align) {
    font.setColor(color);
    font.draw(batch, text, x, top, 0, align, false);
  }

  /** One line, cut short if it needs more room. */
  void line(String text, Color color, float x, float top, float room) {
    font.setColor(color);
    font.draw(batch, text, x, top, 0, text.length(), room, Align.left, false, "...");
  }

  /** Text on a panel that fits it, centred on {@code x} or ending there. */
  void label(String text, Color color, float x, float top, int align) {
    layout.setText(font, text, color, WIDEST_LABEL, Align.left, true);
    float left = x - (align == Align.center ? layout.width / 2 : layout.width);
    box(PANEL, left - 12, top - layout.height - 11, layout.width + 24, layout.height + 22);
    font.draw(batch, layout, left, top);
  }

  @Override
  public void dispose() {
    batch.dispose();
    font.dispose();
    sprites.dispose();
  }
}
