package example.lantern.screens;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Align;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.SlotInfo;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The saves as cards, newest first, a page at a time. */
final class LoadScreen implements Screen {
  private static final int COLUMNS = 3;
  private static final int PAGE = 2 * COLUMNS;
  private static final int PICTURE_WIDTH = 276;
  private static final int PICTURE_HEIGHT = PICTURE_WIDTH * Lantern.HEIGHT / Lantern.WIDTH;
  private static final int CAPTION_HEIGHT = 54;
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM, HH:mm", Locale.ENGLISH).withZone(ZoneId.systemDefault());

  private final Lantern app;
  private final List<SlotInfo> saves;
  private final Map<String, Optional<Texture>> thumbnails = new HashMap<>();
  private int chosen;

  LoadScreen(Lantern app) {
    this.app = app;
    this.saves = app.game().listSaves();
  }

  @Override
  public void press(int key) {
    switch (key) {
      case Keys.LEFT, Keys.A -> move(-1);
      case Keys.RIGHT, Keys.D -> move(1);
      case Keys.UP, Keys.W -> move(-COLUMNS);
      case Keys.DOWN, Keys.S -> move(COLUMNS);
      case Keys.ENTER, Keys.SPACE -> load();
      case Keys.ESCAPE -> app.open(new MenuScreen(app));
      default -> {}
    }
  }

  private void move(int cards) {
    chosen = MathUtils.clamp(chosen + cards, 0, Math.max(0, saves.size() - 1));
  }

  private void load() {
    if (!saves.isEmpty()) {
      app.game().load(saves.get(chosen).slot());
      app.open(new PlayScreen(app));
    }
  }

  @Override
  public void render() {
    int first = chosen - chosen % PAGE;
    int last = Math.min(first + PAGE, saves.size());
    String heading = "Saves %d to %d of %d      Enter: load      Esc: back";
    app.canvas.text(
        heading.formatted(first + 1, last, saves.size()), Color.LIGHT_GRAY, 42, 534, Align.left);
    for (int i = first; i < last; i++) {
      int column = i % COLUMNS;
      int row = i % PAGE / COLUMNS;
      drawCard(saves.get(i), i == chosen, 42 + column * 300, 334 - row * 240);
    }
    app.keepsake.endPausedFrame();
  }

  /** The place is that of the picture's bottom left corner. */
  private void drawCard(SlotInfo save, boolean isChosen, float x, float y) {
    Canvas canvas = app.canvas;
    float bottom = y - CAPTION_HEIGHT;
    float height = PICTURE_HEIGHT + CAPTION_HEIGHT;
    Color frame = isChosen ? Canvas.GOLD : Canvas.SLATE;
    canvas.box(frame, x - 3, bottom - 3, PICTURE_WIDTH + 6, height + 6);
    canvas.box(Canvas.NIGHT, x, bottom, PICTURE_WIDTH, height);
    thumbnails
        .computeIfAbsent(save.slot(), app.keepsake::thumbnail)
        .ifPresent(picture -> canvas.picture(picture, x, y, PICTURE_WIDTH, PICTURE_HEIGHT));

    SaveHeader header = save.header();
    float room = PICTURE_WIDTH - 20;
    List<String> missing = app.game().mods().missingFrom(save);
    canvas.line(
        header == null ? save.slot() : header.displayName(), Color.WHITE, x + 10, y - 10, room);
    if (header == null || save.problem() != null) {
      canvas.line("Cannot load: " + save.problem(), Color.SALMON, x + 10, y - 32, room);
    } else if (!missing.isEmpty()) {
      canvas.line("Mod is off: " + String.join(", ", missing), Canvas.GOLD, x + 10, y - 32, room);
    } else {
      canvas.line(describe(header), Color.LIGHT_GRAY, x + 10, y - 32, room);
    }
  }

  private static String describe(SaveHeader header) {
    String kind =
        switch (header.kind()) {
          case MANUAL -> "Save";
          case QUICK -> "Quick save";
          case AUTO -> "Autosave";
        };
    return kind + ", " + DATE.format(header.time());
  }

  @Override
  public void close() {
    thumbnails.values().forEach(thumbnail -> thumbnail.ifPresent(Texture::dispose));
  }
}
