package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.internal.codec.Decoded;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Failures;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.TableImage;

/**
 * Loads, all or nothing. Initializers and fixups see the loaded values as globals, so the load is
 * prepared in place, set aside while the running game ends, and then put back.
 */
public final class Loader {
  private final Engine engine;
  private final String action;

  /** Each definition table as it was before the load. */
  private final Map<LuaTable, TableImage> definitions = new IdentityHashMap<>();

  private Loader(Engine engine, String action) {
    this.engine = engine;
    this.action = action;
  }

  public static PreparedLoad.Result load(Engine engine, String slot) {
    var load = engine.slots.load(slot);
    return new Loader(engine, "Cannot load \"" + slot + "\"")
        .load(load::read, load::failedToDecode, load::succeeded);
  }

  /** Loads bytes. {@code action} is how an error starts. */
  public static PreparedLoad.Result load(Engine engine, String action, Supplier<SaveFile> file) {
    return new Loader(engine, action).load(file, UnaryOperator.identity(), () -> {});
  }

  private PreparedLoad.Result load(
      Supplier<SaveFile> source, UnaryOperator<SaveException> explain, Runnable succeeded) {
    engine.lifecycle.requireSettled("LoadGame");
    SaveFile file = Failures.during(action, source);
    engine.saver.deliverFinished();
    Decoded save = Failures.during(action, () -> decode(file, explain));
    List<Runnable> sections =
        Failures.during(
            action,
            () ->
                engine.settings.sections().stream()
                    .map(section -> section.prepare(save.manifest().getSectionsList()))
                    .toList());

    for (Definition definition : engine.loading.index().all()) {
      if (definition.value() instanceof LuaTable table && !definition.isTemplate()) {
        definitions.put(table, TableImage.pin(table));
      }
    }
    boolean handled = endingIsHandled();
    Runnable running = engine.variables.checkpoint();
    PreparedLoad.Result result = prepare(new PreparedLoad(engine, file.header(), save), running);
    if (handled) {
      endRunningGame(running);
    }
    succeeded.run();
    sections.forEach(this::restoreSection);
    engine.messages.send("LoadGame", LuaApi.toLua(result.report()));
    return result;
  }

  private Decoded decode(SaveFile file, UnaryOperator<SaveException> explain) {
    String tooNew = engine.loading.tooNew(file.header());
    if (tooNew != null) {
      throw new SaveException(SaveException.Reason.TOO_NEW, tooNew, "Update the game to load it.");
    }
    engine.loading.finish();
    try {
      return Decoded.of(file, engine.settings.limits(), engine.scope());
    } catch (SaveException e) {
      throw explain.apply(e);
    }
  }

  private PreparedLoad.Result prepare(PreparedLoad arrival, Runnable running) {
    boolean prepared = false;
    try {
      PreparedLoad.Result result = Failures.during(action, arrival::run);
      prepared = true;
      return result;
    } finally {
      if (!prepared) {
        running.run();
        definitions.values().forEach(TableImage::restore);
      }
    }
  }

  /** With no handler to see it, the running game has already ended by being replaced. */
  private boolean endingIsHandled() {
    boolean map = engine.world.runs(Lifetime.MAP);
    return (map && engine.messages.isHandled("DoneMap"))
        || (engine.world.runs(Lifetime.GAME) && engine.messages.isHandled("DoneGame"));
  }

  /**
   * Both games may hold the same definition table. The handlers see it as the running game had it,
   * and whatever they do to it, the loaded game gets it as the load left it.
   */
  private void endRunningGame(Runnable running) {
    List<TableImage> shared =
        new HeldDefinitions(engine.variables.all(), engine.scope())
            .tables().stream()
                .map(HeldTable::table)
                .filter(definitions::containsKey)
                .map(TableImage::pin)
                .toList();
    Runnable loaded = engine.variables.checkpoint();
    running.run();
    for (TableImage image : shared) {
      definitions.getOrDefault(image.table(), image).restore();
    }
    try {
      engine.lifecycle.doneGame();
      engine.lifecycle.doneMap();
    } finally {
      loaded.run();
      shared.forEach(TableImage::restore);
    }
  }

  /** It is too late to fail: the running game has ended. */
  private void restoreSection(Runnable restore) {
    try {
      restore.run();
    } catch (RuntimeException e) {
      engine.notice(
          Notice.Kind.CALLBACK_FAILED, "A section could not be restored: " + Failures.describe(e));
    }
  }
}
