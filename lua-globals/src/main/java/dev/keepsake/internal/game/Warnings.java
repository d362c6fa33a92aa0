package dev.keepsake.internal.game;

import dev.keepsake.Notice;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.codec.Snapshot;
import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.Restorer;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.scripts.SavedScripts;
import dev.keepsake.internal.scripts.ScriptRunner;
import dev.keepsake.spi.GameProbe;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/** Tells a scripter where play's changes to definitions are not kept as they may expect. */
record Warnings(
    Notices notices, Variables variables, UndeclaredGlobals undeclared, ScriptRunner scripts) {
  private static final Pattern OF_FILE = Pattern.compile("<file .*?\"><(?:local|variable) (\\w+)>");
  private static final Pattern LOCAL = Pattern.compile("<(?:local|variable) (\\w+)>");

  /** The lines that would settle a change to a definition that the game does not hold. */
  static GameProbe.Advice adviceFor(Definition definition) {
    String name = definition.name();
    ScriptFile file = definition.file();
    Matcher topLevel = OF_FILE.matcher(name);
    Matcher local = LOCAL.matcher(name);
    String root = name.substring(0, PathSyntax.end(name, 0));
    if (topLevel.lookingAt()) {
      return new GameProbe.Advice(
          topLevel.group(1) + name.substring(topLevel.end()),
          '"' + topLevel.group(1) + '"',
          ", in " + (file == null ? "its file" : file.shown()));
    } else if (!root.startsWith("<")) {
      String mod = PathSyntax.modOf(root).equals(definition.mod()) ? definition.mod() : "";
      return new GameProbe.Advice(
          name.replaceFirst("<variable (\\w+)>$", "<local $1>"),
          mod.isEmpty() ? root : PathSyntax.withoutMod(root),
          mod.isEmpty() ? "" : ", in the mod " + mod);
    }
    return local.find()
        ? new GameProbe.Advice(
            local.group(1),
            '"' + local.group(1) + '"',
            ", with " + local.group(1) + " a top-level local")
        : new GameProbe.Advice(name, "...", "");
  }

  /** Whether a change to it is a likely mistake. */
  boolean matters(Definition definition) {
    String name = definition.name();
    return !definition.isQuiet()
        && !(definition.value() instanceof LuaTable table && Tables.isWeak(table))
        && !variables.isExcluded(name.substring(0, PathSyntax.end(name, 0)))
        && !isOnlySelfIndexed(definition);
  }

  /** Constructors often make a class its own {@code __index} each time, which loses nothing. */
  private static boolean isOnlySelfIndexed(Definition definition) {
    Changes changes = definition.changes(Moment.NOW);
    return definition.local() == null
        && changes.set().fields() == 1
        && changes.set().get(LuaValue.INDEX) == definition.value()
        && !changes.newSequence()
        && !changes.newMetatable()
        && changes.removed().isEmpty();
  }

  /**
   * Warns of the changes that the game does not hold. One line that changes many tables is one
   * fault.
   */
  void ofUnheld(List<Definition> changed) {
    for (Definition definition : changed) {
      if (!definition.warned && matters(definition)) {
        GameProbe.Advice advice = adviceFor(definition);
        String place = definition.firstWrite().isEmpty() ? "" : definition.firstWrite() + ": ";
        notices.warnOnce(
            "unheld " + advice.argument() + advice.where(),
            () ->
                place
                    + "play changed "
                    + advice.name()
                    + ", which no save holds.\n"
                    + advice.remedy());
      }
      definition.warned = true;
    }
    undeclared.warnOfChanges();
  }

  void ofSave(Snapshot.Findings findings) {
    ofUnheld(findings.unheld());
    for (String path : findings.inProfileToo()) {
      notices.warnOnce(
          "shared " + path,
          () ->
              "The profile's "
                  + path
                  + " is in the game's state too, and will come back as two tables.\nStore a copy, or an id, in one of them.");
    }
    for (String each : findings.unfit()) {
      notices.send(
          Notice.Kind.WARNING,
          "The save holds the "
              + each
              + ", which does not fit today's code, so it may not load. No older save was rotated out.\nShip the earlier scripts in a folder named like 1.0.retired, or replace it.");
    }
    for (HeldDefinitions.LeftOut each : findings.leftOut()) {
      String name = adviceFor(each.definition()).name();
      notices.warnOnce(
          "left out " + each.definition().name(),
          () ->
              "The save leaves out all that play did to "
                  + name
                  + ", since "
                  + each.path()
                  + " cannot be saved: "
                  + each.why()
                  + ".\nIf that is a cache, name it with Transient or TransientFields, and the rest will be saved.");
    }
    Set<ScriptFile> files = new LinkedHashSet<>(findings.lateFiles());
    for (Definition definition : findings.unusual()) {
      if (definition.isRandom() && definition.value().istable()) {
        ofGenerated(definition);
      }
      definition.files().filter(file -> file.late).forEach(files::add);
    }
    for (ScriptFile file : files) {
      if (notices.isFirst("module " + file.name) && !new SavedScripts(scripts).isSpelledOut(file)) {
        notices.send(
            Notice.Kind.WARNING,
            "The save needs the module "
                + file.module
                + ", which a load will not find: no script spells out its name."
                + "\nWrite require(\""
                + file.module
                + "\") in a script, even in a function that is never called.");
      }
    }
  }

  void ofUnfit(List<String> unfit) {
    unfit.forEach(
        each ->
            notices.send(
                Notice.Kind.WARNING,
                "After the reload, the "
                    + each
                    + " keeps its old code.\nStart it again, or a save that holds it will not load."));
  }

  private void ofGenerated(Definition definition) {
    ScriptFile file = definition.file();
    String cause =
        file != null && definition.isRandom()
            ? file.shown() + " draws random numbers as it loads"
            : "it differs at each start"
                + (definition.value().isuserdata() ? ", or only Java code was patched" : "");
    notices.warnOnce(
        "generated " + (file == null ? "" : file.name),
        () ->
            adviceFor(definition).name()
                + " keeps all its saved data, and no patch reaches it: "
                + cause
                + ".\nMake such content in an initializer, as in GameVar(\"Name\", function() ... end).");
  }

  /** {@code during} names the step, such as "load" or "reload". */
  void ofRestoring(Restorer restorer, List<String> copied, String during) {
    restorer.generated.forEach(this::ofGenerated);
    if (!copied.isEmpty()) {
      notices.warnOnce(
          "copied " + copied,
          () ->
              "After the "
                  + during
                  + ", the state holds its own copy of "
                  + String.join(", ", copied)
                  + ", which no longer follows the scripts.\nIf it was renamed, give its name to what replaces it, with Permanent. Else remove it in a fixup.");
    }
  }
}
