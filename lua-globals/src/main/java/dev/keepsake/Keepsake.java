package dev.keepsake;

import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.DataRef;
import dev.keepsake.data.TableRef;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader.Kind;
import dev.keepsake.internal.data.DataFace;
import dev.keepsake.internal.data.DataSettings;
import dev.keepsake.internal.game.AutoReload;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.internal.game.Metadata;
import dev.keepsake.internal.game.Parts;
import dev.keepsake.internal.values.Frames;
import dev.keepsake.internal.values.ValuesFace;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.Engine.Mode;
import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.bind.Bindings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * A game's Lua scripts, their variables and their saves.
 *
 * <pre>{@code
 * try (Keepsake game = Keepsake.builder().scripts(Path.of("scripts")).build()) {
 *   game.newGame();
 *   game.save("quick");
 *   game.load("quick");
 * }
 * }</pre>
 *
 * <p>An instance belongs to one thread at a time. Many can run side by side, if they share no table
 * that changes. Most methods are the counterpart of a Lua function, and throw {@link
 * KeepsakeException} where that would raise.
 *
 * <p>Metadata and settings are maps of booleans, numbers, strings, and lists or maps of those. In
 * metadata, {@code display_name} names the save, and {@code thumbnail} may be the bytes of a PNG.
 */
public final class Keepsake implements AutoCloseable {

  private final Parts game;
  private final ValuesFace values;
  private final DataFace data;
  private final Frames frames;
  private final AutoReload autoReload;

  Keepsake(Parts game, NamedValues store, DataSettings dataSettings) {
    this.game = game;
    ExtensionHost host = game.host();
    this.values = new ValuesFace(host, store);
    this.data = new DataFace(host, values, dataSettings);
    this.frames = new Frames(host, values, data);
    this.autoReload = new AutoReload(game, dataSettings.folder(), frames::submit);
  }

  /** Starts the set-up of a game. Give the builder the scripts, and call {@code build()}. */
  public static KeepsakeBuilder builder() {
    return new KeepsakeBuilder();
  }

  /** The scripts' globals. A variable is read and written here by its plain name. */
  public Globals globals() {
    return game.vm().globals();
  }

  /** Runs Lua source in the scripts' globals, and returns its results. */
  public Varargs run(String code) {
    try {
      return game.vm().load(code.getBytes(StandardCharsets.UTF_8), "code").invoke();
    } catch (LuaError e) {
      throw new KeepsakeException(Failures.describe(e), e);
    }
  }

  /**
   * {@code GameVar}, {@code MapVar} or {@code ProfileVar}: declares a global with this lifetime.
   * Call it before the first game, map or load starts.
   */
  public void declare(Lifetime lifetime, String name, LuaValue initial) {
    declare(lifetime, name, initial, LuaValue.NIL);
  }

  /** As {@link #declare(Lifetime, String, LuaValue)}, with a metatable for the variable's table. */
  public void declare(Lifetime lifetime, String name, LuaValue initial, LuaValue metatable) {
    game.declarations().variable(lifetime, name, initial, metatable);
  }

  /**
   * {@code Permanent}: gives a value a name for saves to use, and returns the value. A save can
   * hold a Java function only if it has such a name.
   */
  public LuaValue permanent(String name, LuaValue value) {
    return game.declarations().permanent(name, value);
  }

  /**
   * {@code PersistableGlobals[name] = saved}: saves a plain global, or keeps a variable out of
   * saves.
   */
  public void setPersistable(String name, boolean saved) {
    game.variables().setPersistable(name, saved);
  }

  /** {@code OnMsg}: adds a handler, which gets the message's arguments. It outlives reloads. */
  public void onMessage(String message, Consumer<Varargs> handler) {
    game.messages().add(message, Lua.procedure(message, handler));
  }

  /** {@code Msg}: calls the message's handlers, in the order in which they were added. */
  public void send(String message, LuaValue... arguments) {
    game.lifecycle().send(message, LuaValue.varargsOf(arguments));
  }

