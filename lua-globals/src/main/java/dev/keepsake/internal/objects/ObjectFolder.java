package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.objects.ObjectNode.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/**
 * Makes a save's Java objects of their tables. An object that cannot be made, and each that holds
 * it, becomes a stand-in.
 *
 * <p>Most objects can be made empty and filled in any order, and are. If any is left, such as a
 * record or a set, it is made after what it holds, so that constructors and hash codes see whole
 * values. Where a cycle rules that out, {@link ObjectCycles} takes over.
 */
public final class ObjectFolder implements Form.Reader {
  /** Nested sets can take for ever to hash, so a load hashes only so many of the things in them. */
  private static final double MOST_HASHED = 2e8;

  private final Registry registry;
  private final Values values;
  private final UnaryOperator<LuaValue> lua;
  private final FailedObjects failed;

  /** Each table is marked with twice its place here, from 1. No save ever walks those tables. */
  private final List<ObjectNode> nodes = new ArrayList<>();

  private final PlainObjects plain;
  private final Map<JavaMark, Form> forms = new IdentityHashMap<>();
  private final Set<String> defaulted = new LinkedHashSet<>();
  private final Set<String> discarded = new LinkedHashSet<>();
  private final Set<Form> mappingsSeen = new HashSet<>();
  private final Deque<ObjectNode> stack = new ArrayDeque<>();
  private final Form.Visitor push = this::push;
  private final Form.Visitor weigh = this::weigh;
  private final Form.Visitor meet = this::meet;

  /** Whether {@link #read} creates an object that {@link #isSimple}, if it has yet to be made. */
  private boolean eager;

  private double hashed;

  // What weigh has found.
  private boolean allWhole;
  private double weight;

  ObjectFolder(
      Registry registry, UnaryOperator<LuaValue> lua, BiConsumer<Missing, LuaTable> failures) {
    this.failed = new FailedObjects(this, lua, failures);
    this.registry = registry;
    this.values = new Values(registry, new SharedStrings());
    this.plain = new PlainObjects(values);
    this.lua = lua;
  }

  /** Returns what gathers the plain objects of a save that has those marks, as it is read. */
  public PlainObjects expect(List<JavaMark> marks) {
    for (JavaMark mark : marks) {
      try {
        if (!mark.isValue() && formOf(mark) instanceof FieldsForm form && !form.takesContents()) {
          plain.expect(mark, form);
        }
      } catch (Misfit unknown) {
        // Each of its objects fails when it is needed, and so has a path.
      }
    }
    return plain;
  }

  /** Makes, ahead of need, the plain objects that were gathered, and all that they hold. */
  public void makePlain() {
    List<ObjectNode> unfinished = new ArrayList<>();
    int first = nodes.size();
    plain.make(
        this,
        (table, fieldsLeft) -> {
          ObjectNode node = nodeFor(table, Form.ANY);
          node.filled = false;
          node.fieldsLeft = fieldsLeft;
          unfinished.add(node);
        });
    if (!fillInAnyOrder(first)) {
      unfinished.forEach(this::complete);
    }
  }

  /** For the table of an object, its userdata or a stand-in. Any other value stays. */
  public LuaValue replacement(LuaValue saved) {
    if (JavaMark.on(saved) == null) {
      return saved;
    }
    int first = nodes.size();
    ObjectNode node = nodeFor(saved, Form.ANY);
    if (!fillInAnyOrder(first)) {
      complete(node);
    }
    return node.misfit == null ? wrapperOf(node) : failed.standInFor(node);
  }

  private ObjectNode nodeFor(LuaValue saved, JavaType type) {
    LuaTable table = (LuaTable) saved;
    if (Tables.mark(table) == 0 || Tables.mark(table) % 2 == 1) {
      Object made = plain.of(table);
      ObjectNode node = begin(table, type);
      node.made = made;
      node.filled = made != null;
      nodes.add(node);
      Tables.setMark(table, 2L * nodes.size());
      return node;
    }
    return nodes.get((int) (Tables.mark(table) / 2) - 1);
  }

  /** Visits the saved objects that one holds, each with its key. */
  void forEachInner(ObjectNode node, BiConsumer<LuaValue, ObjectNode> visitor) {
    node.form.forEachInside(
        node.saved,
        node.type,
        (key, saved, type) -> {
          if (JavaMark.on(saved) != null) {
            visitor.accept(key, nodeFor(saved, type));
          }
        });
  }

  private ObjectNode begin(LuaTable table, JavaType type) {
    JavaMark mark = Objects.requireNonNull(JavaMark.on(table));
    try {
      return new ObjectNode(table, formOf(mark), type);
    } catch (Misfit misfit) {
      ObjectNode node = new ObjectNode(table, Wrappers.FORM, type);
      node.misfit = misfit;
      return node;
    }
  }

