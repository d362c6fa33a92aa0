package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes small games, play files and saves in a folder. */
record Studio(Path folder) {
  static final int TRIES = 24;

  Path write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A play file with an action for each of the game's functions, which gets {@code random(3)}. */
  Path play(String... functions) {
    return write(
        "play.lua",
        Arrays.stream(functions)
            .map(
                name ->
                    name.toLowerCase(Locale.ROOT)
                        + " = function(random) "
                        + name
                        + "(random(3)) end")
            .collect(Collectors.joining(",\n", "return {", "}")));
  }

  Compatibility one(String game, String... functions) {
    Compatibility kit = Compatibility.of(write("new.lua", game)).tries(TRIES);
    return functions.length == 0 ? kit : kit.play(play(functions));
  }

  Compatibility two(String old, String game, String... functions) {
    return one(game, functions).from(write("old.lua", old));
  }

  /** Ships a save of a new game in which {@code code} has run, and returns the corpus. */
  Path ship(String game, String slot, String code) {
    Path corpus = folder.resolve("corpus");
    try (Keepsake shipped =
        Keepsake.builder().scripts(write("shipped.lua", game)).saves(corpus).build()) {
      shipped.newGame();
      shipped.run(code);
      shipped.save(slot);
    }
    return corpus;
  }

  /** Loads a shipped save into a game, and returns the value of a Lua expression as text. */
  String afterLoading(String slot, String game, String expression) {
    try (Keepsake loaded =
        Keepsake.builder()
            .scripts(write("today.lua", game))
            .saves(folder.resolve("corpus"))
            .notices(unused -> {})
            .build()) {
      loaded.load(slot);
      return loaded.run("return " + expression).tojstring();
    }
  }

  /** The one failure of a check, which must have shrunk to three steps at most. */
  static Failure caught(Compatibility kit, Check check) {
    Report report = kit.run();
    List<Failure> failures =
        report.failures().stream().filter(each -> each.check() == check).toList();
    assertThat(failures).as("%s", report).hasSize(1);
    assertThat(report.status(check)).isEqualTo(Report.Status.FAILED);
    Failure failure = failures.get(0);
    assertThat(failure.before().size() + failure.after().size())
        .as("%s", failure)
        .isLessThanOrEqualTo(3);
    return failure;
  }

  static void passes(Compatibility kit, Check check) {
    Report report = kit.run();
    assertThat(report.failures()).isEmpty();
    assertThat(report.status(check)).isEqualTo(Report.Status.PASSED);
  }

  static void says(Failure failure, String message) {
    assertThat(failure.message() + "\n").isEqualTo(message);
  }
}