  /** {@code NewGame}: ends the running game, if there is one, and starts one with no settings. */
  public void newGame() {
    newGame(Map.of());
  }

  /** Starts a game, whose {@code Game} table holds the settings. */
  public void newGame(Map<String, ?> settings) {
    game.lifecycle().newGame(Metadata.toLua(settings));
  }

  /** {@code DoneGame}: ends the running map and game. It does nothing if no game is running. */
  public void doneGame() {
    game.lifecycle().doneGame();
  }

  /** {@code ChangeMap}: ends the running map, and starts this one or returns to it. */
  public void changeMap(String name) {
    game.lifecycle().changeMap(LuaValue.valueOf(name));
  }

  /** {@code DoneMap}: ends the running map, if there is one. */
  public void doneMap() {
    game.lifecycle().doneMap();
  }

  /** The running map's name, if one is running. */
  public Optional<String> mapName() {
    return Optional.ofNullable(game.progress().map()).map(LuaValue::tojstring);
  }

  /** {@code AsyncRand}: a number from 0 and below {@code bound}, from a stream no save holds. */
  public int asyncRand(int bound) {
    return (int) game.progress().random.unsaved(bound);
  }

  /**
   * {@code ReloadLua}: runs the scripts again, and keeps the variables. If it throws, nothing has
   * changed.
   */
  public LoadReport reload() {
    return game.reloader().reload();
  }

  /**
   * Starts or stops reloading whenever a script or a data file changes, for development. The reload
   * runs in {@link #endFrame} or {@link #deliver}. One that fails changes nothing, and comes as one
   * {@link Notice}. Of a game that is a single file, only the files beside it count.
   *
   * @return whether any folder is now watched. A jar is not, nor a game's own {@link ScriptSource}
   */
  public boolean reloadOnChange(boolean on) {
    return autoReload.set(on);
  }

  /** Saves to a slot, and returns once the save is on disk. */
  public void save(String slot) {
    save(slot, Map.of());
  }

  /** As {@link #save(String)}, with metadata that a load screen can read from the header. */
  public void save(String slot, Map<String, ?> metadata) {
    game.saver().save(Kind.MANUAL, slot, Metadata.toLua(metadata));
  }

  /**
   * Takes a snapshot and returns; another thread encodes and writes it. A veto, or a handler or
   * section that fails, is thrown here. Any later failure, such as a value that cannot be saved,
   * fails the future, and comes as a {@link Notice} too.
   *
   * @return the slot, once the save is on disk
   */
  public CompletableFuture<String> saveAsync(String slot) {
    return saveAsync(slot, Map.of());
  }

  /** As {@link #saveAsync(String)}, with metadata. */
  public CompletableFuture<String> saveAsync(String slot, Map<String, ?> metadata) {
    return game.saver().saveInBackground(Kind.MANUAL, slot, Metadata.toLua(metadata)).landed();
  }

  /** Saves to a new slot among this playthrough's quick saves, and returns the slot. */
  public String quickSave() {
    return saves().quickSave(Map.of());
  }

  /** As {@link #quickSave}, in the background as for {@link #saveAsync(String)}. */
  public CompletableFuture<String> quickSaveAsync() {
    return saves().quickSaveAsync(Map.of());
  }

  /** Saves to a new slot among this playthrough's autosaves, and returns the slot. */
  public String autoSave() {
    return saves().autoSave(Map.of());
  }

  /** As {@link #autoSave}, in the background as for {@link #saveAsync(String)}. */
  public CompletableFuture<String> autoSaveAsync() {
    return saves().autoSaveAsync(Map.of());
  }

  /** Returns a save file's bytes, for a game that stores them itself. */
  public byte[] saveToBytes() {
    return saves().saveToBytes(Map.of());
  }

  /**
   * Loads a slot. If it throws, the running game is as it was.
   *
   * @see Saves#loadNewest
   */
  public LoadReport load(String slot) {
    return game.loader().load(slot).report();
  }

  /** Loads a save file's bytes. If it throws, the running game is as it was. */
  public LoadReport load(byte[] save) {
    return game.loader().load("Cannot load the bytes", () -> SaveFile.of(save)).report();
  }

