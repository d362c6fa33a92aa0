package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.Literals;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The current reading of a folder, the handles into it, and the switch to the next reading. */
public final class Library {
  private final Path game;
  private final List<DataType> registered = new ArrayList<>();
  private final List<Handle> handles = new ArrayList<>();
  private final Map<AssetFile, Handle> attached = new HashMap<>();
  private final Map<String, Handle> dangling = new HashMap<>();
  private final List<Consumer<List<Handle>>> listeners = new ArrayList<>();
  private final JavaTypes javaTypes = new JavaTypes();
  private final Play play = new Play(this);
  private Records records;

  /** The reading to go back to, while a reload is open. */
  private @Nullable Records previous;

  public Library(Path game) {
    this.game = game;
    this.records = new Records(new Catalog(FolderScan.read(game)));
  }

  public Play play() {
    return play;
  }

  public JavaTypes javaTypes() {
    return javaTypes;
  }

  /** Adds a type until the next reload. */
  public void declare(DataType type) {
    catalog().types.add(type);
  }

  /** Adds a type for good. */
  public void register(DataType type) {
    requireNoReload();
    declare(type);
    registered.add(type);
  }

  public List<DataType> types() {
    return catalog().types.all();
  }

  public Optional<DataType> type(String name) {
    return Optional.ofNullable(catalog().types.find(name));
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
    return catalog().problems();
  }

  public List<Handle> all() {
    return folder().files().stream()
        .sorted(Comparator.comparing(asset -> asset.file))
        .map(this::handle)
        .toList();
  }

  public Handle named(Kind kind, String pathOrId) {
    AssetFile asset = folder().byName(kind, pathOrId);
    return asset != null
        ? handle(asset)
        : find(kind, pathOrId, pathOrId).orElseThrow(() -> Handle.absent(kind, pathOrId));
  }

  public Optional<Handle> find(Kind kind, @Nullable String id, String path) {
    return Optional.ofNullable(folder().find(kind, id, path)).map(this::handle);
  }

  /** Returns the id of a file, and writes a sidecar if it has none. */
  public String identify(String file) {
    return Commit.identify(this, folder().onDisk(file));
  }

  public Handle follow(Value.Asset link) {
    AssetFile asset = folder().byId(link.id());
    if (asset == null) {
      throw Refusals.missing(
          link.isEmpty()
              ? "the reference is empty: it names no asset."
              : "there is no asset with the id " + Literals.quote(link.id()) + ".");
    }
    return handle(asset);
  }

  /** Returns a handle even if the reference is empty or leads nowhere; reading it then fails. */
  public Handle lazily(Kind kind, Value.Asset link) {
    String id = link.isEmpty() ? null : link.id();
    Function<String, Handle> create =
        key -> {
          Handle handle = new Handle(this, kind, id, "");
          if (id != null) {
            handles.add(handle);
          }
          return handle;
        };
    return find(kind, id, "").orElseGet(() -> dangling.computeIfAbsent(kind + link.id(), create));
  }

  /** Returns what stops the listening. */
  public Runnable listen(Consumer<List<Handle>> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  public void beginReload() {
    requireNoReload();
    Catalog next = new Catalog(FolderScan.read(game));
    registered.forEach(next.types::add);
    handles.forEach(Handle::remember);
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
      records.adoptTuning(earlier);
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

  Catalog catalog() {
    return records.catalog;
  }

  Folder folder() {
    return records.catalog.folder;
  }

  Handle handle(AssetFile asset) {
    Handle handle = attached.get(asset);
    if (handle == null) {
      handle = new Handle(this, asset.kind, asset.id, asset.name);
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

  private void attach(Handle handle) {
    AssetFile asset = handle.attach(folder());
    if (asset != null) {
      attached.putIfAbsent(asset, handle);
    }
  }

  private void announce(List<Handle> changed) {
    if (!changed.isEmpty()) {
      List.copyOf(listeners).forEach(listener -> listener.accept(changed));
    }
  }
}
