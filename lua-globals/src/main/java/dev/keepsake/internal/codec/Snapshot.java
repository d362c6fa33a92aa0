package dev.keepsake.internal.codec;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.internal.BlockWriter;
import dev.keepsake.format.internal.BodyWriter;
import dev.keepsake.format.internal.Parallel;
import dev.keepsake.format.internal.proto.Manifest;
import dev.keepsake.format.internal.proto.Origin;
import dev.keepsake.format.internal.proto.SavedObject;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.lua.Failures;
import dev.keepsake.internal.lua.Failures.Problem;
import dev.keepsake.internal.lua.Trail;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** The values of some variables at one moment, ready to be encoded, once, on any thread. */
public final class Snapshot implements AutoCloseable {
  private static final int MOST_LISTED = 20;

  private final DefinitionIndex index;
  private final Marker marked;

  private boolean open = true;

  private Snapshot(DefinitionIndex index, Marker marked) {
    this.index = index;
    this.marked = marked;
    TableImage.openSnapshot();
  }

  /**
   * Takes a snapshot, which must be closed.
   *
   * @param variables in the manifest's order
   * @throws KeepsakeException listing the values that cannot be saved
   */
  public static Snapshot take(Map<String, LuaValue> variables, Scope scope) {
    Marker marked = Marker.mark(root(variables), scope, false);
    Snapshot snapshot = new Snapshot(scope.index(), marked);
    boolean savable = false;
    try {
      marked.targets.encodeMutables();
      refuseUnsavable(variables, scope, marked.targets);
      savable = true;
      return snapshot;
    } finally {
      if (!savable) {
        snapshot.close();
      }
    }
  }

  static LuaTable root(Map<String, LuaValue> variables) {
    LuaTable root = new LuaTable(variables.size(), 0);
    variables.values().forEach(value -> root.insert(0, value));
    return root;
  }

  private static void refuseUnsavable(
      Map<String, LuaValue> variables, Scope scope, Targets targets) {
    Map<Object, Problem> problems = new IdentityHashMap<>();
    for (Targets.Target target : targets.objects) {
      if (target instanceof Targets.Unsavable unsavable) {
        problems.put(Tables.identity(unsavable.value()), unsavable.problem());
      }
    }
    if (problems.isEmpty()) {
      return;
    }
    List<Problem> placed = new ArrayList<>();
    List<Trail> trails =
        Trail.find(
            variables, scope::isState, value -> problems.containsKey(Tables.identity(value)));
    for (Trail trail : trails.subList(0, Math.min(trails.size(), MOST_LISTED))) {
      Problem problem = problems.get(Tables.identity(trail.value()));
      if (problem != null) {
        placed.add(new Problem(trail.path() + ": " + problem.what(), problem.remedy()));
      }
    }
    int more = problems.size() - placed.size();
    throw new KeepsakeException(
        Failures.list(placed, "Cannot save ", "Cannot save ")
            + (more > 0 ? "\nAnd " + more + " more values cannot be saved." : ""));
  }

  /** Whether the save holds only the name of this table. */
  public boolean holdsByName(LuaTable table) {
    return marked.targets.isNamed(table);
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
    limits.check(0, marked.tables.count());
    BodyWriter body = new BodyWriter(limits);
    byte[][] frames = new byte[marked.blockTables.size()][];
    Parallel.Job<RuntimeException> job =
        block -> {
          BlockWriter out = body.newBlock();
          new BlockEncoder(marked, out).write(block);
          frames[block] = body.compress(out);
        };
    if (parallel) {
      Parallel.forEach(frames.length, job);
    } else {
      for (int block = 0; block < frames.length; block++) {
        job.run(block);
      }
    }
    addDefinitions(manifest);
    return body.finish(header, thumbnail, manifest.build(), Arrays.asList(frames));
  }

  private void addDefinitions(Manifest.Builder manifest) {

    for (Targets.Target target : marked.targets.objects) {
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
    for (Targets.Held held : marked.targets.held) {
      manifest.addOrigins(
          Origin.newBuilder()
              .setTable(held.number())
              .addAllPaths(held.paths(index))
              .setChanged(held.changed())
              .setCopy(held.definition() == null));
    }
    manifest.addAllOtherNames(marked.targets.otherNames());
  }

  private static SavedObject.Kind kind(LuaValue definition) {
    if (definition.istable()) {
      return SavedObject.Kind.TABLE;
    }
    return definition.isfunction() ? SavedObject.Kind.FUNCTION : SavedObject.Kind.USERDATA;
  }

  /** Lets the tables write to their storage again without copying it. */
  @Override
  public synchronized void close() {
    if (open) {
      open = false;
      TableImage.closeSnapshot();
    }
  }
}
