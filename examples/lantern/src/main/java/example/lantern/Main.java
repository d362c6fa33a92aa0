package example.lantern;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import example.lantern.screens.Lantern;
import example.lantern.world.Engine;

/** Opens the window. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
    window.setTitle(Engine.NAME);
    window.setWindowedMode(Lantern.WIDTH, Lantern.HEIGHT);
    window.setForegroundFPS(60);
    window.disableAudio(true);
    new Lwjgl3Application(new Lantern(), window);
  }
}
