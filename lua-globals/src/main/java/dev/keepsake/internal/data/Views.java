package dev.keepsake.internal.data;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.DataRef;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.Value;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.internal.values.Vectors;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Makes the views of an instance, one for each thing shown, and keeps them up to date. */
final class Views {
  private final Supplier<DataAssets> assets;
  private final Vectors vectors;
  private final Methods methods;
  private final Map<AssetRef, View> files = new LinkedHashMap<>();
  private final Map<String, View> linksById = new HashMap<>();
  private final Map<String, View> emptyLinksByOrigin = new HashMap<>();
  private final Map<LuaValue, View> byTable = Collections.synchronizedMap(new IdentityHashMap<>());

  /** Holds every view that shows nothing, so that a save need not look at all the others. */
  private final Set<View> blanked = new LinkedHashSet<>();

  /** Files that a view leads to. They wait here, since a chain of links can be of any length. */
  private final Deque<View> reached = new ArrayDeque<>();

  Views(ExtensionHost host, Supplier<DataAssets> assets, Vectors vectors) {
    this.assets = assets;
    this.vectors = vectors;
    this.methods = new Methods(host, this);
  }

  @Nullable View find(LuaValue value) {
    return byTable.get(value);
  }

  /** The view of a file. If the file cannot be read, it is a view that raises when it is used. */
  View of(AssetRef file) {
    View view = reach(file);
    showReached();
    return view;
  }

  /** The view of what an asset field holds. {@code origin} names the field if it is empty. */
  View of(Value.Asset link, String origin) {
    View view = reach(link, () -> origin);
    showReached();
    return view;
  }

  /** Throws if the view cannot show anything, as when its file is gone or broken. */
  View require(View view) {
    AssetRef file = view.file;
    if (file == null) {
      showLink(view);
      if (view.shown == null) {
        throw missing(
            view + (view.step.equals("") ? " is an empty reference." : " does not exist."));
      }
      return view;
    }
    showFile(view.root());
    showReached();
    if (view.shown == null) {
      throw missing("the game no longer has " + view + ".");
    }
    return view;
  }

  static DataException missing(String what) {
    return new DataException(DataException.Reason.MISSING, "AES6004: " + what);
  }

  /** Returns a row of a data table, or throws {@code AES6004}. */
  View row(View table, String id) {
    View row = showRow(require(table), id);
    showReached();
    return row;
  }

  /** Returns the list of a data table's rows. */
  View rows(View table) {
    View rows = showRows(require(table));
    showReached();
    return rows;
  }

  /** Shows these files as they are now. */
  void update(Collection<AssetRef> changed) {
    for (AssetRef file : changed) {
      View view = files.get(file);
      if (view != null) {
        blank(view);
        reached.add(view);
      }
    }
    showReached();
    linksById.values().forEach(this::showLink);
  }

  void updateAll() {
    update(List.copyOf(files.keySet()));
  }

  /** Whether any view of a file, or of a part of one, shows nothing. */
  boolean anyBlank() {
    blanked.removeIf(view -> view.file == null || view.shown != null);
    return !blanked.isEmpty();
  }

  private void blank(View view) {
    view.shown = null;
    blanked.add(view);
  }

  private View reach(AssetRef file) {
    View view = files.computeIfAbsent(file, unused -> add(new View(file, null, "")));
    reached.add(view);
    return view;
  }

  private View reach(Value.Asset link, Supplier<String> origin) {
    AssetRef target = link.isEmpty() ? null : follow(link);
    if (target instanceof DataRef || target instanceof TableRef) {
      return reach(target);
    }
    String field = link.isEmpty() ? origin.get() : "";
    Map<String, View> links = link.isEmpty() ? emptyLinksByOrigin : linksById;
    return links.computeIfAbsent(
        link.isEmpty() ? field : link.id(),
        unused -> {
          View view = add(new View(null, null, link.id()));
          view.origin = field;
          showLink(view);
          return view;
        });
  }

