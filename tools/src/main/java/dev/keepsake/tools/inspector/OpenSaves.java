package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import io.javalin.http.GoneResponse;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The saves that pages have opened. Each stays as it was read, whatever becomes of its slot. Only
 * the latest few are kept, and fewer of them decoded.
 */
final class OpenSaves {
  private static final int FILES = 16;
  private static final int VIEWS = 2;

  private final Map<String, SaveFile> files = recent(FILES);
  private final Map<String, SoftReference<SaveView>> views = recent(VIEWS);

  /** Decodes the save, which may throw, and returns the id by which to ask for it. */
  synchronized String add(SaveFile file) {
    String id = file.summary().checksum() + "-" + file.header().hashCode();
    decode(id, file);
    files.put(id, file);
    return id;
  }

  synchronized SaveView view(String id) {
    SaveFile file = files.get(id);
    if (file == null) {
      throw new GoneResponse("This save is no longer open.\nOpen it again.");
    }
    return decode(id, file);
  }

  /** In a game's own process, the game has first claim on the memory. */
  private SaveView decode(String id, SaveFile file) {
    SoftReference<SaveView> kept = views.get(id);
    SaveView view = kept == null ? null : kept.get();
    if (view == null) {
      view = SaveView.of(file);
      views.put(id, new SoftReference<>(view));
    }
    return view;
  }

  private static <T> Map<String, T> recent(int limit) {
    return new LinkedHashMap<>(limit, 1, true) {
      @Override
      protected boolean removeEldestEntry(Map.Entry<String, T> eldest) {
        return size() > limit;
      }
    };
  }
}
