package example.lantern.screens;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.g2d.PixmapPacker;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.utils.Disposable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The art, from a text of paragraphs. The first gives a letter to each colour. Each of the others
 * is a name, and then rows of those letters.
 */
final class Sprites implements Disposable {
  private final Map<Character, Integer> palette = new HashMap<>();
  private final PixmapPacker packer = new PixmapPacker(256, 256, Pixmap.Format.RGBA8888, 2, true);
  private final TextureAtlas atlas;

  Sprites(String text) {
    String[] paragraphs = text.strip().split("\\n\\s*\\n", -1);
    paragraphs[0]
        .lines()
        .forEach(
            line -> palette.put(line.charAt(0), Color.rgba8888(Color.valueOf(line.substring(2)))));
    for (int i = 1; i < paragraphs.length; i++) {
      List<String> lines = paragraphs[i].lines().toList();
      add(lines.get(0), lines.subList(1, lines.size()));
    }
    atlas = packer.generateTextureAtlas(TextureFilter.Nearest, TextureFilter.Nearest, false);
  }

  private void add(String name, List<String> rows) {
    Pixmap picture = new Pixmap(rows.get(0).length(), rows.size(), Pixmap.Format.RGBA8888);
    for (int y = 0; y < rows.size(); y++) {
      for (int x = 0; x < rows.get(y).length(); x++) {
        picture.drawPixel(x, y, palette.getOrDefault(rows.get(y).charAt(x), 0));
      }
    }
    packer.pack(name, picture);
    picture.dispose();
  }

  /** A name that has no sprite shows as a question mark. */
  TextureRegion get(String name) {
    return Objects.requireNonNullElseGet(atlas.findRegion(name), () -> atlas.findRegion("unknown"));
  }

  @Override
  public void dispose() {
    atlas.dispose();
    packer.dispose();
  }
}