  /** The slots, newest first, once the background saves have landed. */
  public List<SlotInfo> listSaves() {
    return game.saver().list();
  }

  /** Deletes a slot, and returns whether there was one. */
  public boolean deleteSave(String slot) {
    return game.saver().delete(slot);
  }

  /** {@link Saves#loadNewest}, thumbnails, and metadata on quick, auto and byte saves. */
  public Saves saves() {
    return new Saves(game);
  }

  /** What outlives every game, such as options and unlocks. */
  public Profile profile() {
    return new Profile(game);
  }

  /** The mods that have loaded, and those that a save has and the game lacks. */
  public Mods mods() {
    return new Mods(game);
  }

  /** The maps that the player can come back to. */
  public KeptMaps keptMaps() {
    return new KeptMaps(game);
  }

  /** The threads, and game time. */
  public Threads threads() {
    return new Threads(game);
  }

  /** The named values, and the place to report the game's entities. Any thread may use them. */
  public NamedValues values() {
    return values.store();
  }

  /** The materials and screens that follow named values. Any thread may use them. */
  public Bindings bindings() {
    return values.bindings();
  }

  /**
   * The data assets. Scripts see tuning and edits at once. Start and stop play with {@link
   * #setMode}, and read the files again with {@link #reload}.
   */
  public DataAssets data() {
    return data.assetsInMode();
  }

  /** The entity as scripts hold it. */
  public LuaValue toLua(Entity entity) {
    return values.entities().toLua(entity);
  }

  /** The asset or table as scripts hold it: the same value that {@code data.asset} gives them. */
  public LuaValue toLua(AssetRef reference) {
    return data.toLua(reference);
  }

  /** The entity that a script's reference or id stands for, which may be dead. */
  public Entity toEntity(LuaValue value) {
    return values.entities().argument(value, "The value");
  }

  /** A script's data asset, read as a registered record. */
  public <R extends Record> DataRef<R> toAsset(LuaValue value, Class<R> record) {
    if (data.referenceIn(value) instanceof DataRef<?> asset) {
      return asset.as(record);
    }
    throw Lua.wrongType("The value", "a data asset", value);
  }

  /** A script's data table, whose rows are read as a registered record. */
  public <R extends Record> TableRef<R> toTable(LuaValue value, Class<R> record) {
    if (data.referenceIn(value) instanceof TableRef<?> table) {
      return table.as(record);
    }
    throw Lua.wrongType("The value", "a data table", value);
  }

  /**
   * {@code engine.setMode}: empties the named values, and starts or stops play for the data assets.
   * If an asset keeps play from starting, this throws and nothing has changed.
   */
  public void setMode(Mode mode) {
    try {
      frames.setMode(mode);
    } catch (DataException e) {
      throw new KeepsakeException(Failures.describe(e), e);
    }
  }

  /**
   * {@code engine.step}. Call it once a frame: it runs the threads that come due, ends the frame of
   * the named values, and then does what {@link #deliver} does.
   */
  public void endFrame(double seconds) {
    frames.end(seconds);
  }

  /**
   * Calls the scripts' subscriptions, tells them of the background saves that have ended, and runs
   * the {@linkplain #submit submitted} tasks. Of instances that share a store, one ends the frames
   * and the others call this. So does a game that is paused.
   */
  public void deliver() {
    frames.deliver();
  }

  /**
   * Has a task run on the game's thread, at its next {@link #endFrame} or {@link #deliver}. Any
   * thread may call this. Cancelling the future before then drops the task, and closing the game
   * fails it.
   */
  public <T extends @Nullable Object> CompletableFuture<T> submit(Function<Keepsake, T> task) {
    return frames.submit(() -> task.apply(this));
  }

  /** A look inside, for Keepsake's QA kit and tools. It changes between releases. */
  public GameProbe probe() {
    return game.probe();
  }

  /** Waits for the background saves, and writes the profile. It sends no DoneGame. */
  @Override
  public void close() {
    game.close();
  }
}
