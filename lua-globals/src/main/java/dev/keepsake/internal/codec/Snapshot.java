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
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.Naming;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.lua.Trail;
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
   * @param inProfileToo the profile's path to a table that the game holds too, if there is one
   */
  public record Findings(
      List<Definition> unheld,
      List<HeldDefinitions.LeftOut> leftOut,
      List<Definition> unusual,
      List<ScriptFile> lateFiles,
      List<String> unfit,
      List<String> inProfileToo) {}

  private record Unwalked(Map<String, LuaValue> variables, LuaTable root, SaveScope scope) {}

  private final DefinitionIndex index;
  private final CarriedState carried;

  private @Nullable Unwalked unwalked;
  private @Nullable Marker marker;

  /** Why the walk failed: a {@link KeepsakeException} for values that cannot be saved. */
  private @Nullable Throwable failure;

  private Findings findings =
      new Findings(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  /** The profile's, which is of the same moment. */
  private @Nullable Snapshot profile;

  private Snapshot(SaveScope scope) {
    this.index = scope.index();
    this.carried = scope.kept().carried;
  }

  /**
   * Takes a snapshot.
   *
   * @param variables in the manifest's order
   * @param walkLater whether to leave the walk to the thread that encodes. It is still made now if
   *     Java objects must be looked for, or if another game's walk has yet to end
   * @param profile from {@link #toWalkWithAnother}. It is walked and closed with this one
   */
  public static Snapshot take(
      Map<String, LuaValue> variables,
      SaveScope scope,
      boolean walkLater,
      @Nullable Snapshot profile) {
    Snapshot snapshot = new Snapshot(scope);
    snapshot.profile = profile;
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

  /** Prepares a snapshot that another one takes along. */
  public static Snapshot toWalkWithAnother(Map<String, LuaValue> variables, SaveScope scope) {
    Snapshot snapshot = new Snapshot(scope);
    snapshot.unwalked = new Unwalked(variables, root(variables), scope);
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
    try {
      Unwalked ofProfile = profile == null ? null : profile.walkAt(state.scope);
      walkAt(state.scope);
      Marker marked = marker;
      if (marked != null && failure == null && state.scope.withChanges()) {
        findings =
            findingsOf(
                marked, state.scope, ofProfile == null ? List.of() : sharedWith(marked, ofProfile));
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      if (state.scope.moment() != Moment.NOW) {
        index.thawObjects();
      }
      state.scope.moment().close();
    }
  }

  /** Walks at the moment of a scope, and returns what it walked. */
  private synchronized Unwalked walkAt(SaveScope when) {
    Unwalked taken = Objects.requireNonNull(unwalked);
    Unwalked state =
        new Unwalked(taken.variables, taken.root, taken.scope.at(when.moment(), when.codecs()));
    unwalked = null;
    try {
      Marker marked = mark(state, true);
      if (marked.targets.code.keptUnread()
          && marked.targets.objects.stream().anyMatch(Targets.Unsavable.class::isInstance)) {
        marked.close();
        marked = mark(state, false);
      }
      failure = Refusal.of(state.variables, state.scope, marked);
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    return state;
  }

  private static List<String> sharedWith(Marker marked, Unwalked profile) {
    return Trail.find(
            profile.variables,
            profile.scope::forEachInside,
            value -> marked.hasNumbered(marked.targets.bare(value)))
        .stream()
        .limit(1)
        .map(Trail::path)
        .toList();
  }

  private Findings findingsOf(Marker marked, SaveScope scope, List<String> inProfileToo) {
    return new Findings(
        scope.kept().otherChanged(index, scope.moment()),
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
        marked.targets.code.unfit(scope.code()),
        inProfileToo);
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
      } else if (target instanceof Targets.Again again) {
        manifest.addObjects(again.addTo(Objects.requireNonNull(again.carried.saved).toBuilder()));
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
    naming.otherNames().addAll(carried.otherNames());
    manifest.addAllOtherNames(naming.otherNames());
    targets.code.files().filter(file -> file.retiredAs == null).forEach(files::add);
    if (targets.allNamed().findAny().isPresent() || !files.isEmpty() || carried.any()) {
      // What is carried is from other scripts than these.
      Scripts.Builder scripts =
          manifest
              .getScriptsBuilder()
              .setDigest(carried.any() ? 0 : index.scriptsDigest())
              .addAllFiles(carried.files());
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
        named.addTo(naming.describe(named.definition, brief)).setKept(named.kept);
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
    if (profile != null) {
      profile.close();
    }
  }
}
