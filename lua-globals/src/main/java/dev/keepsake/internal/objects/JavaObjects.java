package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.ObjectAccess;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;
import org.luaj.vm2.WrappedObjects;

/** A game's savable Java objects, as they are now. */
public final class JavaObjects implements ObjectAccess, AutoCloseable {
  /** The instances of the open games that have savable classes or codecs. */
  private static final Set<JavaObjects> OPEN =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private static final LuaValue FAULT = LuaValue.valueOf("contents");

  private final Registry registry;
  private final Values values;
  private final Form.Writer writer;
  private final Form.Reader reader;

  public JavaObjects(Registry registry) {
    this.registry = registry;
    values = new Values(registry, null);
    writer = values.writer(Userdata.Unwrapped::new);
    reader =
        new Form.Reader() {
          @Override
          public @Nullable Object read(LuaValue saved, JavaType type, LuaValue key) {
            try {
              return values.read(saved, type);
            } catch (Misfit misfit) {
              throw misfit.at(key);
            }
          }
        };
    if (!registry.isEmpty()) {
      OPEN.add(this);
    }
  }

  /** Whether saving an object may run a codec or a mapping. */
  public boolean runsGameCode() {
    return registry.hasCodecOrMapping();
  }

  public List<BytesForm<?>> codecs() {
    return registry.codecs();
  }

  /** {@code named} gives, for an object that a save names, the scripts' own userdata of it. */
  public ObjectUnfolder unfolder(Function<Object, @Nullable LuaUserdata> named) {
    return new ObjectUnfolder(registry, named);
  }

  /**
   * Prepares to make objects.
   *
   * @param lua gives, for any other saved value, what the game is to have
   * @param failed hears of each stand-in, with its saved table
   */
  public ObjectFolder folder(UnaryOperator<LuaValue> lua, BiConsumer<Missing, LuaTable> failed) {
    return new ObjectFolder(registry, lua, failed);
  }

  /**
   * Whether all the mutable objects that the state may hold can be found without a walk. Nothing
   * tells whose an object is, so not if another game may be changing some on another thread.
   */
  public boolean canFreeze() {
    return wrapped()
        .allMatch(
            each ->
                each.isComplete() && !(each.isOnSeveralThreads() && isSavedByAnother(each.type())));
  }

  private Stream<WrappedObjects> wrapped() {
    return registry.isEmpty()
        ? Stream.empty()
        : WrappedObjects.all().stream().filter(each -> registry.test(each.type()));
  }

  private boolean isSavedByAnother(Class<?> type) {
    synchronized (OPEN) {
      return OPEN.stream().anyMatch(other -> other != this && other.registry.test(type));
    }
  }

  /** Has an unfolder copy every mutable object that has been wrapped, or that these images hold. */
  public void freeze(ObjectUnfolder unfolder, List<TableImage> images) {
    List<Object> objects = new ArrayList<>();
    wrapped().forEach(each -> objects.addAll(each.living()));
    for (TableImage image : images) {
      References.forEach(
          image,
          (kind, key, field, target) -> {
            if (target instanceof Userdata.Unwrapped held) {
              objects.add(held.m_instance);
            }
          });
    }
    unfolder.freeze(objects);
  }

  private @Nullable Form formOf(LuaValue value) {
    Form form =
        value instanceof LuaUserdata wrapper && wrapper.m_instance != null
            ? registry.formOf(wrapper.m_instance.getClass())
            : null;
    return form instanceof BytesForm<?> codec && codec.isImmutable() ? null : form;
  }

  @Override
  public boolean hasContents(LuaValue value) {
    return formOf(value) != null && values.markOf(Tables.identity(value)) == null;
  }

  /** Whether it is userdata that can be saved by value, if all that it holds can. */
  public boolean isSavable(LuaValue value) {
    return value instanceof LuaUserdata wrapper
        && wrapper.m_instance != null
        && registry.formOf(wrapper.m_instance.getClass()) != null;
  }

  /** Whether it is userdata whose object a save could find Lua values in. */
  public boolean mayHoldValues(LuaValue value) {
    return hasContents(value) && !(formOf(value) instanceof BytesForm);
  }

  /**
   * The saved fields, items or entries of some userdata's object, or null if it is not savable. The
   * objects in it are userdata too, and its metatable is a {@link JavaMark}.
   */
  public @Nullable TableImage imageOf(LuaValue value) {
    return hasContents(value) ? imageOf(value, null) : null;
  }

  @Override
  public TableImage imageOf(LuaValue value, @Nullable TableImage like) {
    Form form = Objects.requireNonNull(formOf(value));
    LuaTable table = Tables.unshared(new LuaTable());
    try {
      form.write(Tables.identity(value), table, writer);
    } catch (RuntimeException e) {
      table = new LuaTable();
      table.rawset(FAULT, new Fault(failureToSave(form, e)));
    }
    if (like != null && form instanceof MappedForm) {
      reuseCollections(table, like);
    }
    return TableImage.pin(table);
  }

