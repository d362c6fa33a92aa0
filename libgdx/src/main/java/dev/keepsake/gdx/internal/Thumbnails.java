package dev.keepsake.gdx.internal;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.Deflater;

/** Turns a frame into a small PNG, and a save's PNG into a texture. */
public final class Thumbnails {
  private static final int LONGER_SIDE = 320;

  /** A small file can claim a picture that fills the memory. */
  private static final int LARGEST_SIDE_SHOWN = 4096;

  /** A PNG's signature, and the length and type of its first chunk. */
  private static final ByteBuffer PNG_START =
      ByteBuffer.allocate(16).putLong(0x89504e470d0a1a0aL).putLong(0x0d49484452L).flip();

  private Thumbnails() {}

  /** Takes a frame whose bottom row is first. */
  public static byte[] encodeAndDispose(Pixmap frame) {
    Pixmap small = shrink(frame);
    PixmapIO.PNG png = new PixmapIO.PNG();
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      png.setFlipY(true);
      png.setCompression(Deflater.BEST_SPEED);
      png.write(bytes, small);
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      png.dispose();
      small.dispose();
    }
  }

  /** At most by half in each step, since a larger one skips pixels. */
  private static Pixmap shrink(Pixmap frame) {
    Pixmap large = frame;
    while (Math.max(large.getWidth(), large.getHeight()) > LONGER_SIDE) {
      float scale =
          Math.max(0.5f, (float) LONGER_SIDE / Math.max(large.getWidth(), large.getHeight()));
      int width = Math.max(1, Math.round(large.getWidth() * scale));
      int height = Math.max(1, Math.round(large.getHeight() * scale));
      Pixmap small = new Pixmap(width, height, Pixmap.Format.RGB888);
      small.setBlending(Pixmap.Blending.None);
      small.drawPixmap(large, 0, 0, large.getWidth(), large.getHeight(), 0, 0, width, height);
      large.dispose();
      large = small;
    }
    return large;
  }

  /** Empty if there is no window, or the bytes are no picture of a sensible size. */
  public static Optional<Texture> toTexture(byte[] png) {
    return Gdx.gl == null ? Optional.empty() : decode(png).map(Thumbnails::uploadAndDispose);
  }

  static Optional<Pixmap> decode(byte[] png) {
    ByteBuffer bytes = ByteBuffer.wrap(png);
    int start = PNG_START.limit();
    if (png.length < start + 2 * Integer.BYTES
        || !bytes.slice(0, start).equals(PNG_START)
        || Integer.compareUnsigned(bytes.getInt(start), LARGEST_SIDE_SHOWN) > 0
        || Integer.compareUnsigned(bytes.getInt(start + Integer.BYTES), LARGEST_SIDE_SHOWN) > 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(new Pixmap(png, 0, png.length));
    } catch (GdxRuntimeException notAPicture) {
      return Optional.empty();
    }
  }

  private static Texture uploadAndDispose(Pixmap picture) {
    try {
      Texture texture = new Texture(picture);
      texture.setFilter(TextureFilter.Linear, TextureFilter.Linear);
      return texture;
    } finally {
      picture.dispose();
    }
  }
}
