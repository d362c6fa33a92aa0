package dev.keepsake.internal.code;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;

/**
 * By closure, coroutine or local, what an {@link Unfolder} has made of it. A large identity map is
 * slow, so the one walk that may keep numbers in tables keeps them in coroutines too.
 */
final class UnfoldedValues {
  private final boolean useMarks;
  private final Map<Object, Object> map = new IdentityHashMap<>();
  private final List<LuaThread> coroutines = new ArrayList<>();
  private final List<Object> ofCoroutines = new ArrayList<>();

  UnfoldedValues(boolean useMarks) {
    this.useMarks = useMarks;
  }

  @Nullable Object get(Object value) {
    if (useMarks && value instanceof LuaThread thread) {
      int place = Coroutines.mark(thread);
      return place < coroutines.size() && coroutines.get(place) == thread
          ? ofCoroutines.get(place)
          : null;
    }
    return map.get(value);
  }

  void put(Object value, Object made) {
    if (useMarks && value instanceof LuaThread thread) {
      Coroutines.setMark(thread, coroutines.size());
      coroutines.add(thread);
      ofCoroutines.add(made);
    } else {
      map.put(value, made);
    }
  }

  /** The closures and coroutines. */
  Stream<LuaValue> values() {
    return Stream.concat(
        coroutines.stream(),
        map.keySet().stream().filter(LuaValue.class::isInstance).map(LuaValue.class::cast));
  }
}
