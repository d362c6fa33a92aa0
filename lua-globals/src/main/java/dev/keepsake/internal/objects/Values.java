package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.spi.Steps;
import java.time.DateTimeException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/**
 * Converts what an object holds, other than further objects, to Lua values and back.
 *
 * @param strings null for one that outlasts a save or a load, and so must remember nothing
 */
record Values(Registry registry, @Nullable SharedStrings strings) {
  static final JavaMark NULL = JavaMark.value("null", "");

  /** Objects that the whole JVM shares, and that no definition must therefore claim. */
  private static final Map<String, Object> CONSTANTS =
      Map.ofEntries(
          Map.entry("nil", LuaValue.NIL),
          Map.entry("true", LuaValue.TRUE),
          Map.entry("false", LuaValue.FALSE),
          Map.entry("List.of()", List.of()),
          Map.entry("Set.of()", Set.of()),
          Map.entry("Map.of()", Map.of()),
          Map.entry("emptyList()", Collections.emptyList()),
          Map.entry("emptySet()", Collections.emptySet()),
          Map.entry("emptyMap()", Collections.emptyMap()),
          Map.entry("Optional.empty()", Optional.empty()),
          Map.entry("naturalOrder()", Comparator.naturalOrder()),
          Map.entry("reverseOrder()", Comparator.reverseOrder()),
          Map.entry("CASE_INSENSITIVE_ORDER", String.CASE_INSENSITIVE_ORDER));

  /** Lua has no negative zero, and a game's sums often give one. */
  private static final Map<Object, LuaValue> NEGATIVE_ZEROS =
      Map.of(
          -0f,
          JavaMark.value(Float.class.getName(), "-0.0"),
          -0d,
          JavaMark.value(Double.class.getName(), "-0.0"));

  private static final Map<Object, JavaMark> MARKS = new IdentityHashMap<>();
  private static final Set<Class<?>> OF_CONSTANTS = new HashSet<>();

  static {
    CONSTANTS.forEach(
        (name, constant) -> {
          MARKS.put(constant, JavaMark.value("java." + name, ""));
          OF_CONSTANTS.add(constant.getClass());
        });
    MARKS.put(LuaValue.NONE, JavaMark.value("java.nil", ""));
  }

  /** Writes values, and leaves the objects among them to {@code reference}. */
  Form.Writer writer(Function<Object, LuaValue> reference) {
    return new Form.Writer() {
      @Override
      public LuaValue write(@Nullable Object value, Class<?> declared) {
        try {
          LuaValue plain = value == null ? NULL : toLua(value, declared);
          return plain == null ? reference.apply(value) : plain;
        } catch (Misfit misfit) {
          return new Fault(misfit.problem);
        }
      }

      @Override
      public LuaValue writeObject(Object object) {
        return reference.apply(object);
      }
    };
  }

  private @Nullable LuaValue toLua(Object value, Class<?> declared) {
    if (value instanceof LuaValue lua) {
      boolean unmistakable =
          LuaValue.class.isAssignableFrom(declared)
              ? !lua.isnil()
              : Tables.isReference(lua) && !(lua instanceof LuaUserdata);
      return unmistakable ? lua : markOf(value);
    }
    Scalar scalar = registry.scalarOf(classOf(value));
    if (scalar == null) {
      return markOf(value);
    }
    LuaValue plain =
        strings != null && value instanceof String text
            ? strings.toLua(text, scalar::toLua)
            : scalar.toLua(value);
    if (plain instanceof LuaInteger whole && whole.v == 0 && NEGATIVE_ZEROS.containsKey(value)) {
      return NEGATIVE_ZEROS.get(value);
    }
    boolean enough =
        plain != null
            && (declared.isPrimitive()
                || declared == scalar.type()
                || classFor(plain) == scalar.type());
    return enough ? plain : markOf(value);
  }

  /** The mark that stands for a value with no identity, or null for any other. */
  @Nullable JavaMark markOf(Object value) {
    Scalar scalar = registry.scalarOf(classOf(value));
    if (scalar != null) {
      return JavaMark.value(scalar.name(), scalar.print().apply(value));
    }
    return value instanceof LuaValue || OF_CONSTANTS.contains(value.getClass())
        ? MARKS.get(value)
        : null;
  }

  /** What a fixup sees of a mark's value: nil, a number if Lua can hold it, or else its text. */
  static LuaValue forFixup(JavaMark mark) {
    String text = mark.saved().getText();
    for (Scalar scalar : Scalar.PLAIN) {
      if (scalar.isNumber()
          && scalar.name().equals(mark.saved().getName())
          && parsing(() -> scalar.toLua(scalar.parse().apply(text))) instanceof LuaValue number) {
        return number;
      }
    }
    return mark == NULL ? LuaValue.NIL : LuaValue.valueOf(text);
  }

