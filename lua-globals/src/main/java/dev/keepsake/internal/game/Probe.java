package dev.keepsake.internal.game;

import dev.keepsake.SaveSection;
import dev.keepsake.ScriptSource;
import dev.keepsake.data.Problem;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.code.CodeAudit;
import dev.keepsake.internal.code.ThreadFrames;
import dev.keepsake.internal.code.TodaysCode;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.MovedFiles;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.internal.objects.JavaMark;
import dev.keepsake.internal.objects.JavaObjects;
import dev.keepsake.internal.scripts.SavedScripts;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.persistence.spi.ModFolder;
import dev.keepsake.runtime.References;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Lua;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** The one implementation of {@link GameProbe}. */
record Probe(Parts game) implements GameProbe {
  private static final int MOST_THREADS = 500;

  private static final List<String> SAVE_MESSAGES =
      List.of("CanSaveGameQuery", "SaveGameStart", "GatherGameMetadata", "SaveGameDone");

  @Override
  public List<LoadedMod> mods() {
    ModState mods = game.variables().mods;
    return mods.loaded.values().stream()
        .map(
            mod ->
                new LoadedMod(
                    mod.id(),
                    mod.version(),
                    mod.requires(),
                    mod.root(),
                    Objects.requireNonNull(mods.globals.get(mod.id())),
                    !mods.isDormant(mod.id())))
        .toList();
  }

  @Override
  public @Nullable Path modFolder() {
    ModFolder mods = game.settings().mods();
    return mods == null ? null : mods.folder();
  }

  @Override
  public List<LeftOutMod> leftOutMods() {
    return List.copyOf(game.variables().mods.leftOut);
  }

  @Override
  public Map<String, List<Problem>> modAssetProblems() {
    Map<String, List<Problem>> problems = new LinkedHashMap<>();
    game.loading().extensions.forEach(each -> problems.putAll(each.modAssetProblems()));
    return problems;
  }

  @Override
  public Map<String, Map<String, LuaValue>> keptMaps() {
    Map<String, Map<String, LuaValue>> maps = new LinkedHashMap<>();
    game.variables()
        .maps
        .all()
        .forEach(
            (map, entry) -> {
              Map<String, LuaValue> values = new LinkedHashMap<>();
              Tables.forEach(entry, (name, value) -> values.put(name.tojstring(), value));
              values.keySet().removeAll(List.of(OwnCodecs.THREADS, OwnCodecs.REMOVED));
              maps.put(map.tojstring(), values);
            });
    return maps;
  }

  @Override
  public Map<String, LuaValue> profile() {
    return game.profile().values();
  }

  @Override
  public Map<String, LuaValue> profileFixups() {
    return Declarations.values(game.declarations().profileFixups);
  }

  @Override
  public @Nullable Declaration<LuaValue> variableAt(LuaTable globals, String name) {
    Declaration<LuaValue> own = game.variables().at(globals, name);
    boolean readsThrough =
        game.variables().mods.globals.values().stream().anyMatch(each -> each == globals)
            && globals.rawget(LuaValue.valueOf(name)).isnil();
    return own == null && readsThrough ? game.variables().at(vm().globals(), name) : own;
  }

  @Override
  public List<CodePlace> savableCode() {
    return CodeAudit.of(new SavedScripts(game.loading().scripts).requirable().values());
  }

  @Override
  public List<CodeVerdict> check(List<CodePlace> earlier) {
    Scripts needed =
        Scripts.newBuilder()
            .addAllFiles(earlier.stream().map(CodePlace::file).distinct().toList())
            .build();
    MovedFiles moved =
        new SavedScripts(game.loading().scripts).prepare(needed, 0, mod -> false).moved();
    TodaysCode code =
        game.definitions()
            .todaysCode(new Resolver(index(), Set.of(), false, moved), moved::nameToday);
    return earlier.stream().map(each -> CodeAudit.check(each.code(), code)).toList();
  }

  @Override
  public List<LiveThread> threads() {
    Scheduler threads = game.progress().threads;
    return threads.all().stream()
        .limit(MOST_THREADS)
        .map(
            thread -> {
              LuaTable frames = ThreadFrames.of(thread.checkthread());
              return new LiveThread(
                  threads.describe(thread),
                  Stream.of(frames.keys())
                      .map(frames::rawget)
                      .map(each -> each.get("name") + " at " + each.get("place"))
                      .toList());
            })
        .toList();
  }

