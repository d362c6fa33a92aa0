package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.internal.codec.Decoded;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.persistence.spi.Slots;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.GameProbe;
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
public record Loader(
    Settings settings,
    Slots slots,
    Notices notices,
    Messages messages,
    Variables variables,
    LiveDefinitions definitions,
    Loading loading,
    Lifecycle lifecycle,
    Saver saver,
    PreparedLoad prepared) {

  public GameProbe.Loaded load(String slot) {
    var load = slots.load(slot);
    return load("Cannot load \"" + slot + "\"", load::read, load::failedToDecode, load::succeeded);
  }

  /** Loads bytes. {@code action} is how an error starts. */
  public GameProbe.Loaded load(String action, Supplier<SaveFile> file) {
    return load(action, file, UnaryOperator.identity(), () -> {});
  }

  private GameProbe.Loaded load(
      String action,
      Supplier<SaveFile> source,
      UnaryOperator<SaveException> explain,
      Runnable succeeded) {
    lifecycle.requireSettled("LoadGame");
    SaveFile file = Failures.during(action, source);
    saver.deliverFinished();
    Decoded save = Failures.during(action, () -> decode(file, explain));
    List<Runnable> sections =
        Failures.during(
            action,
            () ->
                settings.sections().stream()
                    .map(section -> section.prepare(save.manifest().getSectionsList()))
                    .toList());

    Map<LuaTable, TableImage> before = new IdentityHashMap<>();
    for (Definition definition : definitions.index.all()) {
      if (definition.value() instanceof LuaTable table && !definition.isTemplate()) {
        before.put(table, TableImage.pin(table));
      }
    }
    boolean handled = lifecycle.endingIsHandled();
    Runnable running = checkpoint();
    GameProbe.Loaded result = null;
    try {
      result = Failures.during(action, () -> prepared.run(file.header(), save));
    } finally {
      if (result == null) {
        running.run();
        before.values().forEach(TableImage::restore);
      }
    }
    if (handled) {
      endRunningGame(running, before);
    }
    succeeded.run();
    sections.forEach(this::restoreSection);
    messages.send("LoadGame", Metadata.toLua(result.report()));
    return result;
  }

  private Decoded decode(SaveFile file, UnaryOperator<SaveException> explain) {
    String tooNew = loading.tooNew(file.header());
    if (tooNew != null) {
      throw new SaveException(SaveException.Reason.TOO_NEW, tooNew, "Update the game to load it.");
    }
    loading.finish();
    try {
      return Decoded.of(file, settings.limits(), definitions.scope());
    } catch (SaveException e) {
      throw explain.apply(e);
    }
  }

  private Runnable checkpoint() {
    List<Runnable> parts = List.of(variables.checkpoint(), definitions.checkpoint());
    return () -> parts.forEach(Runnable::run);
  }

  /**
   * Both games may hold the same definition table. The handlers see it as the running game had it,
   * and whatever they do to it, the loaded game gets it as the load left it.
   */
  private void endRunningGame(Runnable running, Map<LuaTable, TableImage> before) {
    List<TableImage> shared =
        new HeldDefinitions(variables.all(), definitions.scope())
            .tables().stream()
                .map(HeldTable::table)
                .filter(before::containsKey)
                .map(TableImage::pin)
                .toList();
    Runnable loaded = checkpoint();
    running.run();
    for (TableImage image : shared) {
      before.getOrDefault(image.table(), image).restore();
    }
    try {
      lifecycle.doneGame();
      lifecycle.doneMap();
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
      notices.send(
          Notice.Kind.CALLBACK_FAILED, "A section could not be restored: " + Failures.describe(e));
    }
  }
}
