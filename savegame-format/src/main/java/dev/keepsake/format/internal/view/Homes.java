package dev.keepsake.format.internal.view;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.spi.Heap;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each table one home: its shortest path, through a key only if there is no other way. */
public final class Homes {
  /** Bytes of heap for a table, here and in what is worked out from the homes. */
  private static final int TABLE = 72;

  private final @Nullable Place[] places;
  private int nextForValues = 1;
  private int nextForKeys = 1;
  private final BitSet shared = new BitSet();
  private final List<TableNode> order = new ArrayList<>();

  /** For each long string, whether more than one place holds it. */
  private final Map<TextNode, Boolean> longTexts = new HashMap<>();

  public Homes(Graph graph) {
    Heap.require((long) TABLE * graph.tables().length);
    places = new Place[graph.tables().length];
    TableNode root = graph.root();
    order.add(root);
    for (int field = 0; field < root.keys.length; field++) {
      // A table's home is below a variable if any reaches it.
      if (field == root.firstDefinition) {
        settleBelow();
      }
      settle(root, root.valueSlot(field));
    }
    settleBelow();
  }

  private void settleBelow() {
    while (nextForKeys < order.size()) {
      if (nextForValues < order.size()) {
        TableNode table = order.get(nextForValues++);
        settle(table, TableNode.METATABLE);
        for (int entry = 0; entry < table.entries(); entry++) {
          settle(table, table.entrySlot(entry));
        }
      } else {
        TableNode table = order.get(nextForKeys++);
        for (int field = 0; field < table.keys.length; field++) {
          settle(table, table.valueSlot(field) - 1);
        }
      }
    }
  }

  private void settle(TableNode holder, int slot) {
    if (holder.at(slot) instanceof TableNode table) {
      if (places[table.number] == null) {
        places[table.number] = place(holder, slot);
        order.add(table);
      } else {
        shared.set(table.number);
      }
    } else if (holder.at(slot) instanceof TextNode text && text.isLong()) {
      longTexts.merge(text, false, (first, again) -> true);
    }
  }

  private Place place(TableNode holder, int slot) {
    return new Place(places[holder.number], holder, slot);
  }

  /** The root, then each table that a variable reaches, after the table that is its home. */
  List<TableNode> order() {
    return order;
  }

  public Place of(TableNode table) {
    Place home = places[table.number];
    if (home == null) {
      throw new SaveException(
          Reason.INVALID, "no variable holds " + Place.byNumber(table), "A load leaves it out.");
    }
    return home;
  }

  /** Whether more than one place holds the table. */
  public boolean isShared(TableNode table) {
    return shared.get(table.number);
  }

  /** Whether it is a long string that more than one place holds. */
  public boolean isRepeated(TextNode text) {
    return text.isLong() && longTexts.getOrDefault(text, false);
  }

  /** Whether the slot holds a table whose home is elsewhere. */
  public boolean isLink(TableNode holder, int slot) {
    return holder.at(slot) instanceof TableNode table
        && (of(table).holder != holder || of(table).slot != slot);
  }

  SaveView.Entry entry(TableNode table, int slot) {
    return new SaveView.Entry(
        place(table, slot).toString(), table.keyOf(slot), table.at(slot), isLink(table, slot));
  }

  public List<SaveView.Entry> entries(TableNode table) {
    return new AbstractList<>() {
      @Override
      public SaveView.Entry get(int index) {
        return entry(table, table.entrySlot(Objects.checkIndex(index, size())));
      }

      @Override
      public int size() {
        return table.entries();
      }
    };
  }
}
