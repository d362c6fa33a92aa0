package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.values.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;

/** A list, a set, a queue or an optional value, saved as a sequence. */
final class ItemsForm extends ContainerForm {
  private static final TableLayout ORDERED = layoutOf(new LuaValue[] {ORDER});

  private final @Nullable Function<List<@Nullable Object>, Object> whole;
  private final boolean arranges;

  ItemsForm(
      String name,
      Registry registry,
      @Nullable Maker maker,
      @Nullable Function<List<@Nullable Object>, Object> whole) {
    super(name, registry, maker);
    this.whole = whole;
    arranges = name.contains("Set") || name.endsWith("PriorityQueue");
  }

  @Override
  void write(Object object, LuaTable table, Writer writer) {
    @Nullable Object[] items =
        object instanceof Collection<?> all
            ? all.toArray()
            : new Object[] {object instanceof Optional<?> one ? one.orElse(null) : object};
    Class<?> type = object instanceof EnumSet<?> set ? enumOf(set) : commonClass(items);
    if (needsSorting(object, type)) {
      Arrays.sort(items, ContainerForm::compare);
    }
    LuaValue[] values = items.length == 0 ? NONE : new LuaValue[items.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = writer.write(items[i], type);
    }
    Comparator<?> order =
        object instanceof SortedSet<?> set
            ? set.comparator()
            : object instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    JavaMark mark = markFor(Object.class, type);
    if (order == null) {
      fillTable(table, mark, values, NO_KEYS, NONE);
    } else {
      fillTable(table, mark, values, ORDERED, new LuaValue[] {writer.write(order, Object.class)});
    }
  }

  private static Class<?> enumOf(EnumSet<?> set) {
    return Stream.<Enum<?>>concat(set.stream(), EnumSet.complementOf(set).stream())
        .findAny()
        .orElseThrow()
        .getDeclaringClass();
  }

  private JavaType itemType(TableImage saved, JavaType expected) {
    return typeFor(JavaMark.on(saved).saved().getItems(), declaredIn(expected));
  }

  private static @Nullable JavaType declaredIn(JavaType expected) {
    return expected.hasRawClass(Optional.class) || expected.hasRawClass(Iterable.class)
        ? expected.containedType(0)
        : expected.getContentType();
  }

  @Override
  void forEachInside(TableImage saved, JavaType expected, Visitor visitor) {
    JavaType type = orAny(declaredIn(expected));
    for (int i = 0; i < saved.length() && saved.mayHoldReferences(); i++) {
      if (saved.item(i) instanceof LuaTable table) {
        visitor.visit(LuaValue.valueOf(i + 1), table, type);
      }
    }
    if (saved.fields() > 0) {
      visitor.visit(LuaValue.NIL, saved.get(ORDER), ANY);
    }
  }

  /** Reads a sequence, which must have no hole. */
  static List<@Nullable Object> itemsOf(TableImage saved, JavaType type, Reader reader) {
    List<@Nullable Object> items = new ArrayList<>(saved.length());
    for (int i = 0; i < saved.length(); i++) {
      LuaValue item = saved.item(i);
      if (item == null) {
        throw Misfit.damaged("a Java list has a hole");
      }
      items.add(reader.read(item, type, LuaValue.valueOf(i + 1)));
    }
    return items;
  }

  @Override
  Object create(TableImage saved, JavaType expected, Reader reader) {
    JavaType type = itemType(saved, expected);
    return maker == null
        ? Objects.requireNonNull(whole).apply(itemsOf(saved, type, reader))
        : makeEmpty(maker, saved, type, reader);
  }

  @Override
  @SuppressWarnings("unchecked") // Each item has been checked against the declared type.
  void fill(Object object, TableImage saved, JavaType expected, Reader reader) {
    if (maker != null) {
      List<@Nullable Object> items = itemsOf(saved, itemType(saved, expected), reader);
      Collection<@Nullable Object> collection = (Collection<@Nullable Object>) object;
      collection.clear();
      collection.addAll(items);
    }
    if (object instanceof Set<?> set
        && !(set.size() == saved.length() && set.stream().allMatch(set::contains))) {
      throw new Misfit(
          "the set cannot tell its items apart, or find them",
          "Check their equals and hashCode, which must not use transient fields.");
    }
  }

  @Override
  boolean arranges(TableImage saved) {
    return arranges && saved.mayHoldReferences();
  }
}
