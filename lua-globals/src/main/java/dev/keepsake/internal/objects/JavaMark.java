package dev.keepsake.internal.objects;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.JavaType;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** The metatable that says what Java object a table stands for, or a value that only Java has. */
public final class JavaMark extends LuaTable {
  /** Equal marks are one object, so that an unchanged object has an unchanged image. */
  private static final Map<JavaType, WeakReference<JavaMark>> KNOWN = new WeakHashMap<>();

  static final JavaMark WRAPPER = of(JavaType.newBuilder().setKind(JavaType.Kind.WRAPPER).build());

  private final JavaType type;

  private JavaMark(JavaType type) {
    this.type = type;
    Tables.tag(this);
    // A background save makes marks, and reads them as it does any metatable.
    Tables.unshared(this);
    Tables.setReadOnly(this, key -> "attempt to change the mark of a Java object");
  }

  public static synchronized JavaMark of(JavaType type) {
    WeakReference<JavaMark> known = KNOWN.get(type);
    JavaMark mark = known == null ? null : known.get();
    if (mark == null) {
      mark = new JavaMark(type);
      KNOWN.remove(type);
      KNOWN.put(type, new WeakReference<>(mark));
    }
    return mark;
  }

  static JavaMark object(String name, String keys, String items) {
    return of(JavaType.newBuilder().setName(name).setKeys(keys).setItems(items).build());
  }

  static JavaMark value(String name, String text) {
    return of(
        JavaType.newBuilder().setKind(JavaType.Kind.VALUE).setName(name).setText(text).build());
  }

  /** What a table stands for, or null for any other value. */
  static @Nullable JavaMark on(LuaValue value) {
    return value instanceof LuaTable table && table.getmetatable() instanceof JavaMark mark
        ? mark
        : null;
  }

  static JavaMark on(TableImage image) {
    if (image.metatable() instanceof JavaMark mark) {
      return mark;
    }
    throw Misfit.damaged("a Java object has no class");
  }

  public JavaType saved() {
    return type;
  }

  boolean isValue() {
    return type.getKind() == JavaType.Kind.VALUE;
  }

  @Override
  public String tojstring() {
    return OwnCodecs.describe(type);
  }
}
