package dev.keepsake.internal.data;

import dev.keepsake.data.Problem;
import dev.keepsake.internal.game.Extension;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.persistence.spi.ModFolder;
import dev.keepsake.runtime.Digests;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.Tables;

/**
 * Gives each mod that has data assets a folder of its own. It finds the game's assets and types
 * too.
 */
final class ModData implements Extension {
  private static final Pattern ASSET = Pattern.compile("(?i).*\\.ae(data|table)");

  private final ExtensionHost host;
  private final DataFace game;
  private final Map<String, DataFace> faces = new LinkedHashMap<>();

  /** The ids of the mods that are loading for the first time. */
  private final Set<String> fresh = new HashSet<>();

  ModData(ExtensionHost host, DataFace game) {
    this.host = host;
    this.game = game;
    host.extensions().add(this);
  }

  @Override
  public void beforeMod(ModFolder.Mod mod, LuaTable globals) {
    DataFace known = faces.get(mod.id());
    DataFace own = known != null ? known : hasAssets(mod.root()) ? game.forMod(mod) : null;
    if (own != null) {
      faces.put(mod.id(), own);
      if (known == null) {
        fresh.add(mod.id());
        own.beforeScripts(false);
      }
    }
    if (host.vm().globals().rawget("DataType").isfunction()
        && !host.vm().globals().rawget("DataType").isclosure()) {
      globals.rawset(
          "DataType",
          own == null ? Lua.procedure("DataType", args -> {}) : DataCalls.declaring(own));
    }
    if (host.vm().globals().rawget("data") == game.calls) {
      globals.rawset("data", callsFor(own));
    }
  }

  private static boolean hasAssets(Path root) {
    try (Stream<Path> files = Files.walk(root)) {
      return files.anyMatch(file -> ASSET.matcher(file.toString()).matches());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A call about one of the mod's own assets goes to those, and any other to the game's. */
  private LuaTable callsFor(@Nullable DataFace own) {
    LuaTable calls = new LuaTable();
    host.withhold("data", calls);
    Tables.forEach(
        game.calls,
        (name, function) ->
            calls.rawset(
                name,
                Lua.function(
                    name.tojstring(),
                    args ->
                        (own != null && own.has(args.arg1()) ? own.calls.rawget(name) : function)
                            .invoke(args))));
    return calls;
  }

  @Override
  public void afterMod(String id) {
    DataFace own = faces.get(id);
    if (own != null) {
      own.afterScripts(!fresh.remove(id));
    }
  }

  @Override
  public Map<String, List<Problem>> modAssetProblems() {
    Map<String, List<Problem>> problems = new LinkedHashMap<>();
    faces.forEach((id, own) -> problems.put(id, own.assets().problems()));
    return problems;
  }

  @Override
  public void modFailed(String id) {
    fresh.remove(id);
    Optional.ofNullable(faces.remove(id)).ifPresent(DataFace::withdraw);
  }

  @Override
  public void beforeScripts(boolean reloading) {
    faces.values().forEach(face -> face.beforeScripts(reloading));
  }

  @Override
  public void afterReload(boolean succeeded) {
    faces.values().forEach(face -> face.afterReload(succeeded));
  }

  @Override
  public long digest() {
    return faces.values().stream().mapToLong(DataFace::digest).reduce(0, Digests::mix);
  }
}
