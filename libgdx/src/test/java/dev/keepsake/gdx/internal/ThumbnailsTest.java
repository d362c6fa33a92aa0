package dev.keepsake.gdx.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.utils.GdxNativesLoader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ThumbnailsTest {
  private static final int GROUND = 0x00ff00ff;
  private static final int SKY = 0x0000ffff;
  private static final int ROUNDING = 0x03030300;

  @BeforeAll
  static void loadPixmaps() {
    GdxNativesLoader.load();
  }

  private static byte[] thumbnailOf(int width, int height) {
    Pixmap frame = new Pixmap(width, height, Pixmap.Format.RGBA8888);
    frame.setColor(SKY);
    frame.fill();
    frame.setColor(GROUND);
    frame.fillRectangle(0, 0, width, height / 2);
    return Thumbnails.encodeAndDispose(frame);
  }

  @ParameterizedTest
  @CsvSource({"1920, 1080, 320, 180", "600, 1200, 160, 320", "100, 50, 100, 50"})
  void aFrameIsShrunkAndTurnedUpright(int width, int height, int smallWidth, int smallHeight) {
    Pixmap small = Thumbnails.decode(thumbnailOf(width, height)).orElseThrow();
    assertThat(new int[] {small.getWidth(), small.getHeight()})
        .containsExactly(smallWidth, smallHeight);
    assertThat(small.getPixel(5, 1) | ROUNDING).isEqualTo(SKY | ROUNDING);
    assertThat(small.getPixel(5, smallHeight - 2) | ROUNDING).isEqualTo(GROUND | ROUNDING);
    small.dispose();
  }

  @Test
  void aBrokenOrHugePictureIsNotShown() {
    byte[] png = thumbnailOf(64, 64);
    assertThat(Thumbnails.decode(Arrays.copyOf(png, 10))).isEmpty();
    assertThat(Thumbnails.decode(Arrays.copyOf(png, 50))).isEmpty();
    assertThat(Thumbnails.decode(new byte[100])).isEmpty();
    assertThat(Thumbnails.decode(ByteBuffer.wrap(png).putInt(16, 20_000).array())).isEmpty();
  }
}
