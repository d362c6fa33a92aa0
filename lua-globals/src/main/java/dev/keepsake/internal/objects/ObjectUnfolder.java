package dev.keepsake.internal.objects;

import dev.keepsake.runtime.References;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures.Problem;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/**
 * Turns Java objects into tables that a save can hold. It does so as a walk comes to them, or for a
 * background save, {@linkplain #freeze all at once} beforehand.
 */
public final class ObjectUnfolder {
  /** An object's table, which is empty until it is {@linkplain #write written}. */
  private static final class Unfolded extends LuaTable {
    final Form form;
    @Nullable Object unwritten;

    Unfolded(Form form, Object object) {
      this.form = form;
      unwritten = object;
    }
  }

  private final Registry registry;
  private final Values values;
  private final Form.Writer writer;
  private final Function<Object, @Nullable LuaUserdata> named;

  /**
   * By object: its table or mark, or itself as userdata if it is saved in another way or in none.
   */
  private final ObjectMap made = new ObjectMap();

  /** How many of those {@link #writeAll} has seen to. */
  private int written;

  /** By object, what its codec gave: the bytes, or a {@link Misfit}. */
  private final Map<Object, Object> encoded = new IdentityHashMap<>(0);

  private final Map<LuaValue, Problem> failed = new IdentityHashMap<>(0);

  /** By an object's table, the wrapping that it stands for where Lua holds it. */
  private final Map<LuaValue, Wrappers.Style> styles = new IdentityHashMap<>(0);

  private final Map<LuaUserdata, LuaValue> wrappers = new IdentityHashMap<>(0);
  private boolean frozen;

  /** {@code named} gives, for an object that a save names, the scripts' own userdata of it. */
  ObjectUnfolder(Registry registry, Function<Object, @Nullable LuaUserdata> named) {
    this.registry = registry;
    this.named = named;
    values = new Values(registry, new SharedStrings());
    writer = values.writer(this::begin);
  }

  /** Copies these objects and all that they hold. After that it reads no object that can change. */
  void freeze(List<Object> objects) {
    for (Object object : objects) {
      begin(object);
    }
    writeAll();
    encodeMutables();
    frozen = true;
  }

  private LuaValue begin(Object object) {
    LuaValue known = made.get(object);
    if (known == null) {
      Form form = frozen ? null : registry.formOf(object.getClass());
      if (form == null || form instanceof BytesForm || named.apply(object) != null) {
        known = new Userdata.Unwrapped(object);
      } else {
        known = Tables.unshared(new Unfolded(form, object));
      }
      made.put(object, known);
    }
    return known;
  }

  private void writeAll() {
    for (; written < made.size(); written++) {
      write(made.value(written));
    }
  }

  /**
   * Fills a table that stands for an object, if that is yet to do. A walk must call this before it
   * looks into a table that it found in another. Returns false if the object fails in this call.
   */
  public boolean write(LuaValue value) {
    if (!(value instanceof Unfolded table) || table.unwritten == null) {
      return true;
    }
    try {
      table.form.write(table.unwritten, table, writer);
    } catch (RuntimeException e) {
      Tables.tag(table);
      failed.put(table, JavaObjects.failureToSave(table.form, e));
    }
    table.unwritten = null; // Not after an Error, or a second walk would take it for whole.
    return !hasFailed(table);
  }

  /**
   * What a save holds for the userdata's object, however that is wrapped: its table, a mark, or
   * userdata if it is saved in another way.
   */
  public LuaValue bare(LuaUserdata wrapper) {
    Object object = wrapper.m_instance;
    if (object == null || registry.isEmpty()) {
      return wrapper;
    }
    LuaValue bare = made.get(object);
    if (bare == null && named.apply(object) == null && codecOf(wrapper) == null) {
      bare = values.markOf(object);
    }
    if (bare == null) {
      bare = begin(object);
    }
    write(bare);
    return bare;
  }

  /**
   * What a save holds where Lua or an image has some userdata: a table, or the userdata itself.
   *
   * @param isNumbered whether it is too late to add to a table
   */
  public LuaValue substitute(LuaUserdata wrapper, Moment moment, Predicate<LuaTable> isNumbered) {
    LuaValue bare = bare(wrapper);
    if (bare == wrapper || failed.containsKey(bare)) {
      return wrapper;
    } else if (wrapper instanceof Userdata.Unwrapped) {
      return bare instanceof LuaTable ? bare : wrapper;
    }
    Wrappers.Style style = Wrappers.Style.of(wrapper, moment);
    if (!(bare instanceof LuaTable table)) {
      return needsOwnTable(wrapper, style, moment) ? tableFor(wrapper, bare, style) : wrapper;
    } else if (!Userdata.isStock(wrapper)) {
      return wrapper;
    } else if (table instanceof JavaMark) {
      return tableFor(wrapper, bare, style);
    }
    Wrappers.Style own = styles.get(table);
    if (own == null) {
      Form form = registry.formOf(wrapper.m_instance.getClass());
      own =
          (form instanceof FieldsForm || form instanceof MappedForm) && !isNumbered.test(table)
              ? style
              : Wrappers.Style.USUAL;
      if (!own.equals(Wrappers.Style.USUAL)) {
        // The profile's walk may hold an image of the table, which the write must leave as it is.
        TableImage.pin(table);
        own.writeTo(table);
      }
      styles.put(table, own);
    }
    return own.equals(style) ? table : tableFor(wrapper, bare, style);
  }

