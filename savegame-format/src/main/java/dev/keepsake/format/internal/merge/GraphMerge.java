package dev.keepsake.format.internal.merge;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.GraphWriter;
import dev.keepsake.format.internal.view.ObjectNode;
import dev.keepsake.format.internal.view.Part;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge of saves. It finds which tables of the three are one, merges each such table on
 * its own, and then copies what the variables reach, so sharing and cycles need no special case.
 *
 * <p>In this package, <i>mine</i> is the save that this copy of the game wants to write,
 * <i>theirs</i> is the one that another copy has stored meanwhile, and the <i>base</i> is the one
 * that mine came from.
 */
public final class GraphMerge {
  private final Side base;
  private final Side mine;
  private final Side theirs;
  private final Definitions definitions;
  private final Choices choices;

  /** For each of their tables that is joined with one of mine, the merged contents. */
  private final Map<TableNode, TableNode> merged = new HashMap<>();

  /**
   * For each of my userdata, the equal one that they have in the same place. The two become one.
   */
  private final Map<ObjectNode, ObjectNode> theirUserdata = new HashMap<>();

  private final Set<ObjectNode> pairedUserdata = new HashSet<>();
  private final Map<TableNode, TableNode> tableCopies = new HashMap<>();
  private final Map<ObjectNode, ObjectNode> objectCopies = new HashMap<>();
  private final Deque<Runnable> unfilled = new ArrayDeque<>();

  private GraphMerge(Side base, Side mine, Side theirs) {
    this.base = base;
    this.mine = mine;
    this.theirs = theirs;
    definitions = new Definitions(List.of(mine, base, theirs));
    choices = new Choices(new Contents(definitions), base, mine, theirs);
  }

  /** Returns {@code theirs} with the changes from {@code base} to {@code mine}. */
  public static SaveFile merge(SaveFile base, SaveFile mine, SaveFile theirs, SaveLimits limits) {
    GraphMerge merge =
        new GraphMerge(new Side(base, limits), new Side(mine, limits), new Side(theirs, limits));
    Manifest.Builder manifest =
        ManifestMerge.merge(merge.base.manifest, merge.mine.manifest, merge.theirs.manifest);
    List<SavedValue> chosen = merge.chooseVariables(manifest);
    merge.mergeTables();
    List<SavedValue> values = chosen.stream().map(merge::copy).toList();
    List<ObjectNode> held = merge.heldDefinitions().stream().map(merge::copyObject).toList();
    while (!merge.unfilled.isEmpty()) {
      merge.unfilled.remove().run();
    }
    return GraphWriter.write(mine.header(), new byte[0], manifest, values, held, limits);
  }

  /** Returns the values of the variables that are set, and marks the others. */
  private List<SavedValue> chooseVariables(Manifest.Builder manifest) {
    Map<Object, Contents.Entry> before = choices.contents.entries(base.variables);
    Map<Object, Contents.Entry> ours = choices.contents.entries(mine.variables);
    Map<Object, Contents.Entry> others = choices.contents.entries(theirs.variables);
    List<SavedValue> values = new ArrayList<>();
    for (Variable.Builder variable : manifest.getVariablesBuilderList()) {
      SavedValue name = SavedValue.Text.of(variable.getName());
      SavedValue value = Contents.at(others.containsKey(name) ? others : ours, name);
      if (ours.containsKey(name) && others.containsKey(name)) {
        pairUserdata(Contents.at(ours, name), value);
        value = choices.choose(Contents.at(before, name), Contents.at(ours, name), value);
      }
      variable.setUnset(value == NIL);
      if (value != NIL) {
        values.add(value);
      }
    }
    return values;
  }

  private void mergeTables() {
    while (!choices.joined.waiting.isEmpty()) {
      Pairs.Pair pair = choices.joined.waiting.remove();
      TableNode own = pair.first();
      TableNode other = pair.second();
      for (int slot = 0; slot < Math.min(own.slots(), other.slots()); slot++) {
        pairUserdata(own.at(slot), other.at(slot));
      }
      merged.put(other, TableMerge.merge(choices, own, other));
    }
  }

  private void pairUserdata(SavedValue own, SavedValue other) {
    if (own instanceof ObjectNode a
        && other instanceof ObjectNode b
        && !theirUserdata.containsKey(a)
        && choices.contents.same(a, b)
        && pairedUserdata.add(b)) {
      theirUserdata.put(a, b);
    }
  }

  /**
   * The definitions that either side holds, less those that I let go. What a value names is added
   * later.
   */
  private List<ObjectNode> heldDefinitions() {
    return definitions.all().stream()
        .filter(
            named ->
                isHeld(named.in(mine)) || (isHeld(named.in(theirs)) && !isHeld(named.in(base))))
        .map(this::chooseDefinition)
        .toList();
  }

  private static boolean isHeld(@Nullable ObjectNode object) {
    return object != null && !object.parts.isEmpty();
  }

  /**
   * Takes my version of a definition, which has today's names, unless only they hold it or changed
   * it.
   */
  private ObjectNode chooseDefinition(Definitions.Named named) {
    ObjectNode own = named.in(mine);
    ObjectNode other = named.in(theirs);
    if (own == null || other == null) {
      return Objects.requireNonNull(own == null ? other : own);
    }
    ObjectNode before = named.in(base);
    boolean onlyTheyChanged = sameChanges(before, own) && !sameChanges(before, other);
    return isHeld(other) && (!isHeld(own) || onlyTheyChanged) ? other : own;
  }

  private boolean sameChanges(@Nullable ObjectNode a, ObjectNode b) {
    return Stream.of(Part.CHANGES, Part.REMOVED)
        .allMatch(part -> choices.contents.same(partOf(a, part), partOf(b, part)));
  }

  private static SavedValue partOf(@Nullable ObjectNode object, Part part) {
    return Objects.requireNonNullElse(object == null ? null : object.parts.get(part), NIL);
  }

  private SavedValue copy(SavedValue value) {
    if (value instanceof TableNode table) {
      return copyTable(table);
    }
    return value instanceof ObjectNode object ? copyObject(object) : value;
  }

  private TableNode copyTable(TableNode table) {
    return tableCopies.computeIfAbsent(
        Objects.requireNonNullElse(choices.joined.secondOf(table), table),
        source -> {
          TableNode copy = new TableNode();
          unfilled.add(() -> fill(copy, merged.getOrDefault(source, source)));
          return copy;
        });
  }

  private void fill(TableNode copy, TableNode source) {
    copy.setOrigin(source.origin());
    copy.setMetatable(copy(source.metatable()));
    copy.setItems(source.items().stream().map(this::copy).toArray(SavedValue[]::new));
    // Two keys may have been joined since the table was merged.
    Map<SavedValue, SavedValue> fields = new LinkedHashMap<>();
    for (int field = 0; field < source.keys().size(); field++) {
      int slot = source.valueSlot(field);
      fields.put(copy(source.at(slot - 1)), copy(source.at(slot)));
    }
    copy.setFields(fields);
  }

  private ObjectNode copyObject(ObjectNode object) {
    Definitions.Named named = definitions.of(object);
    return objectCopies.computeIfAbsent(
        named == null ? theirUserdata.getOrDefault(object, object) : chooseDefinition(named),
        source -> {
          ObjectNode copy = new ObjectNode();
          copy.define(source.saved());
          source.parts.forEach((part, table) -> copy.parts.put(part, copyTable(table)));
          return copy;
        });
  }
}
