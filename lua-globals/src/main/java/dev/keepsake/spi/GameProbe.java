package dev.keepsake.spi;

import dev.keepsake.SaveSection;
import dev.keepsake.ScriptSource;
import dev.keepsake.data.Problem;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.References;
import dev.keepsake.runtime.Vm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.UpValue;

/** A look inside a game, for the QA kit and the tools. Use it on the game's thread. */
public interface GameProbe {
  /** How the error starts for a save that a handler of {@code CanSaveGameQuery} has refused. */
  String VETO = "the game does not allow it now";

  /**
   * What a load did.
   *
   * @param readByFixups the saved keys that a fixup read from {@code old}
   * @param failedMods by id, why the load only carries a mod that is there
   */
  record Loaded(LoadReport report, Set<String> readByFixups, Map<String, String> failedMods) {}

  /**
   * A mod that was left out when the scripts loaded.
   *
   * @param id empty if it was refused before any mod ran, as for a bad {@code mod.json}
   * @param message as its notice had it
   * @param assetProblems those of its data assets, if they are the reason
   */
  record LeftOutMod(String id, String message, List<Problem> assetProblems) {}

  /**
   * A table that a load made because it could not link it to the scripts' definition.
   *
   * @param holder the path of the variable that holds it
   * @param lostName the shortest start of its name that the scripts no longer have. Null if they
   *     have all of it, with other contents
   */
  record Copy(String holder, String name, @Nullable String lostName) {}

  /**
   * How to settle a change to a definition that the game does not hold.
   *
   * @param name the definition, as the script that made it would write it
   * @param argument for {@code GameState} or {@code Transient}
   * @param where such as ", in timer.lua", or empty
   */
  record Advice(String name, String argument, String where) {
    public String remedy() {
      return "To save it"
          + where
          + ": GameState("
          + argument
          + ")\nTo keep it out: Transient("
          + argument
          + ")";
    }
  }

  /**
   * A table, a local or a Java object that play has changed, in ways that a save made now would
   * lack.
   *
   * @param holder the table, the local's {@link UpValue}, or a copy of a Java object's fields
   * @param transientKeys those whose changes do not count
   */
  record Unsaved(
      Object holder,
      String path,
      TableImage scriptContents,
      Set<LuaValue> transientKeys,
      String name,
      String remedy) {}

  /** A closure or a wait that a save could hold, with its file and the lines around it. */
  record CodePlace(Code code, Scripts.File file, List<String> source) {}

  /**
   * How a game takes an earlier release's {@link CodePlace}.
   *
   * @param problem why a save that holds it would not load, as a clause, or empty
   * @param bothSides whether a wait fits, but has gained or lost statements on both sides
   */
  record CodeVerdict(String problem, boolean bothSides, String place, List<String> source) {}

  /** A living thread. {@code calls} gives each function and its place, the innermost first. */
  record LiveThread(String state, List<String> calls) {}

  /**
   * A copy of a Java object's fields or items. The objects among them are userdata, and so is a
   * value that only Java has, such as null.
   */
  record JavaObject(String className, LuaTable fields) {}

  /**
   * A mod that has loaded.
   *
   * @param root holds its {@code mod.json}
   * @param active false while the running game only carries its state
   */
  record LoadedMod(
      String id,
      String version,
      List<String> requires,
      Path root,
      LuaTable globals,
      boolean active) {}

  /** In the order in which they loaded. */
  List<LoadedMod> mods();

  /** Where the mods were looked for, or null if the game takes none. */
  @Nullable Path modFolder();

  List<LeftOutMod> leftOutMods();

  /** By id, the problems in the data assets of the mods that have loaded. */
  Map<String, List<Problem>> modAssetProblems();

  /** By name, the maps that are put aside, each with its variables. */
  Map<String, Map<String, LuaValue>> keptMaps();

  /** The profile's variables, as far as they are written. */
  Map<String, LuaValue> profile();

  Map<String, LuaValue> profileFixups();

  /** The variable that a name means to the code that has these globals: the game's or a mod's. */
  @Nullable Declaration<LuaValue> variableAt(LuaTable globals, String name);

  List<CodePlace> savableCode();

  /** Runs the modules that those are from, as a load would, and gives a verdict on each. */
  List<CodeVerdict> check(List<CodePlace> earlier);

  /** The oldest 500 threads. */
  List<LiveThread> threads();

  Vm vm();

  ScriptSource scripts();

  SaveStore store();

  SaveLimits limits();

  /** The scripts' {@code SavegameVersion}. */
  long version();

  /** Whether any of the game's code runs when it is saved. */
  boolean noticesSaves();

  boolean runs(Lifetime lifetime);

  Map<String, List<LuaValue>> handlers();

  Map<String, LuaValue> fixups();

  List<Declaration<LuaValue>> declarations();

  /**
   * The values of {@code Game}, of the declared variables, and of the saved plain globals. The
   * profile's are among them, and a mod's have names such as {@code fishing:Score}.
   */
  Map<String, LuaValue> variables();

  /** Whether {@code PersistableGlobals} keeps a global out of saves. */
  boolean isExcluded(String name);

  /** Whether a load would give old saves this initial table's fields, as {@code Fields} asks. */
  boolean isRecord(LuaTable table);

  /**
   * Whether a global that a game may replace, such as {@code Sleep} or {@code ui}, is still ours.
   */
  boolean isKeepsakes(String global);

  /** Ends the scripts' loading, as the first game would. */
  void finishLoading();

  /** Starts {@code AsyncRand}, and the seeds of later games, again from a known point. */
  void seedUnsaved(long seed);

  /** Waits for the background saves, and sends their messages. */
  void finishSaves();

  /** Sends the messages of the background saves that have ended. */
  void deliverSaves();

  Loaded load(SaveFile file);

  /** The definitions that are values. */
  List<LuaValue> definitions();

  /** Stands for the scripts' latest run: it is another object after each reload. */
  Object run();

  boolean isDefinition(UpValue local);

  /** A definition's paths, the best first, or null for any other value. */
  @Nullable List<String> pathsOf(LuaValue value);

  /** A definition table as the scripts left it, or null for any other value. */
  @Nullable TableImage scriptContents(LuaValue value);

  /** Whether a definition is only part of a variable's initial value, which is copied for play. */
  boolean isTemplate(LuaValue definition);

  List<Unsaved> unsavedChanges();

  /** Whether a save would hold what is inside this table. */
  boolean isState(LuaTable table);

  /** What a save would hold of a savable Java object, or null for any other value. */
  @Nullable JavaObject fieldsOf(LuaValue value);

  /**
   * Whether a value is a Java object that has a codec or is savable, and is not {@code Transient}.
   */
  boolean savesContentsOf(LuaValue value);

  Map<String, SaveSection<?>> sections();

  /**
   * By path, where a save made now would start: the variables, the Java objects of the scripts that
   * the game holds, and play's changes to other definitions.
   */
  Map<String, LuaValue> savedRoots();

  /** Visits what a save holds because it holds this value, the definitions' contents aside. */
  void forEachSaved(LuaValue value, References.Visitor visitor);

  /** For each reference that a save made now would hold, its path. */
  Map<LuaValue, Supplier<String>> savedValues();

  /** The outermost copies that the variables hold, and that play has not changed. */
  List<Copy> copies();
}
