package dev.keepsake;

import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.keepsake.internal.objects.Coercion;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Lua;
import java.util.Locale;
import java.util.function.Supplier;
import org.luaj.vm2.LuaValue;

/**
 * A variable that Java has declared, which is a Lua global too. Scripts see a number, a boolean or
 * a string as Lua's own, and any other object through {@code CoerceJavaToLua}.
 */
public final class Variable<T> {
  private final Lifetime lifetime;
  private final String name;
  private final Class<?> type;
  private final Supplier<? extends T> initial;

  Variable(Lifetime lifetime, String name, Class<T> type, Supplier<? extends T> initial) {
    this.lifetime = lifetime;
    this.name = name;
    this.type = type.isPrimitive() ? ClassUtil.wrapperType(type) : type;
    this.initial = initial;
  }

  /** The name of its global, which is also its name in saves. */
  public String name() {
    return name;
  }

  /**
   * The value now. A load or a new game gives the variable another object, so ask each time.
   *
   * @throws KeepsakeException if its game or map is not running, or a script gave it another type
   */
  @SuppressWarnings("unchecked") // The class has just been checked.
  public T get(Keepsake game) {
    LuaValue value = game.globals().rawget(name);
    Object object = Coercion.toJava(value, type);
    if (object != null) {
      return (T) object;
    }
    throw value == LuaValue.FALSE && lifetime != Lifetime.PROFILE && !game.probe().runs(lifetime)
        ? new KeepsakeException(
            name
                + " has no value, since no "
                + lifetime.name().toLowerCase(Locale.ROOT)
                + " is running.\nStart or load one first.")
        : Lua.wrongType(name, "a " + type.getSimpleName(), value);
  }

  /** Assigns the variable, as a script would. */
  public void set(Keepsake game, T value) {
    game.globals().rawset(name, Coercion.toLua(value));
  }

  Class<?> type() {
    return type;
  }

  void declareIn(Keepsake game) {
    game.declare(lifetime, name, Lua.function(name, unused -> Coercion.toLua(initial.get())));
  }
}