  @Override
  public Vm vm() {
    return game.vm();
  }

  @Override
  public ScriptSource scripts() {
    return game.settings().scripts();
  }

  @Override
  public SaveStore store() {
    return game.settings().store();
  }

  @Override
  public SaveLimits limits() {
    return game.settings().limits();
  }

  @Override
  public long version() {
    return game.loading().version();
  }

  @Override
  public boolean noticesSaves() {
    return !game.settings().sections().isEmpty()
        || SAVE_MESSAGES.stream().anyMatch(game.messages()::isHandled);
  }

  @Override
  public boolean runs(Lifetime lifetime) {
    return game.variables().lifetimes.runs(lifetime);
  }

  @Override
  public Map<String, List<LuaValue>> handlers() {
    return game.messages().handlers;
  }

  @Override
  public List<Declaration<LuaValue>> declarations() {
    return game.variables().lifetimes.declared();
  }

  @Override
  public Map<String, LuaValue> variables() {
    return game.variables().all();
  }

  @Override
  public boolean isExcluded(String name) {
    return game.variables().isExcluded(name);
  }

  @Override
  public boolean isRecord(LuaTable table) {
    return game.variables().initials.fields.isMarked(table);
  }

  @Override
  public boolean isKeepsakes(String global) {
    LuaValue value = vm().globals().rawget(global);
    return !value.isnil()
        && (value == game.loading().optional.copy().rawget(global)
            || global.equals(game.definitions().policy.withheldName(value)));
  }

  @Override
  public void finishLoading() {
    game.loading().finish();
  }

  @Override
  public void seedUnsaved(long seed) {
    game.progress().random.seedUnsaved(seed);
  }

  @Override
  public void finishSaves() {
    game.saver().finishAll();
  }

  @Override
  public Loaded load(SaveFile file) {
    return game.loader().load("Cannot load", () -> file);
  }

  @Override
  public List<LuaValue> definitions() {
    return index().all().stream().map(Definition::value).filter(each -> !each.isnil()).toList();
  }

  @Override
  public Object run() {
    return index();
  }

  @Override
  public boolean isDefinition(UpValue local) {
    return index().find(local) != null;
  }

  @Override
  public boolean isState(LuaTable table) {
    return game.definitions().scope().isState(table);
  }

  @Override
  public Map<String, LuaValue> fixups() {
    return Declarations.values(game.declarations().fixups);
  }

  @Override
  public void deliverSaves() {
    game.saver().deliverFinished();
  }

  private DefinitionIndex index() {
    return game.definitions().index;
  }

  @Override
  public @Nullable List<String> pathsOf(LuaValue value) {
    Definition definition = index().find(value);
    return definition == null ? null : definition.paths();
  }

  @Override
  public @Nullable TableImage scriptContents(LuaValue value) {
    Definition definition = index().find(value);
    return definition == null ? null : definition.baseline();
  }

  @Override
  public boolean isTemplate(LuaValue definition) {
    return Objects.requireNonNull(index().find(definition)).isTemplate();
  }

  @Override
  public List<Unsaved> unsavedChanges() {
    List<Unsaved> unsaved = new ArrayList<>();
    if (index().written().isEmpty()) {
      return unsaved;
    }
    SaveScope scope = game.definitions().scope().withoutKeeping();
    for (HeldDefinitions.LeftOut each :
        HeldDefinitions.of(game.variables().saved(), scope, true).leftOut()) {
      unsaved.add(
          unsaved(
              each.definition(),
              "All of its changes are left out, since "
                  + each.path()
                  + " cannot be saved. Name that with Transient or TransientFields."));
    }
    scope.kept().otherChanged(index(), Moment.NOW).stream()
        .filter(game.lifecycle().warnings()::matters)
        .forEach(each -> unsaved.add(unsaved(each, Warnings.adviceFor(each).remedy())));
    return unsaved;
  }

