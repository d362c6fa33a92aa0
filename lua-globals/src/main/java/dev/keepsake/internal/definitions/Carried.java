package dev.keepsake.internal.definitions;

import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.runtime.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * What a save had for a value that today's game cannot supply, so that later saves can have the
 * same. It belongs to the table that stands in for the value.
 */
public final class Carried implements Tables.Owner {
  /**
   * Whether the value belongs to a mod that is absent. If not, its stand-in fails the load unless
   * only such a mod's state holds it.
   */
  final boolean ofAbsentMod;

  /** For a definition or a data asset, its entry. */
  public final @Nullable SavedObject saved;

  /** For a closure, a coroutine or a Java object, its table, which holds today's values. */
  public final @Nullable LuaTable table;

  /** For a definition that the game held, what the scripts of that time had in it. */
  private volatile @Nullable TableImage contents;

  private volatile Changes changes = Changes.NONE;

  /** For a table of data, the table itself, which play may go on changing. */
  private @Nullable LuaTable live;

  Carried(boolean ofAbsentMod, @Nullable SavedObject saved, @Nullable LuaTable table) {
    this.ofAbsentMod = ofAbsentMod;
    this.saved = saved;
    this.table = table;
  }

  public static @Nullable Carried of(LuaValue value) {
    return Tables.ownerOf(value) instanceof Carried carried ? carried : null;
  }

  /**
   * Gives a definition its saved tables. {@code standIn} gets their entries, unless it is {@link
   * Missing}.
   */
  public void hold(TableImage savedContents, Changes savedChanges, LuaTable standIn) {
    contents = savedContents;
    if (standIn instanceof Missing) {
      changes = savedChanges;
    } else {
      live = standIn;
      savedChanges.applyTo(savedContents).copyInto(standIn);
    }
  }

  public @Nullable TableImage contents() {
    return contents;
  }

  public Changes changes(Moment moment) {
    TableImage scripts = contents;
    return live == null || scripts == null
        ? changes
        : Changes.between(scripts, moment.look(live), Set.of());
  }

  void forgetChanges() {
    changes = Changes.NONE;
  }

  /** The tables that a reload must find, to replace what is in them. */
  Stream<LuaValue> tables() {
    List<LuaValue> values = new ArrayList<>();
    Stream.of(table, live).filter(Objects::nonNull).forEach(values::add);
    References.forEach(changes.set(), (kind, key, field, target) -> values.add(target));
    return values.stream();
  }

  void replace(UnaryOperator<LuaValue> replacement) {
    TableImage scripts = contents;
    contents = scripts == null ? null : Changes.map(scripts, replacement);
    changes = changes.map(replacement);
  }

  @Override
  public void written() {}
}
