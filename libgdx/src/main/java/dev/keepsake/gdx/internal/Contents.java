package dev.keepsake.gdx.internal;

import dev.keepsake.Mapping;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves a collection as one of the JDK's that holds the same.
 *
 * @param copy must use an iterator of its own. libGDX hands out the same two again and again, and a
 *     game may save from inside a loop
 */
record Contents<T, C>(
    Supplier<T> empty,
    Class<? super C> copyType,
    Function<T, C> copy,
    Consumer<T> clear,
    BiConsumer<T, C> addAll)
    implements Mapping<T> {

  @Override
  public void save(T collection, BiConsumer<String, @Nullable Object> field) {
    field.accept("items", copy.apply(collection));
  }

  @Override
  public T create(Fields saved) {
    return empty.get();
  }

  @Override
  @SuppressWarnings("unchecked") // Adding an item of another class fails the load.
  public void fill(T collection, Fields saved) {
    C items = (C) saved.get("items", copyType);
    clear.accept(collection);
    addAll.accept(collection, items);
  }
}
