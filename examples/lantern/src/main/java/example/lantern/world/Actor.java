package example.lantern.world;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import org.luaj.vm2.LuaTable;

/** Anything that stands on a map. Java moves it, and {@code actors.lua} says what it does. */
public final class Actor {
  /** Names its sprite, its {@link Kind} and its rules. */
  public String kind = "";

  /** Its centre, in tiles from the bottom left. */
  public final Vector2 position = new Vector2();

  public final Vector2 heading = new Vector2();
  public final Color tint = new Color(Color.WHITE);
  public boolean facesLeft;

  /** Whatever the scripts want to remember about it. */
  public final LuaTable notes = new LuaTable();

  /** Saved, or a load would greet the keeper a second time. */
  boolean touchesHero;
}