  private @Nullable AssetRef follow(Value.Asset link) {
    try {
      return assets.get().follow(link);
    } catch (DataException missing) {
      return null;
    }
  }

  private View add(View view) {
    byTable.put(view.table, view);
    blank(view);
    return view;
  }

  private View child(View parent, Object step) {
    return parent.children.computeIfAbsent(
        step, unused -> add(new View(parent.file, parent, step)));
  }

  private void showReached() {
    while (!reached.isEmpty()) {
      View view = reached.remove();
      try {
        showFile(view);
      } catch (DataException unreadable) {
        // Its type may be declared later. Whoever uses it before that gets the same exception.
        hide(view);
      }
    }
  }

  private void showLink(View view) {
    AssetRef target = view.step.equals("") ? null : follow(new Value.Asset((String) view.step));
    if (target == null) {
      hide(view);
    } else if (!target.file().equals(view.shown)) {
      view.shown = target.file();
      view.write(
          methods.ofStruct,
          table -> {
            table.rawset("id", LuaValue.valueOf((String) view.step));
            table.rawset("path", LuaValue.valueOf(target.path()));
          });
    }
  }

  /** A file gives the same object until it changes, so identity tells whether it has. */
  private void showFile(View view) {
    if (view.file instanceof DataRef<?> record) {
      if (record.values() != view.shown) {
        show(view, record.values());
      }
    } else if (view.file instanceof TableRef<?> table && table.rowIds() != view.shown) {
      view.shown = table.rowIds();
      view.write(methods.ofTable, unused -> {});
      view.children.values().forEach(this::blank);
      for (View child : List.copyOf(view.children.values())) {
        if (!(child.step instanceof String id)) {
          showRows(view);
        } else if (table.has(id)) {
          showRow(view, id);
        } else {
          hide(child);
        }
      }
    }
  }

  private View showRow(View table, String id) {
    View row = table.children.get(id);
    if (row == null || row.shown == null) {
      Value.Struct values = ((TableRef<?>) requireNonNull(table.file)).values(id);
      row = child(table, id);
      show(row, values);
    }
    return row;
  }

  private View showRows(View table) {
    View rows = child(table, View.ALL_ROWS);
    if (rows.shown == null) {
      List<String> ids = ((TableRef<?>) requireNonNull(table.file)).rowIds();
      Map<String, Integer> positions = new HashMap<>();
      ids.forEach(id -> positions.put(id, positions.size() + 1));
      rows.shown = positions;
      rows.write(
          methods.ofRows, list -> ids.forEach(id -> list.insert(0, showRow(table, id).table)));
    }
    return rows;
  }

  /** Shows a struct, a list or a colour. The limit on a type's nesting bounds the recursion. */
  private void show(View view, Value value) {
    Map<Object, Value> parts = FieldValues.parts(value);
    view.shown = value;
    view.children.values().forEach(this::blank);
    view.write(
        methods.ofStruct,
        table ->
            parts.forEach(
                (step, part) -> table.rawset(FieldValues.key(step), entry(view, step, part))));
    view.children.values().stream().filter(child -> child.shown == null).forEach(this::hide);
  }

  private LuaValue entry(View parent, Object step, Value value) {
    if (value instanceof Value.Asset link) {
      return reach(link, () -> origin(parent, step)).table;
    }
    LuaValue atom = FieldValues.atom(value, vectors);
    if (atom != null) {
      return atom;
    }
    View child = child(parent, step);
    show(child, value);
    return child.table;
  }

  private static String origin(View parent, Object step) {
    AssetRef file = requireNonNull(parent.file);
    List<Object> steps = parent.steps();
    steps.add(step);
    return View.describe(file instanceof TableRef, file.path(), steps);
  }

  private void hide(View view) {
    blank(view);
    view.write(methods.ofHidden, unused -> {});
    view.children.values().forEach(this::hide);
  }
}
