package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Instance;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.spi.GameProbe;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Checks each closure and wait that the old scripts could save, whether or not play reaches it. */
public final class OldCode {
  private OldCode() {}

  /** {@code notes} hears of the waits that fit, but deserve a look. */
  public static List<Finding> check(Version oldGame, Version game, Consumer<String> notes) {
    List<GameProbe.CodePlace> places;
    String from;
    Map<String, GameProbe.LoadedMod> oldMods = new HashMap<>();
    try (Instance old = oldGame.start()) {
      // What a mod that is gone has saved is only carried.
      places =
          old.probe.savableCode().stream()
              .filter(
                  place ->
                      modOf(place).isEmpty() || game.declared().mods().containsKey(modOf(place)))
              .toList();
      old.probe.mods().forEach(mod -> oldMods.put(mod.id(), mod));
      from =
          old.probe.scripts() instanceof FolderScripts folder
              ? quoted(folder.path())
              : "OLD_SCRIPTS";
    }
    List<Finding> findings = new ArrayList<>();
    try (Instance today = game.start()) {
      String to =
          today.probe.scripts() instanceof FolderScripts folder
              ? quoted(folder.folder().resolve(oldGame.declared().version() + ".retired"))
              : "SCRIPTS/" + oldGame.declared().version() + ".retired";
      Map<String, String> copies = new HashMap<>(Map.of("", copy(from, to)));
      for (GameProbe.LoadedMod mod : today.probe.mods()) {
        GameProbe.LoadedMod old = oldMods.get(mod.id());
        if (old != null) {
          String retired = old.version().replaceAll("[^\\w.-]", "_") + ".retired";
          copies.put(
              mod.id(),
              copy(
                  isZipped(old) ? "OLD_MOD" : quoted(old.root().toAbsolutePath()),
                  isZipped(mod)
                      ? "MOD/" + retired
                      : quoted(mod.root().toAbsolutePath().resolve(retired))));
        }
      }
      List<GameProbe.CodeVerdict> verdicts = today.probe.check(places);
      for (int i = 0; i < places.size(); i++) {
        Code code = places.get(i).code();
        GameProbe.CodeVerdict verdict = verdicts.get(i);
        if (!verdict.problem().isEmpty() && !game.declared().hasFixupFor(OwnCodecs.nameOf(code))) {
          findings.add(
              explain(
                  places.get(i),
                  verdict,
                  Objects.requireNonNull(copies.get(modOf(places.get(i))))));
        } else if (verdict.bothSides()) {
          notes.accept(
              "The "
                  + OwnCodecs.describe(code)
                  + " fits "
                  + verdict.place()
                  + ", but has gained or lost statements on both sides. An old save runs only those after it.");
        }
      }
    }
    return findings;
  }

  private static String modOf(GameProbe.CodePlace place) {
    return PathSyntax.modOf(place.file().getName());
  }

  private static boolean isZipped(GameProbe.LoadedMod mod) {
    return !mod.root().getFileSystem().equals(FileSystems.getDefault());
  }

  private static String copy(String from, String to) {
    return "mkdir "
        + to
        + " && cp -r "
        + (from.endsWith(".lua") || from.endsWith(".lua'") ? from : from + "/.")
        + " "
        + to;
  }

  private static String quoted(Path path) {
    Path here = Path.of("").toAbsolutePath();
    String text =
        (path.getFileSystem().equals(here.getFileSystem())
                    && path.startsWith(here)
                    && !path.equals(here)
                ? here.relativize(path)
                : path)
            .toString();
    return text.matches("[\\w./][\\w./-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private static Finding explain(
      GameProbe.CodePlace old, GameProbe.CodeVerdict verdict, String copy) {
    Code code = old.code();
    List<String> details = new ArrayList<>(List.of("In the old game:"));
    details.addAll(old.source());
    if (!verdict.source().isEmpty()) {
      details.add("In the new game:");
      details.addAll(verdict.source());
    }
    return new Finding(
        Check.LOADS,
        OwnCodecs.placeOf(code),
        "the new code does not fit the " + OwnCodecs.describe(code) + ": " + verdict.problem(),
        verdict.place(),
        details,
        "Ship the old scripts, for the saves that hold it:\n  "
            + copy
            + "\nOr replace it in a fixup, which finds it with:\n  "
            + (code.getKind() == Code.Kind.FRAME
                ? "for _, thread in ipairs(Threads()) do if IsMissing(thread) == "
                    + PathSyntax.asLua(OwnCodecs.nameOf(code))
                    + " then DeleteThread(thread) ... end end"
                : "IsMissing(value) == " + PathSyntax.asLua(OwnCodecs.nameOf(code))));
  }
}
