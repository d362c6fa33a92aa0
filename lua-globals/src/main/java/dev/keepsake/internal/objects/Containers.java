package dev.keepsake.internal.objects;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaUserdata;

/** The JDK's classes that hold other objects, and that a save can make again. */
final class Containers {
  private static final String ARRAY = "[]";
  private static final String USERDATA = "java.LuaUserdata";

  @SuppressWarnings("JdkObsolete") // Games use them.
  private static final Map<Class<?>, Function<@Nullable Comparator<Object>, Object>> MUTABLE =
      Map.ofEntries(
          Map.entry(ArrayList.class, order -> new ArrayList<>()),
          Map.entry(LinkedList.class, order -> new LinkedList<>()),
          Map.entry(ArrayDeque.class, order -> new ArrayDeque<>()),
          Map.entry(Stack.class, order -> new Stack<>()),
          Map.entry(CopyOnWriteArrayList.class, order -> new CopyOnWriteArrayList<>()),
          Map.entry(PriorityQueue.class, PriorityQueue::new),
          Map.entry(HashSet.class, order -> new HashSet<>()),
          Map.entry(LinkedHashSet.class, order -> new LinkedHashSet<>()),
          Map.entry(TreeSet.class, TreeSet::new),
          Map.entry(HashMap.class, order -> new HashMap<>()),
          Map.entry(LinkedHashMap.class, order -> new LinkedHashMap<>()),
          Map.entry(IdentityHashMap.class, order -> new IdentityHashMap<>()),
          Map.entry(ConcurrentHashMap.class, order -> new ConcurrentHashMap<>()),
          Map.entry(TreeMap.class, TreeMap::new));

  /**
   * By class, the saved names of the containers that are not in {@link #MUTABLE}. The JDK has
   * several classes behind a name such as {@code List.of}, and may change them.
   */
  private static final Map<Class<?>, String> OTHERS = new HashMap<>();

  static {
    Stream.of(List.of(), List.of(0), Collections.singletonList(0))
        .forEach(each -> OTHERS.put(each.getClass(), "java.util.List.of"));
    Stream.of(Set.of(), Set.of(0), Collections.singleton(0))
        .forEach(each -> OTHERS.put(each.getClass(), "java.util.Set.of"));
    Stream.of(Map.of(), Map.of(0, 0), Collections.singletonMap(0, 0))
        .forEach(each -> OTHERS.put(each.getClass(), "java.util.Map.of"));
    OTHERS.put(Arrays.asList(0, 0).getClass(), "java.util.Arrays.asList");
    OTHERS.put(Optional.class, "java.util.Optional");
    OTHERS.put(EnumMap.class, "java.util.EnumMap");
  }

  private Containers() {}

  /** The name of a class's form, or null if it has none here. */
  static @Nullable String nameOf(Class<?> type) {
    if (type.isArray()) {
      return ARRAY;
    } else if (LuaUserdata.class.isAssignableFrom(type)) {
      return USERDATA;
    } else if (EnumSet.class.isAssignableFrom(type)) {
      return EnumSet.class.getName();
    }
    return MUTABLE.containsKey(type) ? type.getName() : OTHERS.get(type);
  }

  /** Whether a class is one of these, or one of the JDK's interfaces to them. */
  static boolean handles(Class<?> type) {
    return (!type.isArray() && nameOf(type) != null)
        || (type.isInterface()
            && type.getPackageName().equals("java.util")
            && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)));
  }

  @SuppressWarnings({
    "unchecked",
    "rawtypes"
  }) // The class of an enum is known only as the game runs.
  static List<Form> all(Registry registry) {
    List<Form> forms = new ArrayList<>();
    MUTABLE.forEach(
        (type, make) ->
            forms.add(
                Map.class.isAssignableFrom(type)
                    ? new MapForm(
                        type.getName(), registry, (keys, order) -> make.apply(order), null)
                    : new ItemsForm(
                        type.getName(), registry, (items, order) -> make.apply(order), null)));
    forms.add(new MapForm("java.util.EnumMap", registry, (keys, order) -> new EnumMap(keys), null));
    forms.add(new MapForm("java.util.Map.of", registry, null, Map::copyOf));
    forms.add(
        new ItemsForm(
            "java.util.EnumSet", registry, (items, order) -> EnumSet.noneOf((Class) items), null));
    forms.add(new ItemsForm("java.util.List.of", registry, null, items -> items.stream().toList()));
    forms.add(new ItemsForm("java.util.Set.of", registry, null, Set::copyOf));
    forms.add(
        new ItemsForm(
            "java.util.Arrays.asList", registry, null, items -> Arrays.asList(items.toArray())));
    forms.add(
        new ItemsForm("java.util.Optional", registry, null, items -> Optional.of(items.get(0))));
    forms.add(new ItemsForm(USERDATA, registry, null, items -> (LuaUserdata) items.get(0)));
    forms.add(new ArrayForm(ARRAY, registry));
    return forms;
  }
}
