package example.lantern.screens;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Align;

/** A message in the corner, for as long as it takes to read. */
final class Toast {
  private String text = "";
  private Color color = Color.WHITE;
  private float secondsLeft;

  void show(String message, Color in) {
    text = message;
    color = in;
    secondsLeft = 1.5f + message.length() / 20f;
  }

  void draw(Canvas canvas) {
    if (secondsLeft > 0) {
      secondsLeft -= Gdx.graphics.getDeltaTime();
      canvas.label(text, color, Lantern.WIDTH - 20, Lantern.HEIGHT - 58, Align.right);
    }
  }
}