  static Problem failureToSave(Form form, RuntimeException failure) {
    return failure instanceof Misfit misfit
        ? misfit.problem
        : new Problem(
            "reading the " + form.name + " failed: " + Failures.describe(failure),
            "Mend its mapping, and let no other thread change it.");
  }

  /** A mapping may make a new list each time, which is no change if it has the same items. */
  private void reuseCollections(LuaTable fields, TableImage like) {
    Tables.forEach(
        fields,
        (key, value) -> {
          LuaValue earlier = like.get(key);
          if (isCollection(value)
              && isCollection(earlier)
              && !Tables.same(value, earlier)
              && has(value, imageOf(earlier, null))) {
            fields.rawset(key, earlier);
          }
        });
  }

  private boolean isCollection(LuaValue value) {
    return formOf(value) instanceof ContainerForm || formOf(value) instanceof ArrayForm;
  }

  @Override
  public boolean has(LuaValue value, TableImage contents) {
    return Changes.between(contents, imageOf(value, contents), Set.of()).isEmpty();
  }

  @Override
  public boolean isOfOneClass(TableImage a, TableImage b) {
    try {
      return registry.formNamed(JavaMark.on(a).saved().getName())
          == registry.formNamed(JavaMark.on(b).saved().getName());
    } catch (Misfit gone) {
      return false;
    }
  }

  @Override
  public LuaValue become(LuaValue value, TableImage contents, Supplier<String> name) {
    Form form = Objects.requireNonNull(formOf(value));
    if (contents.get(FAULT) instanceof Fault || has(value, contents)) {
      return value;
    }
    try {
      if (form.isFillable()) {
        fill(form, Tables.identity(value), contents);
        if (form instanceof FieldsForm || form instanceof ContainerForm || has(value, contents)) {
          return value;
        }
      }
      Object made = form.create(contents, Form.ANY, reader);
      if (form instanceof BytesForm && made instanceof LuaUserdata decoded) {
        return Userdata.isStock(decoded) || value instanceof Userdata.Unwrapped
            ? Userdata.wrapLike((LuaUserdata) value, decoded.m_instance)
            : decoded;
      }
      fill(form, made, contents);
      return Userdata.wrapLike((LuaUserdata) value, made);
    } catch (RuntimeException | StackOverflowError e) {
      Misfit misfit = Misfit.of("filling it", e);
      throw new KeepsakeException(
          name.get()
              + misfit.step
              + ": "
              + misfit.problem.what()
              + ".\n"
              + misfit.problem.remedy());
    }
  }

  /**
   * A mapping may empty its own list in order to copy the saved one, which here is that very list.
   */
  private void fill(Form form, Object object, TableImage contents) {
    Map<LuaValue, TableImage> collections = new IdentityHashMap<>();
    if (form instanceof MappedForm) {
      contents.forEach(
          (key, value) ->
              collections.computeIfAbsent(
                  value, each -> isCollection(each) ? imageOf(each, null) : null));
    }
    form.fill(object, contents, Form.ANY, reader);
    collections.forEach((collection, before) -> become(collection, before, () -> form.name));
  }

  /**
   * Replaces the values that some objects hold. One that cannot change, such as a record, is made
   * anew.
   *
   * @param holders the outermost first
   * @return the replacement, extended to those new objects
   */
  public UnaryOperator<LuaValue> replaceInside(
      List<LuaUserdata> holders, UnaryOperator<LuaValue> replacement) {
    Map<Object, Object> remade = new IdentityHashMap<>();
    UnaryOperator<LuaValue> extended = value -> follow(remade, replacement.apply(value));
    for (int known = -1; known < remade.size(); ) {
      known = remade.size();
      for (int i = holders.size() - 1; i >= 0; i--) {
        update(follow(remade, holders.get(i)), extended, remade);
      }
    }
    return extended;
  }

  private static LuaValue follow(Map<Object, Object> remade, LuaValue value) {
    LuaValue latest = value;
    while (latest instanceof LuaUserdata wrapper && remade.containsKey(wrapper.m_instance)) {
      latest = Userdata.wrapLike(wrapper, remade.get(wrapper.m_instance));
    }
    return latest;
  }

  private boolean update(
      LuaValue holder, UnaryOperator<LuaValue> replacement, Map<Object, Object> remade) {
    TableImage image = imageOf(holder, null);
    boolean mapped = formOf(holder) instanceof MappedForm;
    boolean[] changed = {false};
    Map<Object, Object> ofCollections = new IdentityHashMap<>();
    References.forEach(
        image,
        (kind, key, field, target) ->
            changed[0] |=
                (mapped && isCollection(target) && update(target, replacement, ofCollections))
                    || replacement.apply(target) != target);
    if (changed[0]) {
      TableImage next =
          Changes.map(
              image,
              value ->
                  Tables.isReference(value)
                      ? follow(ofCollections, replacement.apply(value))
                      : value);
      LuaValue now =
          become(holder, next, () -> "A " + Tables.identity(holder).getClass().getSimpleName());
      if (now != holder) {
        remade.put(Tables.identity(holder), Tables.identity(now));
      }
    }
    return changed[0];
  }

  @Override
  public void close() {
    OPEN.remove(this);
  }
}
