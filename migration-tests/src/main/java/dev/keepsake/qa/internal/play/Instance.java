package dev.keepsake.qa.internal.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.MemoryStore;
import dev.keepsake.qa.Step;
import dev.keepsake.qa.internal.objects.JavaState;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Steps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/** One run of a game's scripts. Each method throws {@link Trouble} if they or a handler raise. */
public final class Instance implements AutoCloseable {
  public static final String NEW_GAME = "NewGame";
  public static final String CHANGE_MAP = "ChangeMap";
  public static final String PLAY_FILE = "the play file";
  public static final String LOADING = "the load";
  public static final String SAVING = "saving";

  private static final Duration STEP_TIME = Duration.ofMinutes(1);

  /** In seconds, the game time that may pass after a step. */
  private static final List<Double> FRAMES =
      List.of(0.0, 0.02, 0.02, 0.25, 0.25, 1.0, 1.0, 3.0, 10.0);

  public final GameProbe probe;

  private final Keepsake game;
  private final Guard guard;
  private final boolean repeatable;
  private final Set<String> ignoredFields;
  private final Sandbox sandbox = new Sandbox();
  private final MemoryStore store = new MemoryStore();
  private final List<String> handlerErrors = new ArrayList<>();
  private final List<String> errorsAtStart;
  private final List<String> notices = new ArrayList<>();
  private final Map<LuaTable, TableImage> beforePlay = new IdentityHashMap<>();
  private final List<String> story = new ArrayList<>();
  private NavigableMap<String, Consumer<Dice>> actions = new TreeMap<>();

  /**
   * Starts a game whose clock and random streams are the same in every run, with a profile or none.
   */
  static Instance repeatable(
      KeepsakeBuilder builder,
      Set<String> endless,
      Set<String> ignoredFields,
      @Nullable SaveView profile) {
    return new Instance(
        builder.seed(0), new Guard(Guard.Budget.FULL, endless), true, ignoredFields, profile);
  }

  /** Starts a game with the real clock and real chance, for a save that a player will get. */
  public static Instance live(KeepsakeBuilder builder) {
    return new Instance(
        builder, new Guard(Guard.Budget.AMPLE, new HashSet<>()), false, Set.of(), null);
  }

  /**
   * As {@link #live}, but with a check's smaller budget, since a person is waiting for the result.
   */
  public static Instance tried(KeepsakeBuilder builder) {
    return new Instance(
        builder, new Guard(Guard.Budget.FULL, new HashSet<>()), false, Set.of(), null);
  }

  private Instance(
      KeepsakeBuilder builder,
      Guard guard,
      boolean repeatable,
      Set<String> ignoredFields,
      @Nullable SaveView profile) {
    if (profile != null) {
      store.profile().overwrite(profile.file());
    }
    this.ignoredFields = ignoredFields;
    this.repeatable = repeatable;
    this.guard = guard;
    builder
        .saves(store)
        .notices(this::hear)
        .beforeScripts(
            starting -> {
              Vm vm = starting.probe().vm();
              Sandbox.confine(vm);
              if (repeatable) {
                sandbox.installClock(vm.globals());
              }
              guard.watch(vm);
              starting.onMessage("ProfileLoaded", unused -> pinGlobals(starting.probe()));
            });
    try {
      game = guard.run("the start of the scripts", builder::build);
    } catch (Trouble e) {
      guard.close();
      throw e;
    }
    probe = game.probe();
    probe.finishLoading();
    errorsAtStart = List.copyOf(handlerErrors);
    handlerErrors.clear();
  }

  private void pinGlobals(GameProbe starting) {
    if (!starting.profile().isEmpty()) {
      atStart(starting.vm().globals());
      starting.mods().forEach(mod -> atStart(mod.globals()));
    }
  }

  /**
   * The game's or a mod's globals as they were before play. That is also before the handlers of
   * {@code ProfileLoaded}, since what they set depends on the player.
   */
  public TableImage atStart(LuaTable globals) {
    return beforePlay.computeIfAbsent(globals, TableImage::pin);
  }

  /** Throws if the profile did not load, or a handler of that raised. */
  void requireProfile() {
    Stream.concat(
            game.profile().problem().stream()
                .flatMap(String::lines)
                .map(text -> text.replaceFirst("^Cannot load the profile: ", "")),
            errorsAtStart.stream().filter(error -> error.contains("ProfileLoaded")))
        .findFirst()
        .ifPresent(
            problem -> {
              throw new Trouble("loading the profile", problem, false);
            });
  }

  /** Throws if a mod was left out when the scripts loaded. */
  public void requireAllMods() {
    List<GameProbe.LeftOutMod> leftOut = probe.leftOutMods();
    if (!leftOut.isEmpty()) {
      throw new Trouble("the start of the mods", leftOut.get(0).message(), false);
    }
  }

  /** The text of every notice since the scripts started. */
  public List<String> notices() {
    return List.copyOf(notices);
  }

  private void hear(Notice notice) {
    notices.add(notice.message());
    if (notice.kind() != Notice.Kind.WARNING) {
      handlerErrors.add(notice.message());
    }
  }

  /** Runs the play file anew, so that its own locals start again. */
  void bind(Actions all) {
    actions = guard.run(PLAY_FILE, () -> all.bind(game));
  }

  public Set<String> actions() {
    return actions.keySet();
  }