  private LuaValue tableFor(LuaUserdata wrapper, LuaValue bare, Wrappers.Style style) {
    return wrappers.computeIfAbsent(wrapper, unused -> Wrappers.tableFor(bare, style));
  }

  /** For a definition or an object with a codec, whether a load would wrap it otherwise. */
  private boolean needsOwnTable(LuaUserdata wrapper, Wrappers.Style style, Moment moment) {
    LuaUserdata definition = named.apply(wrapper.m_instance);
    Form form = registry.formOf(wrapper.m_instance.getClass());
    if (definition == null) {
      return form instanceof BytesForm
          && style.metatable() instanceof LuaTable metatable
          && !isMadeByJava(metatable, moment);
    } else if (definition instanceof Userdata.Unwrapped) {
      return Userdata.isStock(wrapper) && !style.equals(Wrappers.Style.USUAL);
    }
    return form != null
        && !(form instanceof BytesForm)
        && Userdata.isStock(wrapper)
        && !style.equals(Wrappers.Style.of(definition, moment));
  }

  /**
   * Whether a metatable holds Java functions or userdata and is no definition. No save can hold
   * such a one, so the object's codec must put it back.
   */
  private static boolean isMadeByJava(LuaTable metatable, Moment moment) {
    boolean[] found = {false};
    for (LuaValue table : List.of(metatable, moment.get(metatable, LuaValue.INDEX))) {
      if (table.istable() && Tables.ownerOf(table) == null) {
        References.forEach(
            table,
            moment,
            (kind, key, field, target) -> found[0] |= !target.istable() && !target.isclosure());
      }
    }
    return found[0] && Tables.ownerOf(metatable) == null;
  }

  /** Visits what a save holds because it holds some userdata. */
  public void forEachInside(LuaUserdata wrapper, Moment moment, References.Visitor visitor) {
    LuaValue substitute = substitute(wrapper, moment, table -> true);
    writeAll();
    if (bare(wrapper) instanceof LuaTable table && substitute != wrapper) {
      References.forEach(
          table,
          moment,
          (kind, key, field, target) -> {
            if (!(target instanceof JavaMark) && !Wrappers.isKey(key)) {
              visitor.visit(kind, key, field, target);
            }
          });
    }
    LuaValue metatable = substitute == wrapper ? null : Userdata.metatableOf(wrapper, moment);
    if (metatable != null) {
      visitor.visit(References.Kind.METATABLE, LuaValue.NIL, 0, metatable);
    }
  }

  /** The codec of some userdata, if it is saved with one. */
  public @Nullable BytesForm<?> codecOf(LuaValue value) {
    return value instanceof LuaUserdata wrapper
            && wrapper.m_instance != null
            && registry.formOf(wrapper.m_instance.getClass()) instanceof BytesForm<?> codec
        ? codec
        : null;
  }

  /** Runs, now, the codecs of the mutable objects that have been met. */
  private void encodeMutables() {
    for (int i = 0; i < made.size() && !registry.codecs().isEmpty(); i++) {
      BytesForm<?> codec = codecOf(made.value(i));
      if (codec != null && !codec.isImmutable() && named.apply(made.key(i)) == null) {
        encode(made.key(i), codec);
      }
    }
  }

  private void encode(Object object, BytesForm<?> codec) {
    try {
      encoded.put(object, codec.encode(object));
    } catch (Misfit misfit) {
      encoded.put(object, misfit);
    }
  }

  /** The bytes of userdata that has a codec, or null if there is a {@link #problemWith} it. */
  public byte @Nullable [] bytesOf(LuaValue value) {
    BytesForm<?> codec = Objects.requireNonNull(codecOf(value));
    Object object = Tables.identity(value);
    if (!encoded.containsKey(object) && (!frozen || codec.isImmutable())) {
      encode(object, codec);
    }
    return encoded.get(object) instanceof byte[] bytes ? bytes : null;
  }

  /** Whether a table was to stand for an object, and could not be written. */
  public boolean hasFailed(LuaTable table) {
    return !failed.isEmpty() && failed.containsKey(table);
  }

  /** Why userdata, or a table that {@link #hasFailed}, cannot be saved. */
  public Problem problemWith(LuaValue value) {
    LuaValue bare = value instanceof LuaUserdata wrapper ? bare(wrapper) : value;
    Object object = Tables.identity(value);
    Problem known =
        encoded.get(object) instanceof Misfit misfit ? misfit.problem : failed.get(bare);
    if (known != null) {
      return known;
    } else if (bare instanceof LuaTable) {
      return new Problem(
          "it is wrapped in a " + value.getClass().getName() + ", which a load cannot make",
          "Wrap it with LuaValue.userdataOf(object, metatable), or give its class a codec.");
    } else if (object == null || Vm.isLibraryObject(object)) {
      return new Problem(
          "the userdata does not outlast the process",
          "Make it again in a LoadGame handler, and keep it in a variable that is not saved.");
    } else if (registry.formOf(object.getClass()) != null) {
      return new Problem(
          "the object was put in its userdata after that was made, so the background save has no copy of it",
          "Wrap each object in userdata of its own.");
    }
    return Introspection.unregistered(Values.classOf(object)).problem;
  }
}
