package dev.keepsake.internal.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.keepsake.Mapping;
import dev.keepsake.UserdataCodec;
import dev.keepsake.format.text.PathSyntax;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.WrappedObjects;

/**
 * The classes that a game saves, and their names in saves. It does not change once the game is
 * built.
 */
public final class Registry implements Predicate<Class<?>> {
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          boolean.class,
          byte.class,
          short.class,
          char.class,
          int.class,
          long.class,
          float.class,
          double.class);

  /** A ClassValue would keep a game's classes alive in the JDK's. */
  private final Map<Class<?>, Optional<Form>> found = new ConcurrentHashMap<>();

  private final Map<Class<?>, Form> forms = new HashMap<>();
  private final Map<Class<?>, Scalar> scalars = new IdentityHashMap<>();
  private final List<BytesForm<?>> codecs = new ArrayList<>();
  private final Map<String, Class<?>> classes = new HashMap<>();
  private final Map<Class<?>, String> names = new HashMap<>();

  /** The classes of the arrays' items that the registered classes declare. */
  private final Set<Class<?>> components = new LinkedHashSet<>();

  /**
   * What needs no registering: the enums of registered classes' fields, and sealed classes'
   * subclasses.
   */
  private final Set<Class<?>> implied = new LinkedHashSet<>();

  private final Map<String, Form> builtIn = new HashMap<>();
  private boolean anySavable;

  public Registry() {
    WrappedObjects.want(this);
  }

  /** Registers a class. A null {@code name} or {@code mapping} means the class's own. */
  public synchronized <T> void add(
      Class<T> type,
      @Nullable String name,
      List<String> formerNames,
      @Nullable Mapping<T> mapping) {
    anySavable = true;
    boolean plainly = name == null && formerNames.isEmpty() && mapping == null;
    if (plainly && (names.containsKey(type) || Containers.handles(type) || isPlain(type))) {
      return;
    } else if (type.isArray() && plainly) {
      add(type.componentType(), null, List.of(), null);
      return;
    } else if (names.containsKey(type)
        || type.isArray()
        || isPlain(type)
        || (mapping == null && Containers.handles(type))) {
      throw Introspection.refusal(
          type, "it is savable already.\nRegister it once, with all that it needs.");
    }
    String chosen = name == null ? Introspection.nameOf(type) : name;
    Scalar ofJdk = Scalar.find(Scalar.WRITTEN_OUT, type);
    if (mapping != null) {
      forms.put(type, new MappedForm<>(chosen, type, mapping));
    } else if (ofJdk != null) {
      scalars.put(type, new Scalar(chosen, type, ofJdk.print(), ofJdk.parse()));
    } else if (type.isEnum()) {
      scalars.put(type, Scalar.ofEnum(chosen, type, Introspection.constantsOf(type)));
    } else if (!Modifier.isAbstract(type.getModifiers())) {
      FieldsForm form = Introspection.formOf(chosen, type);
      forms.put(type, form);
      form.types().forEach(this::imply);
    }
    names.put(type, chosen);
    Stream.concat(Stream.of(chosen), formerNames.stream()).forEach(each -> name(each, type));
    if (type.isSealed() && !type.isEnum()) {
      implied.addAll(List.of(type.getPermittedSubclasses()));
    }
  }

  private static boolean isPlain(Class<?> type) {
    return type.isPrimitive()
        || type == Object.class
        || LuaValue.class.isAssignableFrom(type)
        || Scalar.find(Scalar.PLAIN, type) != null;
  }

  private void name(String name, Class<?> type) {
    Class<?> other = classes.putIfAbsent(name, type);
    if (name.isEmpty()
        || name.startsWith("java.")
        || name.contains("[")
        || !UTF_8.newEncoder().canEncode(name)) {
      throw Introspection.refusal(
          type,
          "\""
              + name
              + "\" cannot name it.\nChoose a name with no [ that does not start with \"java.\".");
    } else if (other != null && other != type) {
      throw Introspection.refusal(
          type,
          other.getName()
              + " has the name \""
              + name
              + "\" too.\nGive it another: savable(Savable.of("
              + Introspection.literal(type)
              + ").named(\"...\")).");
    }
  }

  private void imply(com.fasterxml.jackson.databind.JavaType type) {
    if (type.isEnumType()) {
      implied.add(type.getRawClass());
    } else if (type.isArrayType()) {
      components.add(type.getContentType().getRawClass());
      imply(type.getContentType());
    } else {
      type.getBindings().getTypeParameters().forEach(this::imply);
    }
  }

  public synchronized <T> void addCodec(
      String name, int version, Class<T> type, UserdataCodec<T> codec) {
    codecs.add(new BytesForm<>(name, version, type, codec));
  }

  /**
   * Returns a registry for one game, which also has the classes of the variables that Java
   * declares.
   */
  public synchronized Registry finish(List<Class<?>> ofVariables) {
    Registry done = new Registry();
    synchronized (done) {
      done.forms.putAll(forms);
      done.scalars.putAll(scalars);
      done.codecs.addAll(codecs);
      done.classes.putAll(classes);
      done.names.putAll(names);
      done.implied.addAll(implied);
      done.components.addAll(components);
      done.anySavable = anySavable;
      ofVariables.stream()
          .filter(
              type ->
                  !isPlain(type)
                      && codecs.stream().noneMatch(codec -> codec.type.isAssignableFrom(type)))
          .forEach(type -> done.add(type, null, List.of(), null));
      done.addTheRest();
    }
    return done;
  }

  private void addTheRest() {
    while (!names.keySet().containsAll(implied)) {
      for (Class<?> type : List.copyOf(implied)) {
        if (!names.containsKey(type)) {
          add(type, freeNameFor(type), List.of(), null);
        }
      }
    }
    Scalar.PLAIN.forEach(scalar -> scalars.put(scalar.type(), scalar));
    Scalar.PLAIN.forEach(scalar -> know(scalar.name(), scalar.type()));
    for (Class<?> type : PRIMITIVES) {
      scalars.put(type, scalars.get(ClassUtil.wrapperType(type)));
      know("java." + type.getName(), type);
    }
    know("java.LuaValue", LuaValue.class);
    know("java.lang.Object", Object.class);
    components.stream()
        .filter(type -> !type.isArray() && !names.containsKey(type))
        .forEach(type -> know(freeNameFor(type), type));
    Containers.all(this).forEach(form -> builtIn.put(form.name, form));
  }

  private String freeNameFor(Class<?> type) {
    String name = Introspection.nameOf(type);
    return classes.containsKey(name) ? type.getName() : name;
  }

  private void know(String name, Class<?> type) {
    classes.put(name, type);
    names.put(type, name);
  }

  /** Whether a background save needs all the wrapped objects of a class. */
  @Override
  public synchronized boolean test(Class<?> type) {
    return forms.containsKey(type)
        || codecs.stream()
            .anyMatch(codec -> codec.type.isAssignableFrom(type) && !codec.isImmutable())
        || (anySavable && (type.isArray() || Containers.nameOf(type) != null));
  }

  /** Whether the game has registered nothing. */
  boolean isEmpty() {
    return !anySavable && codecs.isEmpty();
  }

  boolean hasCodecOrMapping() {
    return !codecs.isEmpty() || forms.values().stream().anyMatch(MappedForm.class::isInstance);
  }

  List<BytesForm<?>> codecs() {
    return codecs;
  }

  /** The form of a class whose objects have contents, or null. */
  @Nullable Form formOf(Class<?> type) {
    Optional<Form> known = found.get(type);
    return (known == null
            ? found.computeIfAbsent(type, each -> Optional.ofNullable(find(each)))
            : known)
        .orElse(null);
  }

  private @Nullable Form find(Class<?> type) {
    if (forms.containsKey(type) || scalars.containsKey(type)) {
      return forms.get(type);
    }
    for (BytesForm<?> codec : codecs) {
      if (codec.type.isAssignableFrom(type)) {
        return codec;
      }
    }
    return anySavable ? builtIn.get(Containers.nameOf(type)) : null;
  }

  Form formNamed(String name) {
    Form form = builtIn.get(name);
    if (form == null) {
      form =
          codecs.stream()
              .filter(codec -> codec.name.equals(name))
              .findFirst()
              .map(Form.class::cast)
              .orElseGet(() -> forms.get(classNamed(name)));
    }
    if (form == null) {
      throw new Misfit(
          "the class " + name + " is no longer saved as fields",
          "Bring that class back, or replace the object in a fixup.");
    }
    return form;
  }

  @Nullable Scalar scalarOf(Class<?> type) {
    return scalars.get(type);
  }

  List<Class<?>> enums() {
    return scalars.keySet().stream().filter(Class::isEnum).toList();
  }

  String nameOf(Class<?> type) {
    String name = type.isArray() ? nameOf(type.componentType()) + "[]" : names.get(type);
    if (name == null) {
      throw Introspection.unregistered(type);
    }
    return name;
  }

  /** Only what was registered has a name, so a save can lead to nothing else. */
  Class<?> classNamed(String name) {
    int bracket = name.indexOf('[');
    Class<?> type = classes.get(bracket < 0 ? name : name.substring(0, bracket));
    if (type == null) {
      throw new Misfit(
          "the class " + name + " is not registered",
          "Register it on the builder. If it was renamed: savable(Savable.of(NewName.class).formerly("
              + PathSyntax.asLua(name)
              + ")).");
    }
    for (int at = bracket; at >= 0; at = name.indexOf('[', at + 1)) {
      type = type.arrayType();
    }
    return type;
  }
}