  public Optional<String> map() {
    return game.mapName();
  }

  /** What has been played, a line for each step. */
  public List<String> story() {
    return List.copyOf(story);
  }

  /** The slots that actions have saved, which a later instance of the same player has too. */
  public Map<String, SaveFile> slots() {
    return store.slots;
  }

  /** Plays a step. If no game is running, as after a game over, it starts one first. */
  public void play(Step step) {
    if (!step.action().equals(NEW_GAME) && !probe.runs(Lifetime.GAME)) {
      play(new Step(NEW_GAME, null, step.seed()));
    }
    sandbox.advanceTo(sandbox.now().plus(STEP_TIME));
    seedUnsaved(step.seed());
    Dice dice = new Dice(step.seed());
    String map = step.map();
    String name =
        map == null ? step.action() : CHANGE_MAP + "(" + Steps.literal(LuaValue.valueOf(map)) + ")";
    Consumer<Dice> action = actions.get(step.action());
    String during = action == null ? step.action() : "the action " + name;
    try {
      guard.run(
          during,
          () -> {
            if (map != null) {
              game.changeMap(map);
            } else if (action != null) {
              action.accept(dice);
            } else if (name.equals(NEW_GAME)) {
              game.newGame();
            } else {
              throw new KeepsakeException("there is no action named " + name + ".");
            }
            game.threads()
                .advance(FRAMES.get(new SplittableRandom(step.seed()).nextInt(FRAMES.size())));
            return settle();
          });
      requireQuietHandlers(during);
    } finally {
      handlerErrors.clear();
      story.add(name + dice);
    }
  }

  private void seedUnsaved(int seed) {
    if (repeatable) {
      probe.seedUnsaved(seed);
    }
  }

  /**
   * Waits for background saves and delivers their messages, which would otherwise arrive at a
   * different step in each run.
   */
  private boolean settle() {
    probe.finishSaves();
    game.endFrame(0);
    return true;
  }

  /** Throws if a handler has raised since the last step. */
  public void requireQuietHandlers(String during) {
    if (!handlerErrors.isEmpty()) {
      String first = handlerErrors.get(0);
      handlerErrors.clear();
      throw new Trouble(during, first, false);
    }
  }

  /** Saves, unless no game is running or the game vetoes it. The same play gives the same bytes. */
  public Optional<State> trySave() {
    try {
      return probe.runs(Lifetime.GAME) ? Optional.of(stateOf(save())) : Optional.empty();
    } catch (Trouble e) {
      if (e.text().contains(GameProbe.VETO)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private State stateOf(SaveFile file) {
    return new State(
        view(file), guard.run(SAVING, () -> JavaState.of(probe, file, ignoredFields)), profile());
  }

  /** Writes the profile and returns it, or null if the game has none. */
  public @Nullable SaveView profile() {
    return probe.profile().isEmpty()
        ? null
        : guard.run(
            SAVING,
            () -> {
              game.profile().save();
              return view(store.profile().read(0));
            });
  }

  /** As {@link #trySave}, but a veto is trouble too. */
  public SaveFile save() {
    seedUnsaved(0);
    SaveFile file = guard.run(SAVING, () -> SaveFile.of(game.saveToBytes()));
    SaveHeader real = file.header();
    SaveHeader header =
        new SaveHeader(
            "Generated",
            sandbox.now(),
            Duration.ZERO,
            real.savegameVersion(),
            real.map(),
            "generated",
            real.kind(),
            real.metadata(),
            real.mods());
    return file.withHeader(header, new byte[0]);
  }

  /** Loads. Handlers that raise do not fail this: see {@link #requireQuietHandlers}. */
  public GameProbe.Loaded load(SaveFile file) {
    sandbox.advanceTo(file.header().time());
    seedUnsaved(0);
    return guard.run(
        LOADING,
        () -> {
          GameProbe.Loaded result = probe.load(file);
          settle();
          return result;
        });
  }

  /** As {@link #load}, but throws if a mod is there and its state does not load. */
  public GameProbe.Loaded loadWithMods(SaveFile file) {
    GameProbe.Loaded result = load(file);
    if (!result.failedMods().isEmpty()) {
      Map.Entry<String, String> first = result.failedMods().entrySet().iterator().next();
      throw new Trouble("the load of the mod " + first.getKey(), first.getValue(), false);
    }
    return result;
  }

  /** Compiles an expression, or else statements that end with {@code return}. */
  public LuaValue compile(String lua) {
    try {
      return probe.vm().load(("return " + lua).getBytes(UTF_8), "expectation");
    } catch (LuaError notAnExpression) {
      try {
        return probe.vm().load(lua.getBytes(UTF_8), "expectation");
      } catch (LuaError e) {
        throw new KeepsakeException(
            "The expectation "
                + lua
                + " is not Lua: "
                + Vm.message(notAnExpression)
                + "\nWrite an expression, such as: Gold >= 0",
            e);
      }
    }
  }

  public boolean holds(String lua) {
    LuaValue code = compile(lua);
    return guard.run("the expectation " + lua, () -> code.call().toboolean());
  }

  public SaveView view(SaveFile file) {
    return SaveView.of(file, probe.limits());
  }

  @Override
  public void close() {
    try (guard) {
      guard.run(
          "closing",
          () -> {
            game.close();
            return true;
          });
    }
  }
}
