package example.lantern.world;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.Variable;
import dev.keepsake.data.TableRef;
import dev.keepsake.gdx.GdxKeepsake;
import dev.keepsake.persistence.Lifetime;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;

/** The Java half of the game: what it declares, and the step that moves it. It draws nothing. */
public final class Engine {
  public static final String NAME = "Keepsake Lantern";

  private static final float STEP_MILLISECONDS = 8;
  private static final float REACH = 0.7f;

  private final KeepsakeBuilder builder =
      GdxKeepsake.builder(NAME, "scripts")
          .savable(Actor.class, Tile.class)
          .dataType("lantern.Kind", Kind.class);

  private final Variable<World> world = builder.mapVar("World", World.class, World::new);

  public Engine() {
    // Steps of game time, so that the frame rate changes nothing.
    builder.beforeScripts(
        game -> game.threads().repeat(Lifetime.GAME, "Step", STEP_MILLISECONDS, () -> step(game)));
  }

  public KeepsakeBuilder builder() {
    return builder;
  }

  /** A load or a new map replaces the world, so ask for it in each frame. */
  public World world(Keepsake game) {
    return world.get(game);
  }

  /** A kind that has no row yet stands still, and gives no light. */
  public static Kind kind(Keepsake game, Actor actor) {
    TableRef<Kind> kinds = game.data().table("kinds").as(Kind.class);
    return kinds.has(actor.kind) ? kinds.row(actor.kind) : new Kind(0, 0);
  }

  /** Turns the hero towards a direction, or stops them with none. */
  public void steer(Keepsake game, float x, float y) {
    Actor hero = world(game).find("hero");
    if (hero != null) {
      hero.heading.set(x, y).nor();
    }
  }

  private void step(Keepsake game) {
    World here = world(game);
    Actor hero = here.find("hero");
    Actor touched = null;
    for (Actor actor : here.actors) {
      if (!actor.heading.isZero()) {
        here.move(actor, kind(game, actor).speed() * STEP_MILLISECONDS / 1000);
      }
      if (hero == null || actor == hero || actor.position.dst(hero.position) > REACH) {
        actor.touchesHero = false;
      } else if (!actor.touchesHero) {
        touched = actor;
      }
    }
    // After the loop, and one in a step, since the rules may remove actors or change the map.
    if (touched != null) {
      touched.touchesHero = true;
      game.send("Touched", CoerceJavaToLua.coerce(touched));
    }
  }
}
