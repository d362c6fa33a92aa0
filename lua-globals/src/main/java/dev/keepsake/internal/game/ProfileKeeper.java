package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.codec.Snapshot;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.spi.BackgroundWrites;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.StoredProfile;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Starts the profile's variables once the scripts have loaded, and has them written as they change.
 */
public final class ProfileKeeper {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

  private final Parts game;
  private final StoredProfile stored;
  private final BackgroundWrites background = new BackgroundWrites();
  private final Set<String> started = new HashSet<>();
  private final Set<String> fixupsDone = new LinkedHashSet<>();

  /** The mods whose part did not load. They have their initial values, which are not written. */
  private final Set<String> leftOut = new HashSet<>();

  private CarriedState carried = CarriedState.NONE;
  Copies copies = Copies.NONE;

  /** Null if there are no variables, or the stored profile must not be written over. */
  private @Nullable ProfileWriter writer;

  private @Nullable String problem;
  private @Nullable String lastFailure;
  private @Nullable ExitHook exitHook;
  private CompletableFuture<?> pending = CompletableFuture.completedFuture(null);
  private boolean announced;
  private long captures;
  private long lastLook = System.nanoTime();
  private double secondsOfFrames;

  ProfileKeeper(Parts game) {
    this.game = game;
    this.stored = new StoredProfile(game.settings().store(), game.settings().limits());
  }

  /** What the player should hear of, if the profile was damaged or could not be loaded. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /**
   * Starts the variables that have not started. The first call then sends {@code ProfileLoaded}.
   */
  void start() {
    List<Declaration<LuaValue>> wanted =
        game.variables().lifetimes.declared(Lifetime.PROFILE).stream()
            .filter(each -> !started.contains(each.name()))
            .toList();
    boolean first = !announced;
    announced = true;
    LuaTable report =
        Metadata.toLua(
            wanted.isEmpty()
                ? ProfileReader.report(List.of(), List.of(), List.of(), List.of())
                : load(wanted));
    if (first) {
      report.rawset("problem", problem == null ? LuaValue.NIL : LuaValue.valueOf(problem));
      game.messages().sendLimited("ProfileLoaded", report);
    }
  }

  /** For a variable that Java or a driver declares after the scripts have loaded. */
  void declared() {
    if (announced && !game.phase().scriptsAreRunning) {
      start();
    }
  }

  private LoadReport load(List<Declaration<LuaValue>> wanted) {
    boolean mayWrite = started.isEmpty() || (writer != null && writeNow() == null);
    writer = null;
    game.loading().surveySoFar();
    game.loading().limitScripts.run();
    StoredProfile.Opened opened = stored.open();
    Optional.ofNullable(opened.problem()).ifPresent(this::tell);
    SaveFile file = opened.file();
    ProfileReader.Read read = file == null ? null : restore(file, wanted);
    mayWrite &= opened.writable() && (file == null || read != null);
    if (read == null) {
      read = game.lifecycle().forgivingMods(() -> new ProfileReader(game).initialize(wanted));
    }
    wanted.forEach(each -> started.add(each.name()));
    fixupsDone.addAll(read.fixups());
    carried = read.carried().any() ? read.carried() : carried;
    copies = copies.plus(read.copies());
    if (mayWrite) {
      LoadReport report = read.report();
      SaveFile base = report.fixups().isEmpty() ? encodeNow().orElse(file) : file;
      writer =
          new ProfileWriter(
              stored,
              base,
              file == null || !report.defaulted().isEmpty() || !report.fixups().isEmpty());
      exitHook = exitHook == null ? new ExitHook(this) : exitHook;
    }
    return read.report();
  }

  /** Returns null if it cannot be loaded. A mod's part that does not load costs only that part. */
  private ProfileReader.@Nullable Read restore(SaveFile file, List<Declaration<LuaValue>> wanted) {
    while (true) {
      game.variables().mods.takeBlame();
      try {
        return game.lifecycle()
            .forgivingMods(() -> new ProfileReader(game).restore(file, wanted, leftOut));
      } catch (RuntimeException e) {
        Optional<String> mod = game.variables().mods.takeBlame().filter(leftOut::add);
        tell(
            "Cannot load the profile"
                + mod.map(id -> " of the mod " + id).orElse("")
                + ": "
                + Failures.describe(e)
                + "\nIt stays as it is. Until it loads, its variables start afresh and are not written.");
        if (mod.isEmpty()) {
          return null;
        }
      }
    }
  }

  /** Empty if it holds what cannot be saved, which its first write will report. */
  private Optional<SaveFile> encodeNow() {
    try {
      return Optional.of(capture().encode());
    } catch (KeepsakeException | SaveException unsavable) {
      return Optional.empty();
    }
  }

