package dev.keepsake.qa.internal.play;

import dev.keepsake.qa.Step;
import dev.keepsake.runtime.LuaText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.luaj.vm2.LuaString;

/** Finds out, by trying, which names a game takes for those of maps. */
final class MapNames {
  private static final String INVENTED = "map";
  private static final int MAX_GUESSES = 200;

  private MapNames() {}

  /** A game that looks its maps up by name raises for any other, but has the names as keys. */
  static List<String> guess(Version version, List<String> likely) {
    List<String> found = enterable(version, likely);
    found = found.isEmpty() ? enterable(version, List.of(INVENTED)) : found;
    return found.isEmpty() ? enterable(version, keys(version)) : found;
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
          .map(LuaText::toJava)
          .distinct()
          .limit(MAX_GUESSES)
          .toList();
    }
  }
}
