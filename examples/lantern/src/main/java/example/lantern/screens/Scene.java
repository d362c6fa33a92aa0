package example.lantern.screens;

import static example.lantern.screens.Lantern.HEIGHT;
import static example.lantern.screens.Lantern.TILE;
import static example.lantern.screens.Lantern.WIDTH;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.Circle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Disposable;
import dev.keepsake.Keepsake;
import example.lantern.world.Actor;
import example.lantern.world.Engine;
import example.lantern.world.Tile;
import example.lantern.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Draws a world: the ground, the actors, and the dark between their lights. */
final class Scene implements Disposable {
  /** A tile's sprite has this many dots along each side. */
  private static final int DOTS = 8;

  private static final float DOT = (float) TILE / DOTS;
  private static final int SHADES = 6;

  private final Canvas canvas;
  private final Pixmap dark =
      new Pixmap(World.COLUMNS * DOTS, World.ROWS * DOTS, Pixmap.Format.RGBA8888);
  private final Texture darkTexture = new Texture(dark);

  Scene(Canvas canvas) {
    this.canvas = canvas;
    dark.setBlending(Pixmap.Blending.None);
  }

  void draw(Keepsake game, World world) {
    int beat = (int) (game.threads().gameTime() / 160);
    for (int y = 0; y < World.ROWS; y++) {
      for (int x = 0; x < World.COLUMNS; x++) {
        Tile tile = world.tile(x, y);
        boolean isCliff = tile == Tile.ROCK && world.tile(x, y - 1) != Tile.ROCK;
        boolean isSurf = tile == Tile.WATER && !world.isSolid(x, y + 1);
        String name = isCliff ? "cliff" : isSurf ? "surf" : tile.name().toLowerCase(Locale.ROOT);
        drawTile(name, x, y, tile == Tile.WATER ? beat / 5 : 0);
      }
    }
    List<Circle> lights = new ArrayList<>();
    List<Actor> backToFront = new ArrayList<>();
    world.actors.forEach(backToFront::add);
    backToFront.sort(Comparator.comparingDouble(actor -> -actor.position.y));
    for (Actor actor : backToFront) {
      Vector2 at = actor.position;
      float bounce = actor.heading.isZero() ? 0 : beat % 2 * DOT / 2;
      float bottom = (at.y - 0.5f) * TILE + bounce;
      canvas.sprite(actor.kind, at.x * TILE, bottom, DOT, actor.tint, actor.facesLeft);
      float glow = Engine.kind(game, actor).glow();
      if (glow > 0) {
        lights.add(new Circle(at, glow));
      }
    }
    boolean bright = game.globals().get("Options").get("bright").toboolean();
    drawDark(bright ? world.darkness / 2 : world.darkness, lights);
  }

  /** The lighthouse on its rock, behind the menu. */
  void drawBackdrop() {
    for (int y = 0; y < World.ROWS; y++) {
      for (int x = 0; x < World.COLUMNS; x++) {
        drawTile("water", x, y, 0);
      }
    }
    for (int x = 2; x < 7; x++) {
      drawTile("cliff", x, 2, 0);
      drawTile(x == 2 ? "flowers" : "grass", x, 3, 0);
    }
    canvas.sprite("lamp", 4.5f * TILE, 3.2f * TILE, 2 * DOT, Color.WHITE, false);
    canvas.sprite("ship", 19.5f * TILE, 4 * TILE, 1.6f * DOT, Color.WHITE, true);
    drawDark(0.8f, List.of(new Circle(4.5f, 7, 9), new Circle(19.5f, 5, 4)));
  }

  /** Mirrors some tiles, so that the ground does not look like wallpaper. */
  private void drawTile(String name, int x, int y, int beat) {
    boolean mirrored = (x * 7 + y * y * 3 + x * y + beat) % 3 == 0;
    canvas.sprite(name, (x + 0.5f) * TILE, y * TILE, DOT, Color.WHITE, mirrored);
  }

  private void drawDark(float darkness, List<Circle> lights) {
    Color night = Canvas.NIGHT;
    for (int row = 0; row < dark.getHeight(); row++) {
      for (int column = 0; column < dark.getWidth(); column++) {
        float x = (column + 0.5f) / DOTS;
        float y = World.ROWS - (row + 0.5f) / DOTS;
        float shade = 1;
        for (Circle light : lights) {
          float share = Vector2.dst2(x, y, light.x, light.y) / (light.radius * light.radius);
          shade = Math.min(shade, (float) (int) (share * SHADES) / SHADES);
        }
        dark.drawPixel(column, row, Color.rgba8888(night.r, night.g, night.b, darkness * shade));
      }
    }
    darkTexture.draw(dark, 0, 0);
    canvas.picture(darkTexture, 0, 0, WIDTH, HEIGHT);
    canvas.flush();
  }

  @Override
  public void dispose() {
    dark.dispose();
    darkTexture.dispose();
  }
}
