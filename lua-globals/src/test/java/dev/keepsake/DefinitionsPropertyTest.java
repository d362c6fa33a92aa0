package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.luaj.vm2.LuaValue;

/** Generated games, play, loads, reloads and patches, checked against {@link DefinitionsModel}. */
final class DefinitionsPropertyTest {
  enum Action {
    SPAWN,
    TAKE,
    USE,
    DROP_ALL,
    SAVE,
    LOAD,
    FAILED_LOAD,
    NEW_GAME,
    RELOAD,
    FAILED_RELOAD,
    RESTART,
    INSERT_ITEM,
    REBALANCE
  }

  record Step(Action action, int choice) {}

  @Provide
  Arbitrary<List<Step>> steps() {
    Arbitrary<Action> actions =
        Arbitraries.oneOf(
            Arbitraries.of(Action.class),
            Arbitraries.of(Action.SPAWN, Action.TAKE, Action.USE, Action.SAVE, Action.LOAD));
    return Combinators.combine(actions, Arbitraries.integers().between(0, 11))
        .as(Step::new)
        .list()
        .ofMinSize(10)
        .ofMaxSize(40);
  }

  private static final class Session implements AutoCloseable {
    final MemoryScripts files = new MemoryScripts("");
    final List<byte[]> saves = new ArrayList<>();
    final List<DefinitionsModel.Saved> modelSaves = new ArrayList<>();
    DefinitionsModel model = new DefinitionsModel();
    GeneratedGame running;
    GeneratedGame onDisk;
    Keepsake game;
    boolean loadsFail;

    Session(GeneratedGame scripts) {
      write(scripts);
      start();
    }

    void write(GeneratedGame scripts) {
      onDisk = scripts;
      files.files.putAll(scripts.files());
    }

    void start() {
      running = onDisk;
      model = new DefinitionsModel();
      LuaValue fail = Lua.function("LoadsFail", unused -> LuaValue.valueOf(loadsFail));
      game =
          Keepsake.builder()
              .scripts(files)
              .beforeScripts(each -> each.globals().set("LoadsFail", fail))
              .notices(unheld -> {})
              .build();
      game.run("NewGame()");
    }

    void take(Step step) {
      int choice = step.choice;
      switch (step.action) {
        case SPAWN -> {
          model.spawn(choice % running.kinds().size());
          game.run("Spawn(" + choice % running.kinds().size() + ")");
        }
        case TAKE -> {
          List<String> labels = choice < 4 ? GeneratedGame.GEAR : running.items();
          model.take(labels.get(choice % labels.size()));
          game.run("Take('" + labels.get(choice % labels.size()) + "')");
        }
        case USE -> game.run(model.use() ? "Use()" : "");
        case DROP_ALL -> {
          model.dropAll();
          game.run("Units, Bag = {}, {}");
        }
        case SAVE -> {
          modelSaves.add(model.save());
          saves.add(game.saveToBytes());
        }
        case LOAD, FAILED_LOAD -> load(choice, step.action == Action.FAILED_LOAD);
        case NEW_GAME -> {
          model.newGame();
          game.run("NewGame()");
        }
        case RELOAD -> reload();
        case FAILED_RELOAD -> {
          files.files.merge("main.lua", " error('half written')", String::concat);
          assertThatThrownBy(game::reload).hasMessageContaining("half written");
          model.checkHolding();
          write(onDisk);
        }
        case RESTART -> restart(choice);
        case INSERT_ITEM, REBALANCE -> {
          write(step.action == Action.REBALANCE ? onDisk.rebalanced() : onDisk.withItemAt(choice));
          if (choice % 2 == 0) {
            reload();
          } else {
            restart(choice);
          }
        }
      }
    }

    void reload() {
      model.reload();
      assertThat(game.reload().copied()).isEmpty();
      running = onDisk;
    }

    void restart(int choice) {
      game.close();
      start();
      load(choice, false);
    }

    void load(int choice, boolean failing) {
      if (saves.isEmpty()) {
        return;
      }
      int which = choice % saves.size();
      if (failing) {
        take(new Step(Action.SAVE, 0));
        loadsFail = true;
        assertThatThrownBy(() -> game.load(saves.get(which))).hasMessageContaining("boom");
        loadsFail = false;
      } else {
        assertThat(game.load(saves.get(which)).copied()).isEmpty();
        model.load(modelSaves.get(which));
      }
    }

    @Override
    public void close() {
      game.close();
    }
  }

  @Property(tries = 150, seed = "14")
  void aGameShowsWhatTheModelDoes(
      @ForAll @Size(min = 1, max = 4) List<GeneratedGame.Style> kinds,
      @ForAll("steps") List<Step> steps) {
    try (Session session = new Session(new GeneratedGame(kinds, List.of("item0", "item1"), 1))) {
      for (Step step : steps) {
        session.take(step);
        assertThat(session.game.run("return Show()").tojstring(1))
            .as("after %s", step)
            .isEqualTo(session.model.show(session.running.balance()));
      }
    }
  }

  enum Edit {
    INSERT,
    REMOVE,
    SHUFFLE
  }

  /** Rebalancing changes an item's contents and its code, so that neither shows where it went. */
  @Property(tries = 300, seed = "14")
  void aPatchedListNeverGivesAnotherItem(
      @ForAll @IntRange(min = 1, max = 6) int size, @ForAll Edit edit, @ForAll Random random) {
    List<String> before = IntStream.range(0, size).mapToObj(i -> "item" + i).toList();
    List<String> after = new ArrayList<>(before);
    for (int i = random.nextInt(3); i > 0 && !after.isEmpty(); i--) {
      switch (edit) {
        case INSERT -> after.add(random.nextInt(after.size() + 1), "new" + i);
        case REMOVE -> after.remove(random.nextInt(after.size()));
        case SHUFFLE -> Collections.shuffle(after, random);
      }
    }
    Set<String> rebalanced =
        before.stream().filter(each -> random.nextInt(3) == 0).collect(Collectors.toSet());
    int held = random.nextInt(size);
    byte[] save;
    try (Keepsake game = withItems(before, Set.of())) {
      game.run("NewGame() Held = Items[%d] Use = Held.use".formatted(held + 1));
      save = game.saveToBytes();
    }
    String label = before.get(held);
    try (Keepsake game = withItems(after, rebalanced)) {
      game.load(save);
      assertThat(game.run("return Held.label .. Use()").tojstring(1)).isEqualTo(label + label);
    } catch (KeepsakeException e) {
      assertThat(e).hasMessageContaining("no longer have the function");
      assertThat(!after.contains(label) || (rebalanced.contains(label) && !after.equals(before)))
          .isTrue();
    }
  }

  private static Keepsake withItems(List<String> labels, Set<String> rebalanced) {
    String items =
        labels.stream()
            .map(
                label ->
                    "{ label = '@', power = #, use = function() return '@', # end }"
                        .replace("@", label)
                        .replace("#", rebalanced.contains(label) ? "2" : "1"))
            .collect(Collectors.joining(", "));
    return Keepsake.builder()
        .scripts(new MemoryScripts("GameVar('Held') GameVar('Use') Items = { " + items + " }"))
        .notices(copy -> {})
        .build();
  }
}
