package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Writer;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.TableLayout;

/** An array, saved as a sequence, or as one string if it is of bytes. */
final class ArrayForm extends Form {
  private static final LuaValue BYTES = LuaValue.valueOf("bytes");
  private static final TableLayout OF_BYTES = layoutOf(new LuaValue[] {BYTES});

  private final Registry registry;
  private final Map<Class<?>, JavaMark> marks = new ConcurrentHashMap<>();

  ArrayForm(String name, Registry registry) {
    super(name);
    this.registry = registry;
  }

  @Override
  void write(Object array, LuaTable table, Writer writer) {
    Class<?> type = array.getClass().componentType();
    JavaMark mark =
        marks.computeIfAbsent(type, unused -> JavaMark.object(name, "", registry.nameOf(type)));
    if (array instanceof byte[] bytes) {
      fillTable(table, mark, NONE, OF_BYTES, new LuaValue[] {LuaString.valueOf(bytes.clone())});
      return;
    }
    LuaValue[] items = new LuaValue[Array.getLength(array)];
    for (int i = 0; i < items.length; i++) {
      items[i] = writer.write(item(array, i), type);
    }
    fillTable(table, mark, items, NO_KEYS, NONE);
  }

  /** Reflection on an array is a native call, so the usual kinds go without. */
  private static @Nullable Object item(Object array, int i) {
    if (array instanceof Object[] objects) {
      return objects[i];
    } else if (array instanceof int[] numbers) {
      return numbers[i];
    }
    return array instanceof float[] numbers ? Float.valueOf(numbers[i]) : Array.get(array, i);
  }

  @Override
  Object create(TableImage saved, JavaType expected, Reader reader) {
    Class<?> declared = expected.isArrayType() ? expected.getRawClass().componentType() : null;
    Class<?> type =
        declared != null && (declared.isPrimitive() || Modifier.isFinal(declared.getModifiers()))
            ? declared
            : registry.classNamed(JavaMark.on(saved).saved().getItems());
    return Array.newInstance(
        declared == null || declared.isAssignableFrom(type) ? type : declared, lengthOf(saved));
  }

  private static int lengthOf(TableImage saved) {
    return saved.get(BYTES) instanceof LuaString bytes ? bytes.length() : saved.length();
  }

  /**
   * An array of another length than the saved one is left alone. That happens only to a definition,
   * which is then replaced by a new array.
   */
  @Override
  void fill(Object array, TableImage saved, JavaType expected, Reader reader) {
    Class<?> component = array.getClass().componentType();
    if (Array.getLength(array) != lengthOf(saved)) {
      return;
    } else if (saved.get(BYTES) instanceof LuaString bytes) {
      if (component != byte.class) {
        throw Values.misfit("a byte[]", typeOf(array.getClass()));
      }
      System.arraycopy(Lua.bytes(bytes), 0, array, 0, bytes.length());
      return;
    }
    JavaType declared = orAny(expected.getContentType());
    List<@Nullable Object> items =
        ItemsForm.itemsOf(
            saved, declared.hasRawClass(component) ? declared : typeOf(component), reader);
    for (int i = 0; i < items.size(); i++) {
      Array.set(array, i, items.get(i));
    }
  }
}
