package dev.keepsake.persistence.spi;

import dev.keepsake.persistence.Lifetime;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables that one run of the scripts declared, in order. */
public final class Registry<V> {
  private final Map<String, Declaration<V>> byName = new LinkedHashMap<>();

  /** Adds a declaration, unless its name is taken: then returns the one that has it. */
  public @Nullable Declaration<V> declare(Declaration<V> declaration) {
    return byName.putIfAbsent(declaration.name(), declaration);
  }

  public @Nullable Declaration<V> find(String name) {
    return byName.get(name);
  }

  public Collection<Declaration<V>> all() {
    return Collections.unmodifiableCollection(byName.values());
  }

  public List<Declaration<V>> of(Lifetime lifetime) {
    return byName.values().stream().filter(each -> each.lifetime() == lifetime).toList();
  }
}
