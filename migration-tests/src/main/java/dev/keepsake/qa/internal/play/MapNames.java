package dev.keepsake.qa.internal.play;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.qa.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Finds out, by trying, which names a game takes for those of maps. */
final class MapNames {
  private static final String INVENTED = "map";
  private static final int MAX_GUESSES = 200;

  private MapNames() {}

  /**
   * Returns names with which a map can be entered. It tries the likely ones, then an invented one.
   * A game that refuses both looks its maps up by name, so last it tries the keys of the scripts'
   * tables.
   */
  static List<String> guess(Version version, List<String> likely) {
    List<String> found = enterable(version, likely);
    found = found.isEmpty() ? enterable(version, List.of(INVENTED)) : found;
    return found.isEmpty() ? enterable(version, keys(version)) : found;
  }

  /**
   * Returns the names to add to the guesses so that one map is kept and there is another to leave
   * it for. It tries the guesses, the strings beside each {@code KeepMap}, and the keys of the
   * scripts' tables.
   */
  static List<String> toComeBackTo(Version version, List<String> guessed) {
    Set<String> all = new LinkedHashSet<>(guessed);
    Stream.of(guessed, version.declared().nearKeepMap(), keys(version))
        .flatMap(List::stream)
        .distinct()
        .limit(MAX_GUESSES)
        .filter(name -> isKept(version, name))
        .findFirst()
        .ifPresent(all::add);
    all.addAll(all.size() == 1 ? enterable(version, List.of("other " + INVENTED)) : List.of());
    all.removeAll(guessed);
    return List.copyOf(all);
  }

  private static boolean isKept(Version version, String name) {
    try (Instance game = version.start()) {
      game.play(new Step(Instance.CHANGE_MAP, name, 0));
      return game.probe.savedRoots().containsKey(OwnCodecs.MAPS);
    } catch (Trouble e) {
      return false;
    }
  }

  static List<String> enterable(Version version, Collection<String> names) {
    List<String> found = new ArrayList<>();
    if (names.isEmpty()) {
      return found;
    }
    try (Instance game = version.start()) {
      for (String name : names) {
        try {
          game.play(new Step(Instance.CHANGE_MAP, name, 0));
          found.add(name);
        } catch (Trouble e) {
          if (e.stopped()) {
            // Generated play will meet it again, and report it.
            found.add(name);
            break;
          }
        }
      }
    }
    return found;
  }

  private static List<String> keys(Version version) {
    try (Instance game = version.start()) {
      return game.probe.definitions().stream()
          .filter(each -> each.istable() && !game.probe.isTemplate(each))
          .flatMap(
              each ->
                  Arrays.stream(each.checktable().keys())
                      .filter(key -> key instanceof LuaString && each.rawget(key).istable()))
          .map(LuaValue::tojstring)
          .distinct()
          .limit(MAX_GUESSES)
          .toList();
    }
  }
}
