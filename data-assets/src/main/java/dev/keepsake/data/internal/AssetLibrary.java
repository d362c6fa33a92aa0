package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The current reading of a folder, the handles into it, and the switch to the next reading. */
public final class AssetLibrary {
  private final Path game;
  private final List<DataType> registered = new ArrayList<>();
  private final List<AssetIdentity> handles = new ArrayList<>();
  private final Map<AssetFile, AssetIdentity> attached = new HashMap<>();
  private final Map<String, AssetIdentity> dangling = new HashMap<>();
  private final List<Consumer<List<AssetIdentity>>> listeners = new ArrayList<>();
  private final JavaTypes javaTypes = new JavaTypes();
  private final Play play = new Play(this);
  private Records records;

  /** The reading to go back to, while a reload is open. */
  private @Nullable Records previous;

  public AssetLibrary(Path game) {
    this.game = game;
    this.records = new Records(new FolderReading(FolderScan.read(game)));
  }

  public Play play() {
    return play;
  }

  public JavaTypes javaTypes() {
    return javaTypes;
  }

  /** Adds a type until the next reload. */
  public void declare(DataType type) {
    reading().types.add(type);
  }

  /** Adds a type for good. */
  void register(DataType type) {
    requireNoReload();
    declare(type);
    registered.add(type);
  }

  public String revision() {
    return folder().files().stream()
        .map(each -> each.source.revision())
        .sorted()
        .collect(Collectors.joining());
  }

  public List<DataType> types() {
    return reading().types.all();
  }

  public Optional<DataType> type(String name) {
    return Optional.ofNullable(reading().types.find(name));
  }

  public void writeSchema(String file) {
    folder().write(Map.of(file, SchemaFile.write(registered.stream().distinct().toList())));
  }

  public boolean readSchema(String file) {
    if (!Files.exists(game.resolve(file))) {
      return false;
    }
    SchemaFile.read(file, folder().read(file)).forEach(this::register);
    return true;
  }

  public List<Problem> problems() {
    return reading().problems();
  }

  public List<AssetIdentity> all() {
    return folder().files().stream()
        .sorted(Comparator.comparing(asset -> asset.file))
        .map(this::handle)
        .toList();
  }

  public AssetIdentity named(FileKind kind, String pathOrId) {
    AssetFile asset = folder().byName(kind, pathOrId);
    return asset != null
        ? handle(asset)
        : find(kind, pathOrId, pathOrId).orElseThrow(() -> AssetIdentity.absent(kind, pathOrId));
  }

  public Optional<AssetIdentity> find(FileKind kind, @Nullable String id, String path) {
    return Optional.ofNullable(folder().find(kind, id, path)).map(this::handle);
  }

  /** Returns the id of a file, and writes a sidecar if it has none. */
  public String identify(String file) {
    return Commit.identify(this, folder().onDisk(file));
  }

  public AssetIdentity follow(Value.Asset link) {
    AssetFile asset = folder().byId(link.id());
    if (asset == null) {
      throw Refusals.missing(
          link.isEmpty()
              ? "the reference is empty: it names no asset."
              : "there is no asset with the id " + AssetLiterals.quote(link.id()) + ".");
    }
    return handle(asset);
  }

  /** Returns a handle even if the reference is empty or leads nowhere; reading it then fails. */
  public AssetIdentity lazily(FileKind kind, Value.Asset link) {
    String id = link.isEmpty() ? null : link.id();
    Function<String, AssetIdentity> create =
        key -> {
          AssetIdentity handle = new AssetIdentity(this, kind, id, "");
          if (id != null) {
            handles.add(handle);
          }
          return handle;
        };
    return find(kind, id, "").orElseGet(() -> dangling.computeIfAbsent(kind + link.id(), create));
  }

  /** Returns what stops the listening. */
  public Runnable listen(Consumer<List<AssetIdentity>> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Reads the files again, and keeps all types. */
  public void reload() {
    List<DataType> types = types();
    beginReload();
    boolean fit = false;
    try {
      types.forEach(this::declare);
      checkReload();
      fit = true;
    } finally {
      endReload(fit);
    }
  }

  public void beginReload() {
    requireNoReload();
    FolderReading next = new FolderReading(FolderScan.read(game));
    registered.forEach(next.types::add);
    handles.forEach(AssetIdentity::remember);
    previous = records;
    switchTo(new Records(next));
  }

  /** Throws if the reload cannot be committed. */
  public void checkReload() {
    if (play.isPlaying()) {
      Play.requirePlayable(problems(), "Cannot reload the data assets in play:");
    }
  }

  public void endReload(boolean commit) {
    Records earlier = requireNonNull(previous);
    previous = null;
    if (commit) {
      records.adoptTuning(earlier, new Commit(this));
    } else {
      switchTo(earlier);
    }
    announce(List.copyOf(handles));
  }

  void requireNoReload() {
    if (previous != null) {
      throw Refusals.readOnly("The data assets are being reloaded. Try again after the reload.");
    }
  }

  void changed(Set<AssetFile> assets) {
    announce(assets.stream().flatMap(asset -> Stream.ofNullable(attached.get(asset))).toList());
  }

  Records records() {
    return records;
  }

  FolderReading reading() {
    return records.reading;
  }

  Folder folder() {
    return records.reading.folder;
  }

  AssetIdentity handle(AssetFile asset) {
    AssetIdentity handle = attached.get(asset);
    if (handle == null) {
      handle = new AssetIdentity(this, asset.kind, asset.id, asset.name);
      handles.add(handle);
      attach(handle);
    }
    return handle;
  }

  private void switchTo(Records next) {
    records = next;
    attached.clear();
    handles.forEach(this::attach);
  }

  private void attach(AssetIdentity handle) {
    AssetFile asset = handle.attach(folder());
    if (asset != null) {
      attached.putIfAbsent(asset, handle);
    }
  }

  private void announce(List<AssetIdentity> changed) {
    if (!changed.isEmpty()) {
      List.copyOf(listeners).forEach(listener -> listener.accept(changed));
    }
  }
}
