package dev.keepsake.internal.objects;

import com.fasterxml.jackson.databind.JavaType;
import dev.keepsake.Mapping;
import dev.keepsake.spi.Steps;
import dev.keepsake.values.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/** A class whose mapping the game has written by hand. */
final class MappedForm<T> extends Form {
  private final Class<T> type;
  private final Mapping<T> mapping;
  private final JavaMark mark;

  MappedForm(String name, Class<T> type, Mapping<T> mapping) {
    super(name);
    this.type = type;
    this.mapping = mapping;
    mark = JavaMark.object(name, "", "");
  }

  @Override
  void write(Object object, LuaTable table, Writer writer) {
    List<LuaValue> fields = new ArrayList<>();
    mapping.save(
        type.cast(object),
        (field, value) -> {
          fields.add(LuaValue.valueOf(field));
          fields.add(writer.write(value, value == null ? Object.class : Values.classOf(value)));
        });
    boolean reserved =
        IntStream.range(0, fields.size() / 2).anyMatch(i -> Wrappers.isKey(fields.get(2 * i)));
    if (reserved || !fillTable(table, mark, fields)) {
      throw new Misfit(
          "the mapping of " + name + " gives a field twice, or one named (metatable)",
          "Give each field a name of its own.");
    }
  }

  @Override
  Object create(TableImage saved, JavaType expected, Reader reader) {
    return Objects.requireNonNull(mapping.create(new Saved(saved, reader)), "create returned null");
  }

  @Override
  void fill(Object object, TableImage saved, JavaType expected, Reader reader) {
    mapping.fill(type.cast(object), new Saved(saved, reader));
  }

  /** The saved fields that the mapping does not write for the object that it has made of them. */
  List<String> discarded(Object object, TableImage saved) {
    Set<LuaValue> keys = new LinkedHashSet<>(List.of(saved.liveKeys()));
    mapping.save(type.cast(object), (field, value) -> keys.remove(LuaValue.valueOf(field)));
    return keys.stream()
        .filter(key -> !Wrappers.isKey(key))
        .map(key -> name + Misfit.stepTo(key))
        .toList();
  }

  @Override
  boolean takesContents() {
    return true;
  }

  @Override
  boolean arranges(TableImage saved) {
    return saved.mayHoldReferences();
  }

  private final class Saved implements Mapping.Fields {
    private final TableImage saved;
    private final Reader reader;

    Saved(TableImage saved, Reader reader) {
      this.saved = saved;
      this.reader = reader;
    }

    @Override
    public boolean has(String field) {
      return !saved.get(LuaValue.valueOf(field)).isnil();
    }

    @Override
    @SuppressWarnings({
      "unchecked",
      "NullAway"
    }) // Checked by the reader. It is null only if null was saved.
    public <V> V get(String field, Class<V> wanted) {
      LuaValue key = LuaValue.valueOf(field);
      if (!has(field)) {
        throw new Misfit(
                "the save lacks this field of " + name,
                "Give get a third argument, for saves that lack it.")
            .at(key);
      }
      return (V) reader.read(saved.get(key), typeOf(wanted), key);
    }

    @Override
    public <V> V get(String field, Class<V> wanted, V otherwise) {
      if (has(field)) {
        return get(field, wanted);
      }
      reader.defaulted(name + Steps.to(LuaValue.valueOf(field)));
      return otherwise;
    }
  }
}
