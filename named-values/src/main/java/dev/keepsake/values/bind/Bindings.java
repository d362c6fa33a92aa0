package dev.keepsake.values.bind;

import dev.keepsake.values.NamedValueException;
import dev.keepsake.values.Vector;
import dev.keepsake.values.internal.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A game's shaders, materials and screens, by name. Any thread may use it. A call that throws
 * {@link NamedValueException} registers nothing, and one that succeeds replaces what had the name.
 *
 * <p>Specs and trees are made of {@link Map}, {@link List}, {@link String}, {@link Number}, {@link
 * Boolean} and {@link Vector}. An empty map and an empty list stand for each other.
 */
public final class Bindings {
  private final Map<String, Map<String, Material.Type>> shaders = new ConcurrentHashMap<>();
  private final Map<String, Material> materials = new ConcurrentHashMap<>();
  private final Map<String, Widget> screens = new ConcurrentHashMap<>();

  /**
   * Says which properties a shader declares, for the materials made after this. A material whose
   * shader is not described can bind the properties that it gives itself, or any if it gives none.
   */
  public void describeShader(String shader, Map<String, Material.Type> properties) {
    shaders.put(shader, Map.copyOf(properties));
  }

  /**
   * Makes a material from a spec shaped like a {@code mat.yaml}: {@code shader}; its own properties
   * under {@code floats}, {@code colors}, {@code vectors}, {@code bools} and {@code textures}; and
   * under {@code values}, a {@code {value, scale, offset}} or just a value's name for each property
   * that is bound. Other keys are left to the game.
   */
  public Material createMaterial(String key, Map<String, ?> spec) {
    return register(key, Fields.of("Cannot create material \"" + key + "\"", spec));
  }

  /** Makes a material that has no key, so that only the caller holds it. */
  public Material createMaterial(Map<String, ?> spec) {
    return MaterialSpec.read(Fields.of("Cannot create the material", spec), shaders);
  }

  /** Makes a material from a {@code mat.yaml} file of up to 1 MiB. */
  public Material loadMaterial(String key, Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return loadMaterial(key, in, file.toString());
    }
  }

  /** Makes a material from the bytes of a {@code mat.yaml}, which errors call {@code source}. */
  public Material loadMaterial(String key, InputStream yaml, String source) throws IOException {
    String context = "Cannot load " + source;
    return register(key, Fields.of(context, MaterialYaml.read(context, yaml)));
  }

  /** The material that was last made with this key. */
  public Optional<Material> material(String key) {
    return Optional.ofNullable(materials.get(key));
  }

  /**
   * Registers a tree of {@code {type, props, children}}, whose props may hold a {@link
   * WidgetBinding}. It may be 200 levels deep, and have 100,000 widgets.
   */
  public Widget registerScreen(String name, Map<String, ?> tree) {
    Widget root = Widget.tree(Fields.of("Cannot register screen \"" + name + "\"", tree));
    screens.put(name, root);
    return root;
  }

  /** The root widget of the screen that was last registered with this name. */
  public Optional<Widget> screen(String name) {
    return Optional.ofNullable(screens.get(name));
  }

  /** The names of the registered screens, sorted. */
  public List<String> screenNames() {
    return screens.keySet().stream().sorted().toList();
  }

  /** Returns what gives this key the material that it has now, or none if it has none. */
  public Runnable rememberMaterial(String key) {
    return remember(materials, key);
  }

  /** Returns what gives this name the screen that it has now, or none if it has none. */
  public Runnable rememberScreen(String name) {
    return remember(screens, name);
  }

  private static <T> Runnable remember(Map<String, T> registered, String name) {
    T present = registered.get(name);
    return present == null ? () -> registered.remove(name) : () -> registered.put(name, present);
  }

  private Material register(String key, Fields spec) {
    Material material = MaterialSpec.read(spec, shaders);
    materials.put(key, material);
    return material;
  }
}
