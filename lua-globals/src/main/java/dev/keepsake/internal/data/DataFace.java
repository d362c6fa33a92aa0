package dev.keepsake.internal.data;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.DataType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.Value;
import dev.keepsake.internal.game.Extension;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.internal.values.Frames;
import dev.keepsake.internal.values.ValuesFace;
import dev.keepsake.internal.values.Vectors;
import dev.keepsake.persistence.spi.ModFolder;
import dev.keepsake.runtime.Digests;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.values.Engine.Mode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * One instance's data assets, which follow its mode and its reloads.
 *
 * <p>The folder is read at the start if it is surely the game's own: it was given, or it is the
 * game. That of a single file may be a home folder, and waits until the game uses data.
 */
public final class DataFace implements Extension, Frames.Follower {

  final Vectors vectors;

  /** The table {@code data}. */
  final LuaTable calls;

  /** The mod whose assets these are, or empty. */
  final String mod;

  /** For a mod's, the game's. */
  private final @Nullable DataFace game;

  private final ViewCodec codec;
  private final ExtensionHost host;
  private final ValuesFace values;
  private final DataSettings settings;

  /** The types that a driver or a console declared, which no reload runs again. */
  private final List<DataType> declaredByOthers = new ArrayList<>();

  /** The file and the message of each problem that has had its warning, and is not yet mended. */
  private final Set<List<String>> warnedOf = new HashSet<>();

  private @Nullable DataAssets assets;
  private volatile @Nullable Views views;
  private DataAssets.@Nullable Reload reload;
  private boolean reloading;
  private boolean scriptsHaveRun;
  private boolean schemaIsRead;

  /** The mode that the assets last entered, or failed to. */
  private @Nullable Mode followed;

  /** Installs {@code DataType} and {@code data}. */
  public DataFace(ExtensionHost host, ValuesFace values, DataSettings settings) {
    this(host, values, settings, "", null);
    host.extensions().add(this);
    new ModData(host, this);
  }

  private DataFace(
      ExtensionHost host,
      ValuesFace values,
      DataSettings settings,
      String mod,
      @Nullable DataFace game) {
    this.host = host;
    this.values = values;
    this.vectors = values.vectors();
    this.settings = settings;
    this.mod = mod;
    this.game = game;
    codec = new ViewCodec(this, false);
    host.addCodec(codec);
    calls = DataCalls.install(host, this);
  }

  /** Makes the assets of a mod's folder, which have the game's types as well as its own. */
  DataFace forMod(ModFolder.Mod about) {
    return new DataFace(
        host, values, new DataSettings(about.root(), settings.records()), about.id(), this);
  }

  /** Takes a mod's assets out of the game again. */
  void withdraw() {
    host.removeCodec(codec);
  }

  /** Whether a script's argument is one of these assets, or names one. */
  boolean has(LuaValue argument) {
    if (argument instanceof LuaString) {
      takeGamesTypes();
      String name = argument.tojstring();
      return assets().findAsset(name, name).isPresent()
          || assets().findTable(name, name).isPresent();
    }
    return viewOf(argument) != null;
  }

  private void takeGamesTypes() {
    if (game != null && game.assets != null) {
      game.assets.types().stream()
          .filter(type -> assets().type(type.shortName()).isEmpty())
          .forEach(assets()::declare);
    }
  }

  /** The assets, which are in play exactly if the game is, unless a problem keeps them from it. */
  public DataAssets assetsInMode() {
    DataAssets opened = assets();
    follow();
    return opened;
  }

  DataAssets assets() {
    if (assets != null) {
      return assets;
    }
    DataAssets opened = DataAssets.open(folder());
    settings.records().forEach(opened::register);
    if (scriptsHaveRun || host.phase().scriptsAreRunning()) {
      readSchema(opened);
    }
    opened.onChange(changed -> views().update(changed));
    reload = reloading ? opened.beginReload() : null;
    assets = opened;
    return opened;
  }

  /** A tool has none of the game's records, and takes their types from the schema file. */
  private void readSchema(DataAssets opened) {
    if (!schemaIsRead && opened.types().isEmpty()) {
      opened.readSchemaFile();
    }
    schemaIsRead = true;
  }

  private Path folder() {
    if (settings.folder() != null) {
      return settings.folder();
    } else if (host.scripts() instanceof FolderScripts scripts) {
      return scripts.folder();
    }
    throw new KeepsakeException(
        "The game has no folder of data assets.\nGive the builder one, with dataFolder.");
  }

  private boolean ownsItsFolder() {
    return settings.folder() != null
        || !settings.records().isEmpty()
        || (host.scripts() instanceof FolderScripts scripts && !scripts.isSingleFile());
  }

  Views views() {
    if (views == null) {
      views = new Views(host, this::assets, vectors);
    }
    return views;
  }

  boolean anyViewIsBlank() {
    return views != null && views.anyBlank();
  }

