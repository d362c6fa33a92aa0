package dev.keepsake.qa.internal.unsaved;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What differs, at one moment, from an instance's {@link Baseline}. */
public final class Changes {
  /** By id, each after its parent. */
  final Map<String, Change> all;

  Changes(Map<String, Change> all) {
    this.all = all;
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  /** What a changed slot holds, or null if it is as the scripts left it. */
  @Nullable String valueOf(String id) {
    Change change = all.get(id);
    return change == null ? null : change.value();
  }
}
