package dev.keepsake.format.internal.view;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A slot of a table, and the way to that table from a variable. Its text is a path. */
public final class Place {
  /** Past so many steps a path names its last table by number, so no path takes long to write. */
  private static final int MAX_STEPS = 64;

  /** The variables that need no quotes, though they are no Lua names: Keepsake's own, and mods'. */
  private static final Pattern OWN_NAME = Pattern.compile("<(threads|maps|removed)>|[\\w-]+:\\w+");

  /** Null for a variable. */
  final @Nullable Place parent;

  final TableNode holder;
  final int slot;
  private final int depth;
  private final Place variable;

  Place(@Nullable Place parent, TableNode holder, int slot) {
    this.parent = parent;
    this.holder = holder;
    this.slot = slot;
    depth = parent == null ? 1 : parent.depth + 1;
    variable = parent == null ? this : parent.variable;
  }

  /** How many steps the path has. */
  public int depth() {
    return depth;
  }

  /** The position in the manifest of the variable that the path starts at. */
  int variableIndex() {
    return variable.holder.field(variable.slot);
  }

  /** The path, or step of a path, that leads to a table wherever it is. */
  public static String byNumber(TableNode table) {
    return PathSyntax.part("table", table.number);
  }

  @Override
  public String toString() {
    if (depth > MAX_STEPS) {
      return variable + byNumber(holder) + step();
    }
    return parent == null ? PathSyntax.first(step()) : parent + step();
  }

  private String step() {
    if (slot == TableNode.METATABLE) {
      return PathSyntax.METATABLE;
    } else if (holder.isKey(slot)) {
      return PathSyntax.part("key", holder.field(slot) + 1);
    }
    SavedValue key = holder.keyOf(slot);
    if (parent == null && holder.field(slot) >= holder.firstDefinition) {
      return Literals.printable(((TextNode) key).value());
    }
    if (key instanceof TextNode text && isVariable() && OWN_NAME.matcher(text.value()).matches()) {
      return (text.value().startsWith("<") ? "" : ".") + text.value();
    }
    if (key instanceof TextNode text && text.isName()) {
      return "." + text.value();
    }
    boolean literal = key instanceof TextNode text ? text.isShort() : !isReference(key);
    return literal ? "[" + key + "]" : PathSyntax.part("value", holder.field(slot) + 1);
  }

  /** Whether this is one of the save's variables, or of a kept map's. */
  private boolean isVariable() {
    return parent == null
        || (depth == 3
            && variable.holder.keyOf(variable.slot).equals(SavedValue.Text.of(OwnCodecs.MAPS)));
  }

  static boolean isReference(SavedValue value) {
    return value instanceof TableNode || value instanceof ObjectNode;
  }
}
