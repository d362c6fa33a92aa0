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
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.Naming;
import dev.keepsake.internal.definitions.ScriptFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;

/**
 * The values of some variables at one moment, ready to be encoded, once, on any thread. It must be
 * closed.
 */
public final class Snapshot implements AutoCloseable {
  /**
   * What a scripter should hear of a save.
   *
   * @param unheld the definitions that play has changed, and the game does not hold
   * @param unusual the named definitions whose files drew random numbers or were required in play
   * @param lateFiles the modules that play required, and whose closures or calls it holds
   * @param unfit the closures and calls that a reload has left with their old code
   */
  public record Findings(
      List<Definition> unheld,
      List<HeldDefinitions.LeftOut> leftOut,
      List<Definition> unusual,
      List<ScriptFile> lateFiles,
      List<String> unfit) {}

  private record Unwalked(Map<String, LuaValue> variables, LuaTable root, SaveScope scope) {}

  private final DefinitionIndex index;

  private @Nullable Unwalked unwalked;
  private @Nullable Marker marker;

  /** Why the walk failed: a {@link KeepsakeException} for values that cannot be saved. */
  private @Nullable Throwable failure;

  private Findings findings = new Findings(List.of(), List.of(), List.of(), List.of(), List.of());

  private Snapshot(DefinitionIndex index) {
    this.index = index;
  }

  /**
   * Takes a snapshot.
   *
   * @param variables in the manifest's order
   * @param walkLater whether to leave the walk to the thread that encodes. It is still made now if
   *     Java objects must be looked for, or if another game's walk has yet to end
   */
  public static Snapshot take(Map<String, LuaValue> variables, SaveScope scope, boolean walkLater) {
    Snapshot snapshot = new Snapshot(scope.index());
    LuaTable root = root(variables);
    Codecs codecs = walkLater && scope.objects().canFreeze() ? scope.codecs().forAnyThread() : null;
    synchronized (snapshot) {
      snapshot.unwalked = new Unwalked(variables, root, scope);
      Moment moment = codecs == null ? null : Moment.begin(snapshot::walk);
      if (codecs == null || moment == null) {
        snapshot.walk();
        return snapshot;
      }
      try {
        snapshot.unwalked = new Unwalked(variables, root, scope.at(moment, codecs));
        scope.objects().freeze(scope.unfolded(), scope.index().freezeObjects());
      } catch (RuntimeException | Error e) {
        snapshot.unwalked = null;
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
      Marker marked = mark(state, true);
      if (marked.targets.code.keptUnread()
          && marked.targets.objects.stream().anyMatch(Targets.Unsavable.class::isInstance)) {
        marked.close();
        marked = mark(state, false);
      }
      failure = Refusal.of(state.variables, state.scope, marked);
      findings =
          new Findings(
              state.scope.kept().otherChanged(index, state.scope.moment()),
              marked.held().leftOut(),
              marked
                  .targets
                  .allNamed()
                  .filter(
                      each ->
                          (each.contentsTable > 0 && each.definition.isRandom())
                              || each.definition.files().anyMatch(file -> file.late))
                  .map(each -> each.definition)
                  .toList(),
              marked.targets.code.files().filter(file -> file.late).toList(),
              marked.targets.code.unfit(state.scope.code()));
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      index.thawObjects();
      state.scope.moment().close();
    }
  }

  private Marker mark(Unwalked state, boolean keepUnread) {
    Marker marked = Marker.mark(state.root, state.scope, true, keepUnread);
    marker = marked;
    marked.targets.encodeFallibles();
    return marked;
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

  public synchronized Findings findings() {
    return findings;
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
    Naming naming = new Naming();
    Set<ScriptFile> files = new LinkedHashSet<>();
    for (Targets.Target target : targets.objects) {
      if (target instanceof Targets.Named named) {
        manifest.addObjects(describe(named, naming));
        named.definition.files().forEach(files::add);
      } else if (target instanceof Targets.Unencoded immutable) {
        try {
          manifest.addObjects(immutable.encode());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      } else if (target instanceof Targets.Encoded encoded) {
        manifest.addObjects(encoded.message());
      } else {
        manifest.addObjects(SavedObject.newBuilder().setKind(SavedObject.Kind.UNSAVED));
      }
    }
    for (Targets.Copy copy : targets.copies) {
      manifest.addOrigins(
          Origin.newBuilder()
              .setTable(copy.number())
              .addAllPaths(copy.held().paths())
              .setChanged(copy.held().changed())
              .setCopy(true));
    }
    manifest.addAllOtherNames(naming.otherNames());
    targets.code.files().filter(file -> file.retiredAs == null).forEach(files::add);
    if (targets.allNamed().findAny().isPresent() || !files.isEmpty()) {
      Scripts.Builder scripts = manifest.getScriptsBuilder().setDigest(index.scriptsDigest());
      files.forEach(file -> file.addTo(scripts));
    }
  }

  private static SavedObject.Builder describe(Targets.Named named, Naming naming) {
    boolean brief =
        !named.direct
            && !named.assigned
            && !named.kept
            && named.changes.isEmpty()
            && !named.definition.isRandom();
    SavedObject.Builder object =
        naming
            .describe(named.definition, brief)
            .setContents(named.contentsTable)
            .setChanges(named.changesTable)
            .setRemoved(named.removedTable)
            .setNewSequence(named.changes.newSequence())
            .setNewMetatable(named.changes.newMetatable())
            .setKept(named.kept);
    return named.usedAsMetatable ? object.setRole(SavedObject.Role.CLASS) : object;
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
