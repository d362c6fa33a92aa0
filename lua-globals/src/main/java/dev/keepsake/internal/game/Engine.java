package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.internal.codec.Codecs;
import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.scripts.ScriptRunner;
import dev.keepsake.persistence.spi.Slots;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.FolderScripts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Globals;
import org.luaj.vm2.Moment;

/** The parts of one instance, through which they find each other. */
public final class Engine {
  public final Vm vm;
  public final Globals globals;
  public final Settings settings;
  public final Codecs codecs;
  public final NamePolicy offered;
  public final Slots slots;
  public final ScriptRunner scripts;
  public final GameProgress world;

  public final Loading loading = new Loading(this);
  public final Declarations declarations = new Declarations(this);
  public final Variables variables = new Variables(this);
  public final Messages messages = new Messages(this);
  public final Lifecycle lifecycle = new Lifecycle(this);
  public final Saver saver = new Saver(this);

  final List<Extension> extensions = new ArrayList<>();

  /** What the scripts' latest run declared. */
  Program program = new Program();

  private final Set<String> warned = new HashSet<>();

  /** What is under way that cannot be interrupted, as in "while fixups run", or null. */
  private @Nullable String busy;

  private boolean closed;

  /** Installs the Lua functions. The scripts run at {@link Loading#start}. */
  public Engine(Vm vm, Settings settings) {
    this.vm = vm;
    this.globals = vm.globals();
    this.settings = settings;
    this.codecs = new Codecs(settings.codecs());
    this.slots = new Slots(settings.store());
    this.scripts = new ScriptRunner(vm, settings.scripts(), loading.homes::returned);
    this.world = new GameProgress(settings.seed());
    world.random.install(globals);
    this.offered = new NamePolicy(globals);
    LuaApi.install(this);
  }

  public void extend(Extension extension) {
    extensions.add(extension);
  }

  public Program program() {
    return program;
  }

  public SaveScope scope() {
    return new SaveScope(loading.index(), world.copies, codecs, offered, Moment.NOW);
  }

  public void notice(Notice.Kind kind, String message) {
    settings.notices().accept(new Notice(kind, message));
  }

  /** Warns, unless a warning about the same {@code subject} has been given. */
  void warnOnce(String subject, Supplier<String> message) {
    if (warned.add(subject)) {
      notice(Notice.Kind.WARNING, message.get());
    }
  }

  boolean isBusy() {
    return busy != null;
  }

  /** Throws if the call would cut into a step that must be whole. */
  void requireIdle(String call) {
    if (closed) {
      throw new KeepsakeException(call + " was called after this Keepsake was closed.");
    } else if (busy != null) {
      throw new KeepsakeException(
          call + " cannot be called " + busy + ".\nCall it once that has finished.");
    }
  }

  /** Runs a step during which no game, map, save, load or reload may start or end. */
  void exclusively(String during, Runnable step) {
    String outer = busy;
    busy = during;
    try {
      step.run();
    } finally {
      busy = outer;
    }
  }

  public void close() {
    if (closed) {
      return;
    }
    try {
      saver.finishAll();
    } finally {
      closed = true;
      extensions.forEach(Extension::close);
      vm.close();
      if (settings.scripts() instanceof FolderScripts folder) {
        folder.close();
      }
    }
  }
}
