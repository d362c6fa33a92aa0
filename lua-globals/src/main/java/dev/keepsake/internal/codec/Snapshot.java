package dev.keepsake.internal.codec;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.BlockWriter;
import dev.keepsake.format.spi.BodyWriter;
import dev.keepsake.format.spi.Parallel;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Origin;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.definitions.DefinitionIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;

/**
 * The values of some variables at one moment, ready to be encoded, once, on any thread. It must be
 * closed.
 */
public final class Snapshot implements AutoCloseable {
  private record Unwalked(Map<String, LuaValue> variables, LuaTable root, SaveScope scope) {}

  private final DefinitionIndex index;

  private @Nullable Unwalked unwalked;
  private @Nullable Marker marker;

  /** Why the walk failed: a {@link KeepsakeException} for values that cannot be saved. */
  private @Nullable Throwable failure;

  private final Map<String, LuaTable> heldByName = new LinkedHashMap<>();

  private Snapshot(DefinitionIndex index) {
    this.index = index;
  }

  /**
   * Takes a snapshot.
   *
   * @param variables in the manifest's order
   * @param walkLater whether to leave the walk to the thread that encodes. It is still made now if
   *     a codec must run now, or if another game's walk has yet to end
   */
  public static Snapshot take(Map<String, LuaValue> variables, SaveScope scope, boolean walkLater) {
    Snapshot snapshot = new Snapshot(scope.index());
    LuaTable root = root(variables);
    Codecs codecs = walkLater ? scope.codecs().forAnyThread() : null;
    synchronized (snapshot) {
      snapshot.unwalked = new Unwalked(variables, root, scope);
      Moment moment = codecs == null ? null : Moment.begin(snapshot::walk);
      if (codecs == null || moment == null) {
        snapshot.walk();
        return snapshot;
      }
      try {
        snapshot.unwalked = new Unwalked(variables, root, scope.at(moment, codecs));
      } catch (OutOfMemoryError e) {
        moment.close();
        throw e;
      }
    }
    return snapshot;
  }

  static LuaTable root(Map<String, LuaValue> variables) {
    LuaTable root = new LuaTable(variables.size(), 0);
    variables.values().forEach(value -> root.insert(0, value));
    return root;
  }

  /** Returns once the walk has ended, and makes it if no thread has begun to. Never throws. */
  public synchronized void walk() {
    Unwalked state = unwalked;
    if (state == null) {
      return;
    }
    unwalked = null;
    try {
      Marker marked = Marker.mark(state.root, state.scope, false);
      marker = marked;
      marked.targets.encodeFallibles();
      failure = Refusal.of(state.variables, state.scope, marked.targets);
      state.variables.forEach(
          (name, value) -> {
            if (value instanceof LuaTable table && marked.targets.isNamed(table)) {
              heldByName.put(name, table);
            }
          });
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      state.scope.moment().close();
    }
  }

  /** Closes this, and throws, if there are values that cannot be saved. The error lists them. */
  public synchronized void requireSavable() {
    walk();
    if (failure instanceof Error error) {
      close();
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      close();
      throw exception;
    }
  }

  /** Once walked, the variables of whose table the save holds only the name. */
  public synchronized Map<String, LuaTable> heldByName() {
    return new LinkedHashMap<>(heldByName);
  }

  private synchronized Marker marked() {
    requireSavable();
    return Objects.requireNonNull(marker);
  }

  /**
   * Returns the save.
   *
   * @param manifest with all but the objects and definitions filled in
   * @param parallel whether to use every core, which suits only a game that is waiting
   */
  public SaveFile encode(
      SaveHeader header,
      byte[] thumbnail,
      Manifest.Builder manifest,
      SaveLimits limits,
      boolean parallel) {
    Marker marked = marked();
    limits.check(0, marked.tables.count());
    BodyWriter body = new BodyWriter(limits);
    int threads = parallel ? Parallel.cores() : 1;
    BodyWriter.Compressed[] blocks = new BodyWriter.Compressed[marked.blockTables.size()];
    Parallel.forEach(
        blocks.length,
        threads,
        block -> {
          BlockWriter out = body.newBlock();
          new BlockEncoder(marked, out).write(block);
          blocks[block] = body.compress(out);
        });
    addDefinitions(marked.targets, manifest);
    return body.finish(header, thumbnail, manifest, Arrays.asList(blocks), threads);
  }

  private void addDefinitions(Targets targets, Manifest.Builder manifest) {
    for (Targets.Target target : targets.objects) {
      if (target instanceof Targets.Named named) {
        manifest.addObjects(
            SavedObject.newBuilder()
                .setKind(kind(named.definition().value()))
                .addAllPaths(index.paths(named.definition()))
                .setSelfIndex(named.selfIndex()));
      } else if (target instanceof Targets.Unencoded immutable) {
        try {
          manifest.addObjects(immutable.encode());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      } else {
        manifest.addObjects(((Targets.Encoded) target).message());
      }
    }
    for (Targets.Held held : targets.held) {
      manifest.addOrigins(
          Origin.newBuilder()
              .setTable(held.number())
              .addAllPaths(held.paths(index))
              .setChanged(held.changed())
              .setCopy(held.definition() == null));
    }
    manifest.addAllOtherNames(targets.otherNames());
  }

  private static SavedObject.Kind kind(LuaValue definition) {
    if (definition.istable()) {
      return SavedObject.Kind.TABLE;
    }
    return definition.isfunction() ? SavedObject.Kind.FUNCTION : SavedObject.Kind.USERDATA;
  }

  /** Lets go of the state, and lets the tables write to their storage without copying it. */
  @Override
  public synchronized void close() {
    if (unwalked != null) {
      unwalked.scope.moment().close();
    } else if (marker != null) {
      marker.close();
    }
    unwalked = null;
    marker = null;
  }
}
