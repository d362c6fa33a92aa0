package dev.keepsake.internal.game;

import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.objects.JavaObjects;
import dev.keepsake.persistence.spi.ModFolder;
import dev.keepsake.persistence.spi.Slots;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.spi.GameProbe;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.luaj.vm2.Globals;
import org.luaj.vm2.Tables;

/**
 * The parts of one instance, for the ways into it: Java's, Lua's and the tools'. Most parts are
 * given the few others that they need. Those that serve a way in, the mods or the profile are given
 * this.
 */
public record Parts(
    Vm vm,
    Settings settings,
    Phase phase,
    Notices notices,
    Messages messages,
    GameProgress progress,
    Variables variables,
    Declarations declarations,
    LiveDefinitions definitions,
    Loading loading,
    Lifecycle lifecycle,
    Saver saver,
    Loader loader,
    Reloader reloader,
    AtomicReference<ProfileKeeper> keeper) {
  /** Makes the parts and installs the Lua functions. The scripts run at {@link Loading#start}. */
  public static Parts assemble(Vm vm, Settings settings) {
    Globals globals = vm.globals();
    var phase = new Phase();
    var notices = new Notices(settings.notices());

    var slots = new Slots(settings.store());
    var progress = new GameProgress(settings.seed(), vm, notices);
    var mods = new ModState(vm, progress);
    progress.threads.isDormant = mods::isOfDormant;
    var messages = new Messages(vm, phase, notices, progress.threads, mods);
    progress.random.install(globals);
    var definitions =
        new LiveDefinitions(new JavaObjects(settings.savable()), new NamePolicy(globals));
    var sections = new Sections(settings.sections(), phase, notices);
    var variables = new Variables(globals, phase, progress, new Initials(definitions), mods);
    var declarations =
        new Declarations(vm, phase, notices, variables, definitions.policy, progress.threads);
    var undeclared = new UndeclaredGlobals(vm, phase, notices, variables);
    var loading =
        new Loading(
            settings.scripts(),
            vm,
            phase,
            variables,
            declarations,
            messages,
            definitions,
            undeclared);
    definitions.scripts = loading.scripts;
    mods.runningFile = loading.scripts::runningFile;
    progress.random.onDraw = loading::drewRandomNumber;
    var warnings = new Warnings(notices, variables, undeclared, loading.scripts);
    var lifecycle =
        new Lifecycle(
            phase,
            loading,
            variables,
            progress,
            declarations,
            messages,
            definitions,
            warnings,
            sections);
    var profile = new AtomicReference<ProfileKeeper>();
    var capturer =
        new Capturer(
            vm,
            settings,
            phase,
            messages,
            variables,
            progress,
            definitions,
            loading,
            undeclared,
            warnings,
            slots,
            () -> Objects.requireNonNull(profile.get()));
    var saver = new Saver(phase, notices, messages, loading, capturer, slots);
    var prepared =
        new PreparedLoad(
            vm,
            new Fixups(vm, phase, variables),
            variables,
            progress,
            definitions,
            declarations,
            sections);
    var loader =
        new Loader(
            settings,
            slots,
            warnings,
            messages,
            variables,
            definitions,
            loading,
            lifecycle,
            saver,
            prepared);
    var reloader =
        new Reloader(
            vm,
            progress.threads,
            phase,
            warnings,
            messages,
            variables,
            declarations,
            definitions,
            loading,
            lifecycle,
            () -> Objects.requireNonNull(profile.get()));
    definitions.roots = reloader::roots;
    Parts parts =
        new Parts(
            vm,
            settings,
            phase,
            notices,
            messages,
            progress,
            variables,
            declarations,
            definitions,
            loading,
            lifecycle,
            saver,
            loader,
            reloader,
            profile);
    profile.set(new ProfileKeeper(parts));
    loading.startProfile = parts.profile()::start;
    loading.inProfile = parts.profile()::holds;
    declarations.profileDeclared = parts.profile()::declared;
    loading.runMods = parts.mods()::runAll;
    LuaApi.install(parts);
    new ThreadApi(parts, progress.threads).install();
    Tables.watch(globals, undeclared);
    return parts;
  }

  public ProfileKeeper profile() {
    return Objects.requireNonNull(keeper.get());
  }

  public ModLoader mods() {
    return new ModLoader(this);
  }

  public ExtensionHost host() {
    return new ExtensionHost(
        vm,
        settings.scripts(),
        phase,
        notices,
        variables,
        definitions,
        loading.extensions,
        () -> {
          saver.deliverFinished();
          profile().look();
        },
        seconds -> {
          lifecycle.advance(seconds);
          profile().frameTook(seconds);
        });
  }

  public GameProbe probe() {
    return new Probe(this);
  }

  public void close() {
    if (phase.closed) {
      return;
    }
    try {
      saver.finishAll();
      profile().close();
    } finally {
      phase.closed = true;
      definitions.objects.close();
      loading.extensions.forEach(Extension::close);

      if (settings.scripts() instanceof FolderScripts folder) {
        folder.close();
      }
      Optional.ofNullable(settings.mods()).ifPresent(ModFolder::close);
    }
  }
}
