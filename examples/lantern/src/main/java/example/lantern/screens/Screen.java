package example.lantern.screens;

/** What the window shows. */
interface Screen {
  /** Draws a frame, and ends it for Keepsake. */
  void render();

  void press(int key);

  default void close() {}
}