  private Form formOf(JavaMark mark) {
    Form form = forms.get(mark);
    if (form == null) {
      form = mark == JavaMark.WRAPPER ? Wrappers.FORM : registry.formNamed(mark.saved().getName());
      forms.put(mark, form);
    }
    return form;
  }

  /** Fills the objects from that one on, and those that it meets. Returns whether all are whole. */
  private boolean fillInAnyOrder(int first) {
    boolean all = true;
    eager = true;
    for (int i = first; i < nodes.size(); i++) {
      ObjectNode node = nodes.get(i);
      if (node.misfit == null
          && !node.filled
          && isSimple(node)
          && !node.form.arranges(node.saved)) {
        attempt(node, true);
      }
      if (!node.filled && node.misfit == null) {
        node.form.forEachInside(node.saved, node.type, meet);
      }
      all &= node.filled;
    }
    eager = false;
    all &= !failed.any();
    for (int i = first; all && i < nodes.size(); i++) {
      nodes.get(i).state = State.WHOLE;
    }
    return all;
  }

  /** Whether it can be made before any other. */
  private static boolean isSimple(ObjectNode node) {
    return !node.form.takesContents() || !node.saved.mayHoldReferences();
  }

  private void complete(ObjectNode root) {
    List<ObjectNode> waiting = new ArrayList<>(0);
    stack.push(root);
    while (!stack.isEmpty()) {
      ObjectNode node = stack.element();
      if (node.state == State.NEW) {
        open(node);
      } else if (stack.pop().state == State.OPEN && !close(node)) {
        waiting.add(node);
      }
    }
    if (!waiting.isEmpty()) {
      failed.spread(waiting);
      new ObjectCycles(this)
          .untangle(waiting.stream().filter(node -> node.misfit == null).toList());
      failed.spread(waiting);
    }
  }

  private void open(ObjectNode node) {
    node.state = State.OPEN;
    if (node.misfit == null) {
      node.form.forEachInside(node.saved, node.type, push);
    }
  }

  private void meet(LuaValue key, LuaValue saved, JavaType type) {
    if (JavaMark.on(saved) != null) {
      nodeFor(saved, type);
    }
  }

  private void push(LuaValue key, LuaValue saved, JavaType type) {
    if (JavaMark.on(saved) != null) {
      ObjectNode inner = nodeFor(saved, type);
      if (inner.state == State.NEW) {
        stack.push(inner);
      }
    }
  }

  private void weigh(LuaValue key, LuaValue saved, JavaType type) {
    if (JavaMark.on(saved) != null) {
      ObjectNode inner = nodeFor(saved, type);
      allWhole &= inner.state == State.WHOLE;
      weight += inner.weight;
    }
  }

  /** Makes an object if all that it holds is whole, and returns whether it is whole too. */
  private boolean close(ObjectNode node) {
    allWhole = node.misfit == null;
    weight = 1;
    if (allWhole) {
      node.form.forEachInside(node.saved, node.type, weigh);
    }
    node.weight =
        node.form instanceof ContainerForm || !node.form.isFillable()
            ? weight + node.saved.length()
            : 1;
    hashed +=
        node.form instanceof ContainerForm && node.form.arranges(node.saved)
            ? weightOfKeys(node)
            : 0;
    if (hashed > MOST_HASHED) {
      hashed = 0;
      node.misfit = Misfit.damaged("its sets and maps are nested in too many ways to be filled");
    } else if (allWhole && !node.filled) {
      attempt(node, true);
    }
    node.state = allWhole && node.misfit == null ? State.WHOLE : State.WAITING;
    return node.state == State.WHOLE;
  }

  private double weightOfKeys(ObjectNode node) {
    if (node.form instanceof MapForm) {
      return Stream.of(node.saved.liveKeys())
          .filter(key -> JavaMark.on(key) != null)
          .mapToDouble(key -> nodeFor(key, Form.ANY).weight)
          .sum();
    }
    return node.weight;
  }

  /**
   * Makes and fills an object as far as it can. Returns what it lacks, or null.
   *
   * @param last whether a failure is final. Before that it may come of a half filled neighbour
   */
  @Nullable ObjectNode attempt(ObjectNode node, boolean last) {
    try {
      make(node);
      node.fill(this);
      if (node.form instanceof MappedForm<?> mapping && mappingsSeen.add(mapping)) {
        discarded.addAll(mapping.discarded(Objects.requireNonNull(node.made), node.saved));
      }
    } catch (Form.NotYet lacking) {
      return nodeFor(lacking.wanted, Form.ANY);
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      if (last) {
        node.fail(e);
      }
    }
    return null;
  }