  private static Unsaved unsaved(Definition definition, String remedy) {
    Object holder = definition.identity();
    if (definition.isObject()) {
      LuaTable fields = new LuaTable();
      definition.pin().copyInto(fields);
      holder = fields;
    }
    return new Unsaved(
        holder,
        definition.paths().get(0),
        Objects.requireNonNull(definition.baseline()),
        definition.transientKeys(Moment.NOW),
        Warnings.adviceFor(definition).name(),
        remedy);
  }

  @Override
  public @Nullable JavaObject fieldsOf(LuaValue value) {
    JavaObjects objects = game.definitions().objects;
    TableImage image = objects.mayHoldValues(value) ? objects.imageOf(value) : null;
    if (image == null || !(image.metatable() instanceof JavaMark type)) {
      return null;
    }
    LuaTable fields = new LuaTable();
    image.forEach((key, held) -> fields.rawset(shown(key), shown(held)));
    return new JavaObject(type.tojstring(), fields);
  }

  private static LuaValue shown(LuaValue held) {
    return held instanceof JavaMark ? LuaValue.userdataOf(new JavaValue(held.tojstring())) : held;
  }

  private record JavaValue(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  @Override
  public boolean savesContentsOf(LuaValue value) {
    Definition definition = index().find(value);
    return game.definitions().objects.isSavable(value)
        && (definition == null || !definition.isTransient());
  }

  @Override
  public Map<String, SaveSection<?>> sections() {
    Map<String, SaveSection<?>> sections = new LinkedHashMap<>();
    game.settings().sections().forEach(each -> sections.put(each.name(), each.section()));
    return sections;
  }

  @Override
  public Map<String, LuaValue> savedRoots() {
    Map<String, LuaValue> saved = game.variables().saved();
    HeldDefinitions held =
        HeldDefinitions.of(saved, game.definitions().scope().withoutKeeping(), false);
    Map<String, LuaValue> roots = held.roots(saved);
    held.changes().keySet().stream()
        .filter(Definition::isObject)
        .forEach(each -> roots.put(each.name(), each.value()));
    return roots;
  }

  @Override
  public void forEachSaved(LuaValue value, References.Visitor visitor) {
    game.definitions().scope().forEachInside(value, visitor);
  }

  @Override
  public Map<LuaValue, Supplier<String>> savedValues() {
    Map<LuaValue, Supplier<String>> paths = new IdentityHashMap<>();
    game.host().findSaved(any -> true).forEach(trail -> paths.put(trail.value(), trail::path));
    return paths;
  }

  @Override
  public List<Copy> copies() {
    List<Copy> copies = new ArrayList<>();
    Set<LuaValue> reported = Lua.identitySet();
    List<Trail> trails = new ArrayList<>();
    if (!game.definitions().copies.all().isEmpty()) {
      trails.addAll(game.host().findSaved(value -> copyOf(value) != null));
    }
    if (!game.profile().copies.all().isEmpty()) {
      trails.addAll(
          Trail.find(
              profile(),
              game.definitions().scope()::forEachInside,
              value -> copyOf(value) != null));
    }
    for (Trail trail : trails) {
      List<String> paths = Objects.requireNonNull(copyOf(trail.value())).paths();
      if (paths.isEmpty() || reported.contains(trail.value())) {
        continue;
      }
      List<LuaValue> inside =
          Trail.find(
                  Map.of("", trail.value()),
                  (value, visitor) ->
                      References.forEach(
                          copyOf(value) == null ? LuaValue.NIL : value, Moment.NOW, visitor),
                  LuaValue::istable)
              .stream()
              .map(Trail::value)
              .toList();
      if (inside.stream().map(this::copyOf).noneMatch(each -> each != null && each.changed())) {
        reported.addAll(inside);
        String name = PathSyntax.display(paths);
        copies.add(
            new Copy(
                trail.path(), name, index().isTable(name) ? null : index().shortestLostName(name)));
      }
    }
    return copies;
  }

  private @Nullable HeldTable copyOf(LuaValue value) {
    if (!(value instanceof LuaTable table) || !Tables.isTagged(table)) {
      return null;
    }
    HeldTable ofGame = game.definitions().copies.find(table, Moment.NOW);
    return ofGame == null ? game.profile().copies.find(table, Moment.NOW) : ofGame;
  }
}