  private void tell(String text) {
    problem = problem == null ? text : problem + "\n" + text;
    game.notices().send(Notice.Kind.WARNING, text);
  }

  /** The variables that are written, by name. */
  Map<String, LuaValue> values() {
    Map<String, LuaValue> values = new LinkedHashMap<>();
    for (Declaration<LuaValue> variable : game.variables().lifetimes.declared(Lifetime.PROFILE)) {
      String name = variable.name();
      if (started.contains(name)
          && game.variables().isPersistable(name)
          && !leftOut.contains(PathSyntax.modOf(name))) {
        values.put(name, game.variables().get(name));
      }
    }
    return values;
  }

  /** Returns a test for the values that the profile holds by their contents. */
  Predicate<LuaValue> holds() {
    Set<Object> held = Lua.identitySet();
    Trail.find(
            values(),
            game.definitions().scope()::forEachInside,
            value -> game.definitions().index.find(value) == null)
        .forEach(trail -> held.add(Tables.identity(trail.value())));
    return value -> !held.isEmpty() && held.contains(Tables.identity(value));
  }

  private Capture capture() {
    game.definitions().finishWalk.run();
    Map<String, LuaValue> values = values();
    return captureOf(
        values,
        Snapshot.take(
            values,
            game.definitions().scope().withoutChanges(carried, copies),
            game.settings().limits(),
            game.vm(),
            Snapshot.Game.WAITS_FOR_THE_WALK,
            null));
  }

  private Capture captureOf(Map<String, LuaValue> values, Snapshot snapshot) {
    Manifest.Builder manifest = Manifest.newBuilder().addAllFixups(fixupsDone);
    values.forEach(
        (name, value) -> manifest.addVariables(game.saver().capturer().describe(name, value)));
    SaveHeader header =
        new SaveHeader(
            "Profile",
            Instant.now(),
            Duration.ZERO,
            game.loading().version(),
            null,
            "",
            SaveHeader.Kind.MANUAL,
            Map.of(),
            List.of());
    return new Capture(header, new byte[0], manifest, snapshot, () -> {});
  }

  /**
   * The profile's part in a save: a snapshot for the save's own to walk, and what then writes it.
   */
  record WithSave(Snapshot snapshot, Runnable write) {}

  @Nullable WithSave withSave(SaveScope scope) {
    ProfileWriter to = writer;
    if (to == null) {
      return null;
    }
    Map<String, LuaValue> values = values();
    Snapshot snapshot =
        Snapshot.toWalkWithAnother(
            values, scope.withoutChanges(carried, copies), game.settings().limits());
    Capture capture = captureOf(values, snapshot);
    long number = ++captures;
    return new WithSave(snapshot, () -> to.write(number, capture));
  }

  private @Nullable KeepsakeException writeNow() {
    return writer == null ? null : writer.write(++captures, capture());
  }

  /** {@code SaveProfile}. */
  public void save() {
    game.phase().requireIdle("SaveProfile");
    if (writer == null && !started.isEmpty()) {
      throw new KeepsakeException("Cannot write the profile, which did not load. " + problem);
    }
    KeepsakeException failure = writeNow();
    if (failure != null) {
      lastFailure = failure.getMessage();
      throw failure;
    }
  }

  void frameTook(double seconds) {
    secondsOfFrames += seconds;
  }

  /** Called each frame. It looks for changes now and then, by the frames' time or the clock's. */
  void look() {
    ProfileWriter to = writer;
    if (to == null || game.phase().isBusy() || game.phase().closed) {
      return;
    }
    Objects.requireNonNull(exitHook).usedBy(Thread.currentThread());
    report(to.failure());
    boolean due =
        secondsOfFrames >= BETWEEN_LOOKS.toSeconds()
            || System.nanoTime() - lastLook >= BETWEEN_LOOKS.toNanos();
    if (due && pending.isDone() && game.saver().isIdle()) {
      secondsOfFrames = 0;
      lastLook = System.nanoTime();
      Capture capture = capture();
      long number = ++captures;
      pending = background.submit(() -> to.write(number, capture));
    }
  }

  private void report(@Nullable KeepsakeException failure) {
    String before = lastFailure;
    lastFailure = failure == null ? null : failure.getMessage();
    if (lastFailure != null && !lastFailure.equals(before)) {
      game.notices().send(Notice.Kind.SAVE_FAILED, lastFailure);
    }
  }

  /** Writes what has changed, for the last time. */
  void close() {
    Optional.ofNullable(exitHook).ifPresent(ExitHook::remove);
    pending.join();
    KeepsakeException failure = writeNow();
    writer = null;
    report(failure);
  }
}