  static Class<?> classOf(Object value) {
    return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
  }

  /** What a Lua boolean, number or string becomes where no type says more. */
  private static Class<?> classFor(LuaValue plain) {
    if (plain instanceof LuaNumber) {
      return plain instanceof LuaInteger ? Integer.class : Double.class;
    }
    return plain instanceof LuaBoolean ? Boolean.class : String.class;
  }

  /** Converts any saved value that is not the table of an object. */
  @Nullable Object read(LuaValue saved, JavaType type) {
    Class<?> wanted = type.getRawClass();
    if (saved instanceof JavaMark mark) {
      return mark == NULL && !wanted.isPrimitive()
          ? null
          : convert(valueOf(mark, wanted), type, mark);
    } else if (wanted == String.class && saved instanceof LuaString text) {
      return strings == null ? text.tojstring() : strings.toJava(text);
    } else if (LuaValue.class.isAssignableFrom(wanted)) {
      return fitting(Userdata.forScripts(saved), type, saved);
    } else if (Tables.isReference(saved)) {
      Object value =
          fitting(saved instanceof LuaUserdata userdata ? userdata.m_instance : saved, type, saved);
      if (type.isContainerType()) {
        requireItemsFit(value, type);
      }
      return value;
    }
    Scalar scalar = registry.scalarOf(wanted);
    return scalar == null
        ? fitting(
            Objects.requireNonNull(registry.scalarOf(classFor(saved))).fromLua(saved), type, saved)
        : fitting(parsing(() -> scalar.fromLua(saved)), type, saved);
  }

  private @Nullable Object valueOf(JavaMark mark, Class<?> wanted) {
    String name = mark.saved().getName();
    Object constant =
        name.startsWith("java.") ? CONSTANTS.get(name.substring("java.".length())) : null;
    if (constant != null || mark == NULL || !mark.isValue()) {
      return constant;
    }
    Scalar scalar = registry.scalarOf(wanted.isEnum() ? wanted : registry.classNamed(name));
    return scalar == null ? null : parsing(() -> scalar.parse().apply(mark.saved().getText()));
  }

  private static @Nullable Object parsing(Supplier<@Nullable Object> parse) {
    try {
      return parse.get();
    } catch (IllegalArgumentException | DateTimeException | IndexOutOfBoundsException unreadable) {
      return null;
    }
  }

  private Object convert(@Nullable Object value, JavaType type, JavaMark saved) {
    Scalar scalar = registry.scalarOf(type.getRawClass());
    boolean otherNumber = scalar != null && scalar.isNumber() && !scalar.type().isInstance(value);
    return fitting(
        scalar != null && otherNumber && value instanceof Number number
            ? scalar.fromNumber(number.doubleValue())
            : value,
        type,
        saved);
  }

  /** Returns the value if a place of that type can hold it. */
  Object fitting(@Nullable Object value, JavaType type, LuaValue saved) {
    Class<?> wanted = type.getRawClass();
    if (value != null
        && (wanted.isPrimitive() ? ClassUtil.wrapperType(wanted) : wanted).isInstance(value)) {
      return value;
    } else if (saved instanceof Missing missing) {
      throw new Misfit(missing.problem(), "");
    }
    throw misfit(
        saved instanceof LuaUserdata userdata
            ? "a " + userdata.m_instance.getClass().getSimpleName()
            : describe(saved),
        type);
  }

  /** For a collection or a map that was made without regard to the place's type arguments. */
  void requireItemsFit(Object container, JavaType type) {
    if (container instanceof Map<?, ?> map) {
      requireAllFit(map.keySet(), type.getKeyType());
      requireAllFit(map.values(), type.getContentType());
    } else if (container instanceof Collection<?> items) {
      requireAllFit(items, type.getContentType());
    } else if (container instanceof Iterable<?> items
        && type.findTypeParameters(Iterable.class).length == 1) {
      requireAllFit(items, type.findTypeParameters(Iterable.class)[0]);
    }
  }

  private static void requireAllFit(Iterable<?> items, JavaType type) {
    for (Object item : type.isJavaLangObject() ? List.of() : items) {
      if (item != null && !type.getRawClass().isInstance(item)) {
        throw misfit("items of " + item.getClass().getSimpleName(), type);
      }
    }
  }

  private static String describe(LuaValue saved) {
    JavaMark mark = JavaMark.on(saved);
    return mark != null
        ? "a " + mark.tojstring()
        : saved instanceof JavaMark ? saved.tojstring() : Steps.literal(saved);
  }

  static Misfit misfit(String found, JavaType type) {
    return new Misfit(
        "the save has "
            + found
            + ", which does not fit "
            + type.toCanonical().replaceAll("([\\w]+[.$])+", ""),
        "Give the field its old type again, or give the new type another field and convert in a fixup.");
  }
}