  /** Any thread may ask. */
  @Nullable View viewOf(LuaValue value) {
    return views == null ? null : views.find(value);
  }

  /** Whether what a view stands for does not exist, as opposed to being unreadable. */
  boolean isGone(View view) {
    try {
      views().require(view);
      return false;
    } catch (DataException e) {
      return e.reason() == DataException.Reason.MISSING;
    }
  }

  void declare(DataType type) {
    assets().declare(type);
    if (!host.phase().scriptsAreRunning()) {
      declaredByOthers.add(type);
    }
  }

  public LuaValue toLua(AssetRef reference) {
    if (!reference.belongsTo(assets())) {
      throw new KeepsakeException("Cannot use " + reference + ": it belongs to another game.");
    }
    return reference.isEmpty() || reference instanceof AssetRef.OtherFile
        ? views().of(new Value.Asset(reference.id().orElse("")), "a reference from Java").table
        : views().of(reference).table;
  }

  /** The record or table that a script's value stands for, if it stands for a whole one. */
  public @Nullable AssetRef referenceIn(LuaValue value) {
    View view = viewOf(value.touserdata() instanceof AssetRef given ? toLua(given) : value);
    return view == null || view.parent != null ? null : views().require(view).file;
  }

  /** Enters the game's mode, or throws what keeps the assets from it. */
  void enterMode() {
    enter(assets(), values.store().engine().mode());
  }

  @Override
  public void enter(Mode mode) {
    if (assets != null && scriptsHaveRun && !host.phase().scriptsAreRunning()) {
      enter(assets, mode);
    }
  }

  private void enter(DataAssets opened, Mode mode) {
    if (mode == Mode.EDIT) {
      opened.stopPlay();
    } else if (!opened.isPlaying()) {
      warnOf(opened.startPlay());
    }
    followed = mode;
  }

  @Override
  public void follow() {
    Mode mode = values.store().engine().mode();
    if (mode != followed) {
      try {
        enter(mode);
      } catch (DataException e) {
        followed = mode;
        host.notices().send(Notice.Kind.WARNING, Failures.describe(e));
      }
    }
  }

  /** Warns once of a fault in a file, however many rows repeat it and however often play starts. */
  private void warnOf(List<Problem> problems) {
    Map<List<String>, List<Problem>> faults = new LinkedHashMap<>();
    for (Problem problem : problems) {
      faults
          .computeIfAbsent(List.of(problem.file(), problem.message()), unused -> new ArrayList<>())
          .add(problem);
    }
    warnedOf.retainAll(faults.keySet());
    faults.forEach(
        (fault, places) -> {
          if (warnedOf.add(fault)) {
            String count = places.size() == 1 ? "" : " (" + places.size() + " times in this file)";
            host.notices().send(Notice.Kind.WARNING, places.get(0) + count);
          }
        });
  }

  @Override
  public void beforeScripts(boolean again) {
    if (again) {
      follow();
      reloading = true;
      reload = assets == null ? null : assets.beginReload();
    } else if (assets != null || ownsItsFolder()) {
      readSchema(assets());
    }
  }

  @Override
  public void afterScripts(boolean again) {
    scriptsHaveRun = true;
    DataAssets opened = assets;
    if (opened == null) {
      return;
    }
    takeGamesTypes();
    declaredByOthers.stream()
        .filter(type -> opened.type(type.shortName()).isEmpty())
        .forEach(opened::declare);
    Mode mode = values.store().engine().mode();
    if (again && mode == Mode.PLAY && opened.isPlaying()) {
      // This throws as committing would, which must wait until nothing else can fail the reload.
      warnOf(opened.startPlay());
    }
    enter(opened, mode);
    if (views != null) {
      views.updateAll();
      if (again && views.anyBlank()) {
        refuseGone();
      }
    }
  }

  /** A state that held what the files no longer have would make saves that cannot be loaded. */
  private void refuseGone() {
    List<Failures.Problem> problems = new ArrayList<>();
    Predicate<LuaValue> gone =
        value -> {
          View view = viewOf(value);
          return view != null && view.file != null && view.shown == null && isGone(view);
        };
    for (Trail trail : host.findSaved(gone)) {
      problems.add(
          new Failures.Problem(
              "AES6004: the game no longer has %s, which %s needs"
                  .formatted(viewOf(trail.value()), trail.path()),
              "Bring it back, or take it out of the variable first."));
    }
    if (!problems.isEmpty()) {
      throw new KeepsakeException(Failures.list(problems, "", "Also, "));
    }
  }

  @Override
  public long digest() {
    return assets == null ? 0 : Digests.of(assets.revision());
  }

  @Override
  public void afterReload(boolean succeeded) {
    DataAssets.Reload ending = reload;
    reload = null;
    reloading = false;
    if (ending != null) {
      try (ending) {
        if (succeeded) {
          ending.commit();
        }
      }
    }
  }
}
