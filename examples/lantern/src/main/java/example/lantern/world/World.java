package example.lantern.world;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The running map. Scripts have it as the global {@code World}, and fill it. */
public final class World {
  public static final int COLUMNS = 24;
  public static final int ROWS = 14;

  private static final float BODY_RADIUS = 0.3f;

  public final Array<Actor> actors = new Array<>();

  /** From 0 for daylight to 1 for none. */
  public float darkness;

  private final Tile[] ground = new Tile[COLUMNS * ROWS];

  public World() {
    Arrays.fill(ground, Tile.WATER);
  }

  public void lay(int x, int y, String tile) {
    ground[y * COLUMNS + x] = Tile.valueOf(tile.toUpperCase(Locale.ROOT));
  }

  /** Beyond the map's edge there is rock. */
  public Tile tile(int x, int y) {
    return x < 0 || y < 0 || x >= COLUMNS || y >= ROWS ? Tile.ROCK : ground[y * COLUMNS + x];
  }

  public boolean isSolid(float x, float y) {
    return tile(MathUtils.floor(x), MathUtils.floor(y)).solid;
  }

  /** Puts a new actor in the middle of a tile. */
  public Actor spawn(String kind, int x, int y) {
    Actor actor = new Actor();
    actor.kind = kind;
    actor.position.set(x + 0.5f, y + 0.5f);
    actors.add(actor);
    return actor;
  }

  public void remove(Actor actor) {
    actors.removeValue(actor, true);
  }

  /** The first actor of a kind. */
  public @Nullable Actor find(String kind) {
    for (int i = 0; i < actors.size; i++) {
      if (actors.get(i).kind.equals(kind)) {
        return actors.get(i);
      }
    }
    return null;
  }

  /** Moves an actor along its heading, sliding along whatever is in the way. */
  void move(Actor actor, float distance) {
    Vector2 at = actor.position;
    float x = at.x + actor.heading.x * distance;
    float y = at.y + actor.heading.y * distance;
    boolean floats = tile((int) at.x, (int) at.y) == Tile.WATER;
    if (floats || hasRoom(x, at.y)) {
      at.x = x;
    }
    if (floats || hasRoom(at.x, y)) {
      at.y = y;
    }
    if (actor.heading.x != 0) {
      actor.facesLeft = actor.heading.x < 0;
    }
  }

  private boolean hasRoom(float x, float y) {
    return !isSolid(x - BODY_RADIUS, y - BODY_RADIUS)
        && !isSolid(x + BODY_RADIUS, y - BODY_RADIUS)
        && !isSolid(x - BODY_RADIUS, y + BODY_RADIUS)
        && !isSolid(x + BODY_RADIUS, y + BODY_RADIUS);
  }
}
