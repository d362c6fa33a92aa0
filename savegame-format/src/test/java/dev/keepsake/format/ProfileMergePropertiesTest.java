package dev.keepsake.format;

import static dev.keepsake.format.SavedValue.Nil.NIL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.internal.merge.GraphMerge;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.format.spi.merge.ProfileMerge;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ProfileMergePropertiesTest {
  /** A profile as plain Java, to which changes can be made directly. */
  private static final class Model {
    final Map<String, Integer> options = new TreeMap<>();
    final List<String> unlocked = new ArrayList<>();
    final Integer[] stars = {0, 0, 0};
    final Map<Integer, Map<String, Integer>> heroes = new LinkedHashMap<>();

    SaveFile save() {
      String json =
          "'Options': {'deep': %s}, 'Unlocked': %s, 'Stars': %s, 'Heroes': %s"
              .formatted(options, unlocked, List.of(stars), heroes.values());
      return Saves.view(json.replace('=', ':')).file();
    }
  }

  /** Picks a change that a game could make to its own state, and which means the same for any. */
  private static Consumer<Model> change(Model own, int part, int fresh, Random random) {
    String key = "'k" + random.nextInt(3) + "'";
    boolean removes = random.nextInt(3) == 0;
    if (part == 0) {
      return removes && own.options.containsKey(key)
          ? model -> model.options.remove(key)
          : model -> model.options.put(key, fresh);
    } else if (part == 1) {
      if (removes && !own.unlocked.isEmpty()) {
        String item = own.unlocked.get(random.nextInt(own.unlocked.size()));
        return model -> model.unlocked.remove(item);
      }
      return model -> model.unlocked.add("'u" + fresh + "'");
    } else if (part == 2) {
      int level = random.nextInt(3);
      return model -> model.stars[level] = fresh;
    } else if (own.heroes.isEmpty() || random.nextInt(3) == 0) {
      return model -> model.heroes.put(fresh, new TreeMap<>(Map.of("'id'", fresh)));
    }
    int id = List.copyOf(own.heroes.keySet()).get(random.nextInt(own.heroes.size()));
    Map<String, Integer> hero = Map.copyOf(own.heroes.get(id));
    if (removes) {
      return model -> model.heroes.remove(id);
    }
    return model -> model.heroes.computeIfAbsent(id, gone -> new TreeMap<>(hero)).put(key, fresh);
  }

  @Property(tries = 30, seed = "17")
  void copiesThatNeverReloadLeaveWhatOneGameWithAllTheirChangesWould(@ForAll long seed) {
    Random random = new Random(seed);
    List<Model> copies = List.of(new Model(), new Model(), new Model());
    Model all = new Model();
    int fresh = 1;
    for (; fresh < 12; fresh++) {
      Consumer<Model> change = change(all, fresh % 4, fresh, random);
      copies.forEach(change);
      change.accept(all);
    }
    SaveFile stored = all.save();
    for (int write = 0; write < 10; write++) {
      Model own = copies.get(random.nextInt(copies.size()));
      SaveFile base = own.save();
      for (int part = 0; part < 4; part++) {
        if (random.nextBoolean()) {
          Consumer<Model> change = change(own, part, fresh++, random);
          change.accept(own);
          change.accept(all);
        }
      }
      stored = ProfileMerge.merge(base, own.save(), stored, SaveLimits.DEFAULT);
      assertThat(plain(stored)).isEqualTo(plain(all.save()));
    }
  }

  /** The variables without the order of keys, or of the heroes, one of whom may have come back. */
  private static List<Object> plain(SaveFile file) {
    SaveView view = SaveView.of(file);
    Function<String, SavedValue.Table> at = path -> (SavedValue.Table) view.get(path);
    return List.of(
        fields(at.apply("Options.deep")),
        at.apply("Unlocked").items(),
        at.apply("Stars").items(),
        at.apply("Heroes").items().stream()
            .map(hero -> fields((SavedValue.Table) hero))
            .sorted()
            .toList());
  }

  private static String fields(SavedValue.Table table) {
    return table.keys().stream()
        .map(key -> key + "=" + table.get(key))
        .sorted()
        .toList()
        .toString();
  }

  /** Tables that hold each other anyhow, as items, keys, values and metatables. */
  private static SaveFile tangle(long seed, long editSeed, int edits) {
    Random random = new Random(seed);
    List<TableNode> tables = Stream.generate(TableNode::new).limit(8).toList();
    tables.forEach(table -> fill(table, tables, random));
    Random editor = new Random(editSeed);
    for (int i = 0; i < edits; i++) {
      fill(tables.get(editor.nextInt(tables.size())), tables, editor);
    }
    return Saves.of(SaveLimits.DEFAULT, List.copyOf(tables.subList(0, 3)));
  }

  private static void fill(TableNode table, List<TableNode> tables, Random random) {
    Supplier<SavedValue> any =
        () ->
            switch (random.nextInt(4)) {
              case 0 -> new SavedValue.Num(5 + random.nextInt(2));
              case 1 -> SavedValue.Text.of(List.of("id", "name", "x").get(random.nextInt(3)));
              case 2 -> new SavedValue.Bool(random.nextBoolean());
              default -> tables.get(random.nextInt(tables.size()));
            };
    SavedValue[] items = Stream.generate(any).limit(random.nextInt(4)).toArray(SavedValue[]::new);
    if (items.length > 1 && random.nextInt(6) == 0) {
      items[0] = NIL;
    }
    table.setItems(items);
    SavedValue[] keys =
        Stream.generate(any).limit(random.nextInt(3)).distinct().toArray(SavedValue[]::new);
    table.setFields(keys, Stream.generate(any).limit(keys.length).toArray(SavedValue[]::new));
    table.setMetatable(random.nextInt(8) == 0 ? tables.get(random.nextInt(tables.size())) : NIL);
  }

  private static SaveView merged(SaveFile base, SaveFile mine, SaveFile theirs) {
    return SaveView.of(GraphMerge.merge(base, mine, theirs, SaveLimits.DEFAULT));
  }

  @Property(tries = 200, seed = "17")
  void anyGraphsMergeToAValidSaveAndASideThatDidNothingChangesNothing(@ForAll long seed) {
    SaveFile base = tangle(seed, 0, 0);
    SaveFile mine = tangle(seed, seed * 31 + 1, 2);
    SaveFile theirs = tangle(seed, seed * 37 + 2, 2);
    assertThat(merged(base, mine, base).diff(SaveView.of(mine))).isEmpty();
    assertThat(merged(base, base, theirs).diff(SaveView.of(theirs))).isEmpty();
    assertThat(merged(base, mine, mine).diff(SaveView.of(mine))).isEmpty();
    assertThat(merged(base, mine, theirs).entries()).hasSize(3);
  }
}
