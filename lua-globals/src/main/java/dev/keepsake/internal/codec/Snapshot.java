package dev.keepsake.internal.codec;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.BodyWriter;
import dev.keepsake.format.spi.Parallel;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.runtime.Vm;
import java.util.List;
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

  /** What the game does while its snapshot is encoded. */
  public enum Game {
    /** It waits, so every core may read its tables where they are. */
    WAITS,
    /** It waits while its tables are copied, and then plays on. */
    WAITS_FOR_THE_WALK,
    /** It plays on, unless Java objects must be looked for, or a codec needs its thread. */
    PLAYS_ON
  }

  private record Unwalked(Map<String, LuaValue> variables, LuaTable root, SaveScope scope) {}

  private final DefinitionIndex index;
  private final CarriedState carried;

  private final SaveLimits limits;
  private final Game game;

  /**
   * Whether the game waits for the walk, which then copies the tables and leaves their encoding for
   * later.
   */
  private volatile boolean hurried;

  private @Nullable Encoding encoding;
  private @Nullable Unwalked unwalked;
  private @Nullable Marker marker;

  /** Why the walk failed: a {@link KeepsakeException} for values that cannot be saved. */
  private @Nullable Throwable failure;

  private Findings findings =
      new Findings(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  /** The profile's snapshot, which is walked at the same moment as this one. */
  private @Nullable Snapshot profile;

  private Snapshot(Map<String, LuaValue> variables, SaveScope scope, SaveLimits limits, Game game) {
    this.index = scope.index();
    this.carried = scope.kept().carried;
    this.limits = limits;
    this.game = game;
    this.unwalked = new Unwalked(variables, root(variables), scope);
  }

  /**
   * Takes a snapshot.
   *
   * @param variables in the manifest's order
   * @param profile from {@link #toWalkWithAnother}. It is walked and closed with this one
   */
  public static Snapshot take(
      Map<String, LuaValue> variables,
      SaveScope scope,
      SaveLimits limits,
      Vm vm,
      Game game,
      @Nullable Snapshot profile) {
    Snapshot snapshot = new Snapshot(variables, scope, limits, game);
    snapshot.profile = profile;
    Codecs codecs =
        game == Game.PLAYS_ON && scope.objects().canFreeze() ? scope.codecs().forAnyThread() : null;
    if (codecs != null) {
      snapshot.beginMoment(vm, codecs);
    } else {
      snapshot.finishWalk();
    }
    return snapshot;
  }

  private synchronized void beginMoment(Vm vm, Codecs codecs) {
    Unwalked now = Objects.requireNonNull(unwalked);
    Moment moment = vm.beginMoment(this::finishWalk);
    try {
      unwalked = new Unwalked(now.variables, now.root, now.scope.at(moment, codecs));
      now.scope.objects().freeze(now.scope.unfolded(), index.freezeObjects());
    } catch (RuntimeException | Error e) {
      unwalked = null;
      endMoment(moment);
      throw e;
    }
  }

  /** Prepares a snapshot that another one takes along. */
  public static Snapshot toWalkWithAnother(
      Map<String, LuaValue> variables, SaveScope scope, SaveLimits limits) {
    return new Snapshot(variables, scope, limits, Game.WAITS_FOR_THE_WALK);
  }

  static LuaTable root(Map<String, LuaValue> variables) {
    LuaTable root = new LuaTable(variables.size(), 0);
    variables.values().forEach(value -> root.insert(0, value));
    return root;
  }

  /**
   * As {@link #walk}, for a game that waits for it. From here on the walk only copies tables, and
   * leaves their encoding for later.
   */
  public void finishWalk() {
    hurried = true;
    walk();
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
      state.scope.moment().checkImages();
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      endMoment(state.scope.moment());
    }
  }

  private void endMoment(Moment moment) {
    if (moment != Moment.NOW) {
      index.thawObjects();
      moment.close();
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
    cancelEncoding();
    // A codec or a mapping may write to a table between its walk and its encoding.
    boolean still = game == Game.WAITS && !state.scope.objects().runsGameCode();
    encoding =
        new Encoding(
            limits, game == Game.WAITS, () -> still || (game == Game.PLAYS_ON && !hurried));
    Marker marked = Marker.mark(state.root, state.scope, true, keepUnread, encoding);
    marker = marked;
    marked.targets.runCodecsThatCanFail();
    return marked;
  }

  private void cancelEncoding() {
    if (encoding != null) {
      encoding.cancel();
    }
    encoding = null;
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
   */
  public SaveFile encode(SaveHeader header, byte[] thumbnail, Manifest.Builder manifest) {
    Marker marked = marked();
    limits.check(0, marked.count());
    Encoding all = Objects.requireNonNull(encoding);
    List<BodyWriter.Compressed> blocks = all.finish();
    new ManifestObjects(index, carried).add(marked.targets, manifest);
    return all.body.finish(
        header, thumbnail, manifest, blocks, game == Game.WAITS ? Parallel.cores() : 1);
  }

  /** Lets go of the state. */
  @Override
  public synchronized void close() {
    if (unwalked != null) {
      endMoment(unwalked.scope.moment());
    }
    cancelEncoding();
    unwalked = null;
    marker = null;
    if (profile != null) {
      profile.close();
    }
  }
}