  /** Creates the object, if that has not been done, and leaves it unfilled. */
  void make(ObjectNode node) {
    if (node.made == null) {
      Object made = node.form.create(node.saved, node.type, this);
      if (node.form instanceof BytesForm && made instanceof LuaUserdata wrapper) {
        node.wrapper = wrapper;
        node.made = wrapper.m_instance;
      } else {
        node.made = made;
      }
    }
  }

  /**
   * Creates an object that another has asked for. It creates no further one, so that nothing
   * recurses.
   */
  private void makeEarly(ObjectNode node) {
    eager = false;
    try {
      make(node);
    } catch (Form.NotYet later) {
      // It is sorted by an object, which must come first.
    } catch (RuntimeException | LinkageError e) {
      node.fail(e);
    } finally {
      eager = true;
    }
  }

  @Override
  public @Nullable Object read(LuaValue saved, JavaType type, LuaValue key) {
    try {
      if (JavaMark.on(saved) == null) {
        return values.read(saved instanceof LuaTable ? lua.apply(saved) : saved, type);
      }
      Object ready = plain.of((LuaTable) saved);
      if (type.getRawClass().isInstance(ready)) {
        return ready;
      }
      ObjectNode node = nodeFor(saved, type);
      if (node.made == null
          && eager
          && node.misfit == null
          && node.form != Wrappers.FORM
          && isSimple(node)) {
        makeEarly(node);
      }
      if (node.made == null) {
        throw new Form.NotYet(saved);
      }
      Class<?> wanted = type.getRawClass();
      boolean generic =
          type.isContainerType()
              || (node.form instanceof MappedForm && node.filled && type.hasGenericTypes());
      if (wanted == node.made.getClass() && !generic) {
        return node.made;
      }
      Object value =
          values.fitting(
              LuaValue.class.isAssignableFrom(wanted) ? wrapperOf(node) : node.made, type, saved);
      if (generic && (node.form instanceof MappedForm || !type.equals(node.type))) {
        values.requireItemsFit(value, type);
        node.type = node.filled ? type : node.type;
      }
      return value;
    } catch (Misfit misfit) {
      throw misfit.at(key);
    }
  }

  private LuaValue wrapperOf(ObjectNode node) {
    if (node.wrapper == null) {
      Object made = Objects.requireNonNull(node.made);
      Wrappers.Style style =
          node.form instanceof ContainerForm ? Wrappers.Style.USUAL : Wrappers.Style.in(node.saved);
      LuaValue saved = style.metatable();
      LuaValue metatable = saved == null || JavaMark.on(saved) != null ? null : lua.apply(saved);
      LuaValue decoded = node.form == Wrappers.FORM ? decodedIn(node) : null;
      if (decoded instanceof LuaUserdata own
          && registry.formOf(made.getClass()) instanceof BytesForm) {
        boolean codecDecides =
            own.getmetatable() != null && (metatable == null || Tables.ownerOf(metatable) == null);
        node.wrapper =
            codecDecides
                ? own
                : Userdata.isStock(own)
                    ? Userdata.wrap(made, Userdata.isCoerced(own), metatable)
                    : own.setmetatable(metatable);
      } else {
        node.wrapper = Userdata.wrap(made, style.coerced(), metatable);
      }
    }
    return node.wrapper;
  }

  private @Nullable LuaValue decodedIn(ObjectNode wrapper) {
    LuaValue object = wrapper.saved.get(Wrappers.OBJECT);
    return JavaMark.on(object) == null ? object : nodeFor(object, Form.ANY).wrapper;
  }

  @Override
  public void defaulted(String field) {
    defaulted.add(field);
  }

  @Override
  public void discarded(String field) {
    discarded.add(field);
  }

  /** The fields that the save lacks, such as {@code Ship.hull}. */
  public List<String> defaulted() {
    return List.copyOf(defaulted);
  }

  /** The saved fields that the classes lack. */
  public List<String> discarded() {
    return List.copyOf(discarded);
  }

  /** Whether any object could not be made. */
  public boolean anyMissing() {
    return failed.any();
  }

  /** The objects that have been made. */
  public List<LuaUserdata> made() {
    Stream<Object> others =
        nodes.stream()
            .filter(node -> node.made != null && node.misfit == null && node.form != Wrappers.FORM)
            .map(node -> Objects.requireNonNull(node.made));
    return Stream.concat(plain.all(), others).<LuaUserdata>map(Userdata.Unwrapped::new).toList();
  }
}
