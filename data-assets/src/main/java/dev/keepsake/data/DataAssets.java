package dev.keepsake.data;

import dev.keepsake.data.internal.AssetLibrary;
import dev.keepsake.data.internal.FileKind;
import dev.keepsake.data.internal.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The data assets below a game's folder.
 *
 * <pre>{@code
 * DataAssets assets = DataAssets.open(Path.of("game"));
 * assets.register("mygame.EnemyStats", EnemyStats.class);
 * DataRef<EnemyStats> fast = assets.asset("enemies/fast").as(EnemyStats.class);
 * assets.startPlay();
 * fast.tune("speed", 7.5);
 * double speed = fast.get().speed();
 * }</pre>
 *
 * <p>Files are read when the folder is opened or reloaded, and never in between. An asset can be
 * read as soon as its own type is known, so types and reads may alternate. A broken file fails only
 * the reads that need it; {@link #problems} lists them all.
 *
 * <p>A file may have 64 MiB, lists and structs may nest 32 deep, and a record may have 16 bases.
 * Links to folders are not followed, nor links to files outside the game's folder.
 *
 * <p>An instance and its references belong to one thread at a time. The values that they return are
 * immutable and can go anywhere. Every refusal is a {@link DataException}.
 */
public final class DataAssets {
  /** The file in the game's folder that carries Java types to the tools. */
  public static final String SCHEMA_FILE = "data-types.json";

  final AssetLibrary library;

  private DataAssets(Path folder) {
    this.library = new AssetLibrary(folder);
  }

  /** Reads a folder on any file system, such as that of a zip or a jar. It starts out of play. */
  public static DataAssets open(Path folder) {
    return new DataAssets(folder);
  }

  /**
   * Adds a Java record as a data type that lasts through reloads. Its components may be {@code
   * boolean}, {@code int}, {@code long}, {@code float}, {@code double}, {@code String}, enums,
   * other records, {@code List}, {@link DataRef}, {@link TableRef}, {@link Value.Color}, {@link
   * Value.Vector} and {@link Value.Asset}.
   *
   * @param name the name that files give, such as {@code mygame.EnemyStats}
   * @see DataField
   */
  public DataType register(String name, Class<? extends Record> record) {
    return library.javaTypes().register(library, name, record);
  }

  /**
   * Adds a script's type, which lasts until the next reload. Declaring an equal type again does
   * nothing; any other with the same short name is refused.
   */
  public void declare(DataType type) {
    library.declare(type);
  }

  /** Returns all types, in the order that they were added. */
  public List<DataType> types() {
    return library.types();
  }

  /** Returns the type with this full or short name. */
  public Optional<DataType> type(String name) {
    return library.type(name);
  }

  /** Writes the registered types to {@link #SCHEMA_FILE}. Those of scripts are left out. */
  public void writeSchemaFile() {
    library.writeSchema(SCHEMA_FILE);
  }

  /**
   * Adds the types of {@link #SCHEMA_FILE}, to last through reloads. This is for tools: a game has
   * the records themselves, which may be newer.
   *
   * @return false if there is no such file
   */
  public boolean readSchemaFile() {
    return library.readSchema(SCHEMA_FILE);
  }

  /** Returns the record with this path or id, or throws {@code AES6004}. It is not yet read. */
  public DataRef<Value.Struct> asset(String pathOrId) {
    return new DataRef<>(library.named(FileKind.RECORD, pathOrId), Value.Struct.class);
  }

  /** Returns the table with this path or id, or throws {@code AES6004}. It is not yet read. */
  public TableRef<Value.Struct> table(String pathOrId) {
    return new TableRef<>(library.named(FileKind.TABLE, pathOrId), Value.Struct.class);
  }

  /** Finds the record that a save names: by its id if a record has that, or else by its path. */
  public Optional<DataRef<Value.Struct>> findAsset(@Nullable String id, String path) {
    return library.find(FileKind.RECORD, id, path).map(h -> new DataRef<>(h, Value.Struct.class));
  }

  /** Finds the table that a save names: by its id if a table has that, or else by its path. */
  public Optional<TableRef<Value.Struct>> findTable(@Nullable String id, String path) {
    return library.find(FileKind.TABLE, id, path).map(h -> new TableRef<>(h, Value.Struct.class));
  }

  /** Returns what an asset field points at, or throws {@code AES6004} if it is empty or missing. */
  public AssetRef follow(Value.Asset link) {
    return AssetRef.untyped(library.follow(link));
  }

  /**
   * Returns the value by which a field points at a file, and gives the file an id if it has none.
   *
   * @param file any file's path below the game's folder, with its extension
   */
  public Value.Asset referTo(String file) {
    return new Value.Asset(library.identify(file));
  }

  /**
   * Returns a record, a table or a sidecar as a file to mend. It need not parse.
   *
   * @param file its path below the game's folder, with its extension
   */
  public AssetSource source(String file) {
    return new AssetSource(new SourceFile(library, file));
  }

  /** Returns every record and table, and each other file that has an id, in order of path. */
  public List<AssetRef> all() {
    return library.all().stream().map(AssetRef::untyped).toList();
  }

  /** Text that is the same for two readings of records and tables with the same bytes. */
  public String revision() {
    return library.revision();
  }

  /** Checks every file against the types known now, and returns the problems in order of place. */
  public List<Problem> problems() {
    return library.problems();
  }

  /**
   * Enters play, in which live fields can be tuned and no asset can be edited.
   *
   * @return the {@link #problems}, none of which blocks play
   * @throws DataException with all the problems, if one of them blocks play
   */
  public List<Problem> startPlay() {
    return library.play().start();
  }

  /** Returns whether play has started and not stopped. */
  public boolean isPlaying() {
    return library.play().isPlaying();
  }

  /** Leaves play and returns its {@link #tuning}, which holds until it is kept or discarded. */
  public List<Change> stopPlay() {
    library.play().stop();
    return tuning();
  }

  /** Returns the tuned fields, less those that would have their value anyway. */
  public List<Change> tuning() {
    return library.play().changes().stream()
        .map(
            c ->
                new Change(
                    new DataRef<>(c.handle(), Value.Struct.class),
                    c.field(),
                    c.before(),
                    c.after()))
        .toList();
  }

  /**
   * Writes the tuning to the tuned assets: to all of them, or to none.
   *
   * @throws DataException in play, or if a file has changed on disk or cannot be written. The
   *     tuning then stays, and can be kept after a {@link #reload}
   */
  public void keepTuning() {
    library.play().keep();
  }

  /** Gives every field the value of its file again. */
  public void discardTuning() {
    library.play().discard();
  }

  /**
   * Calls a listener after tuning, an edit, an import, and the end of a reload, committed or not.
   * It gets the assets that may read differently, among those that a reference was made for. After
   * a reload some may be gone or broken, so that reading them throws.
   *
   * @return what removes the listener
   */
  public Runnable onChange(Consumer<List<AssetRef>> listener) {
    return library.listen(all -> listener.accept(all.stream().map(AssetRef::untyped).toList()));
  }

  /** Reads the files again and keeps all types. See {@link #beginReload}. */
  public void reload() {
    library.reload();
  }

  /**
   * Reads the files again and sets the declared types aside, for scripts to declare anew. From here
   * on, every reference reads the new files. Closing the reload without a commit brings back the
   * old files, types and tuning untouched. While it is open, nothing can be tuned or edited.
   */
  public Reload beginReload() {
    library.beginReload();
    return new Reload(library);
  }

  /**
   * One tuned field.
   *
   * @param field a name, or a path through structs
   * @param before what the files give
   */
  public record Change(DataRef<Value.Struct> asset, String field, Value before, Value after) {}

  /** A reload that takes effect whole or not at all. Use it in a try-with-resources statement. */
  public static final class Reload implements AutoCloseable {
    private final AssetLibrary library;
    private boolean open = true;

    private Reload(AssetLibrary library) {
      this.library = library;
    }

    /**
     * Makes the reload final. Tuning carries over, except where the new types or files no longer
     * allow it.
     *
     * @throws DataException in play, if the new files have a problem that blocks play
     */
    public void commit() {
      if (!open) {
        throw new IllegalStateException("The reload has ended.");
      }
      library.checkReload();
      open = false;
      library.endReload(true);
    }

    /** Undoes the reload, unless it was committed. */
    @Override
    public void close() {
      if (open) {
        open = false;
        library.endReload(false);
      }
    }
  }
}
