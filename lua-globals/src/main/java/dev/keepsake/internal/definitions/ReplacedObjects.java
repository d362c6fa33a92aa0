package dev.keepsake.internal.definitions;

import dev.keepsake.runtime.References;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/**
 * The definitions that are Java objects which cannot be changed in place, such as those with a
 * codec. Each gets new contents by giving way to a new object, which the state must then be given.
 */
public final class ReplacedObjects {
  private final DefinitionIndex index;

  /** By definition, the objects that it had before. They count only while something holds them. */
  private final Map<Definition, List<WeakReference<Object>>> earlier = new LinkedHashMap<>();

  private boolean unsettled;

  ReplacedObjects(DefinitionIndex index) {
    this.index = index;
  }

  /**
   * An earlier object is taken back if it has the contents, so that a failed load leaves no trace.
   */
  void set(Definition definition, TableImage contents) {
    LuaUserdata current = (LuaUserdata) definition.value;
    List<WeakReference<Object>> known = earlier.getOrDefault(definition, List.of());
    LuaValue next =
        (known.isEmpty() || index.objects.has(current, contents) ? Stream.empty() : living(known))
            .<LuaValue>map(object -> Userdata.wrapLike(current, object))
            .filter(each -> Userdata.isStock(current) && index.objects.has(each, contents))
            .findFirst()
            .orElseGet(() -> index.objects.become(current, contents, definition::name));
    if (next != current) {
      List<WeakReference<Object>> all =
          earlier.computeIfAbsent(definition, unused -> new ArrayList<>());
      all.removeIf(each -> each.refersTo(null) || each.refersTo(Tables.identity(next)));
      all.add(new WeakReference<>(current.m_instance));
      definition.value = next;
      index.putElsewhere(definition);
      unsettled = true;
    }
  }

  private static Stream<Object> living(List<WeakReference<Object>> objects) {
    return objects.stream().map(WeakReference::get).filter(Objects::nonNull);
  }

  /** Hears of contents that a definition is given, which may be from before a replacement. */
  void given(TableImage contents) {
    if (!earlier.isEmpty() && !unsettled) {
      References.forEach(
          contents,
          (kind, key, field, target) ->
              unsettled |= target instanceof LuaUserdata && index.find(target) == null);
    }
  }

  /** If the state may hold an earlier object, returns what it should hold in place of any value. */
  public @Nullable UnaryOperator<LuaValue> settle() {
    if (!unsettled) {
      return null;
    }
    unsettled = false;
    Map<Object, Definition> definitions = new IdentityHashMap<>();
    earlier.forEach(
        (definition, objects) ->
            living(objects).forEach(object -> definitions.put(object, definition)));
    definitions.keySet().forEach(index.elsewhere::remove);
    UnaryOperator<LuaValue> replacement =
        value -> {
          Definition definition =
              value instanceof LuaUserdata wrapper ? definitions.get(wrapper.m_instance) : null;
          return definition == null
              ? value
              : definition.inPlaceOf(value, definition, UnaryOperator.identity());
        };
    for (Definition each : index.all()) {
      TableImage baseline = each.baseline;
      boolean[] stale = {false};
      if (baseline != null) {
        References.forEach(
            baseline,
            (kind, key, field, target) -> stale[0] |= replacement.apply(target) != target);
        each.baseline = stale[0] ? Changes.map(baseline, replacement) : baseline;
      }
    }
    return replacement;
  }
}
