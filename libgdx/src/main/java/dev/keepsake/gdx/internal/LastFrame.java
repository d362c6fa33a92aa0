package dev.keepsake.gdx.internal;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.utils.BufferUtils;
import java.nio.IntBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the last frame of play, which stays on the graphics card until a save needs it. The
 * window's own buffer will not do: by then it may show a menu, or be minimized, or hold nothing
 * because it has been swapped.
 */
public final class LastFrame {
  private @Nullable FrameBuffer copy;
  private boolean isKept;

  /** Copies what has been drawn, unless there is no window. */
  public void keep() {
    int width = Gdx.graphics.getBackBufferWidth();
    int height = Gdx.graphics.getBackBufferHeight();
    if (Gdx.gl == null || width == 0 || height == 0) {
      return;
    }
    if (copy == null || copy.getWidth() != width || copy.getHeight() != height) {
      dispose();
      copy = new FrameBuffer(Pixmap.Format.RGB888, width, height, false);
    }
    copy.getColorBufferTexture().bind();
    Gdx.gl.glCopyTexSubImage2D(GL20.GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    isKept = true;
  }

  /** The frame shows a game that is over. */
  public void forget() {
    isKept = false;
  }

  /** The frame, bottom row first, for the caller to dispose. */
  public Optional<Pixmap> read() {
    if (copy == null || !isKept) {
      return Optional.empty();
    }
    IntBuffer bound = BufferUtils.newIntBuffer(16);
    Gdx.gl.glGetIntegerv(GL20.GL_FRAMEBUFFER_BINDING, bound);
    copy.bind();
    try {
      return Optional.of(Pixmap.createFromFrameBuffer(0, 0, copy.getWidth(), copy.getHeight()));
    } finally {
      Gdx.gl.glBindFramebuffer(GL20.GL_FRAMEBUFFER, bound.get(0));
    }
  }

  public void dispose() {
    if (copy != null) {
      copy.dispose();
      copy = null;
    }
  }
}
