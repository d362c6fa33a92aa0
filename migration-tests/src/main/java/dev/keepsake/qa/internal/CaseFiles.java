package dev.keepsake.qa.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.KeepsakeException;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.files.TemporaryFile;
import dev.keepsake.format.SaveFile;
import dev.keepsake.qa.Step;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.ScriptStoppedError;
import org.luaj.vm2.Tables;

/** Writes each failure to a folder of its own, and reads one back. */
final class CaseFiles {
  private static final String CASE = "case.lua";
  private static final String SAVE = "save.sav";

  private static final long MAX_STEPS = 10_000;

  /** A trial, with the seed and tries of the run that learned the shapes it was judged by. */
  record Case(Trial trial, long seed, int tries) {}

  private CaseFiles() {}

  static void write(Path out, List<FaultLog.Fault> faults, Subject subject, long seed, int tries) {
    try {
      Files.createDirectories(out);
      for (int i = 0; i < faults.size(); i++) {
        FaultLog.Fault fault = faults.get(i);
        String check = fault.finding().check().title().toLowerCase(Locale.ROOT).replace(' ', '-');
        Path folder =
            Files.createDirectories(
                out.resolve(String.format(Locale.ROOT, "%02d-%s", i + 1, check)));
        String failure = Wording.failure(fault, subject).message() + "\n";
        SafeFiles.replace(folder.resolve("failure.txt"), failure.getBytes(UTF_8));
        SafeFiles.replace(
            folder.resolve(CASE), source(fault.smallest().trial, seed, tries).getBytes(UTF_8));
        writeSave(fault, folder);
      }
    } catch (IOException e) {
      throw new KeepsakeException(
          "Cannot write the failures to "
              + out
              + ": "
              + e
              + ".\nGive a folder that can be written to.",
          e);
    }
  }

  private static void writeSave(FaultLog.Fault fault, Path folder) throws IOException {
    Path target = folder.resolve(SAVE);
    SaveFile save = fault.smallest().save;
    Optional<Path> unreadable = fault.saves().stream().filter(Files::isReadable).findFirst();
    if (save != null) {
      SafeFiles.replace(target, save.bytes());
    } else if (unreadable.isPresent()) {
      try (TemporaryFile copy = TemporaryFile.copy(folder, unreadable.get())) {
        copy.moveTo(target);
      }
    } else {
      SafeFiles.delete(target);
    }
  }

  private static String source(Trial trial, long seed, int tries) {
    return String.join(
        "\n",
        "-- To repeat this failure, run the same keepsake compat command with --replay and this folder.",
        "return {",
        "  seed = \"" + seed + "\",",
        "  tries = " + tries + ",",
        "  origin = \"" + trial.origin().name().toLowerCase(Locale.ROOT) + "\",",
        "  game_seed = " + trial.seed() + ",",
        "  before = {" + source(trial.before()) + "},",
        "  after = {" + source(trial.after()) + "},",
        "}\n");
  }

  private static String source(List<Step> steps) {
    StringBuilder text = new StringBuilder();
    for (Step step : steps) {
      text.append("\n    { action = ").append(Steps.literal(LuaValue.valueOf(step.action())));
      if (step.map() != null) {
        text.append(", map = ").append(Steps.literal(LuaValue.valueOf(step.map())));
      }
      text.append(", seed = ").append(step.seed()).append(" },");
    }
    return steps.isEmpty() ? "" : text + "\n  ";
  }

  static Case read(Path folder) {
    Path file = folder.resolve(CASE);
    Vm vm = Vm.create();
    try {
      LuaValue chunk = vm.load(Files.readAllBytes(file), CASE);
      // A case is data, and needs no global.
      Arrays.stream(vm.globals().keys()).forEach(key -> vm.globals().rawset(key, LuaValue.NIL));
      vm.limitSteps(MAX_STEPS);
      LuaTable table = chunk.call().checktable();
      Trial.Origin origin =
          Trial.Origin.valueOf(table.get("origin").checkjstring().toUpperCase(Locale.ROOT));
      Trial.Shipped shipped =
          origin == Trial.Origin.CORPUS ? Trial.Shipped.at(folder.resolve(SAVE)) : null;
      Trial trial =
          new Trial(
              origin,
              shipped,
              table.get("game_seed").checkint(),
              steps(table.get("before")),
              steps(table.get("after")));
      return new Case(
          trial, Long.parseLong(table.get("seed").checkjstring()), table.get("tries").checkint());
    } catch (IOException | LuaError | IllegalArgumentException | ScriptStoppedError e) {
      String why = e instanceof IOException ? "it cannot be read" : e.getMessage();
      throw new KeepsakeException(
          "Cannot replay " + file + ": " + why + ".\nGive one of the folders that --out wrote.", e);
    }
  }

  private static List<Step> steps(LuaValue list) {
    List<Step> steps = new ArrayList<>();
    Tables.forEach(
        list.checktable(),
        (index, step) -> {
          LuaValue map = step.get("map");
          steps.add(
              new Step(
                  step.get("action").checkstring().tojstring(),
                  map.isnil() ? null : map.tojstring(),
                  step.get("seed").optint(0)));
        });
    return steps;
  }
}
