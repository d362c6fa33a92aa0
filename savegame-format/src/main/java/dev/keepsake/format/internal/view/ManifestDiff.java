package dev.keepsake.format.internal.view;

import dev.keepsake.format.Difference;
import dev.keepsake.format.Difference.Kind;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.format.text.Literals;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The differences between two saves that are outside their values. */
public final class ManifestDiff {
  static final String ABSENT = "(absent)";

  private ManifestDiff() {}

  static List<Difference> between(Manifest a, Manifest b) {
    List<Difference> found = new ArrayList<>();
    if (a.hasMap() != b.hasMap() || !a.getMap().equals(b.getMap())) {
      found.add(new Difference(Kind.MAP, "(map)", map(a), map(b)));
    }
    if (a.getRandomState() != b.getRandomState()) {
      found.add(new Difference(Kind.RANDOM_STATE, "(random state)", random(a), random(b)));
    }
    compare(Kind.FIXUP, fixups(a), fixups(b), Function.identity(), found);
    compare(
        Kind.SECTION,
        sections(a),
        sections(b),
        s -> ObjectNode.describe(s.getVersion(), s.getData()),
        found);
    Map<String, String> before = lifetimes(a);
    Map<String, String> after = lifetimes(b);
    before.keySet().retainAll(after.keySet());
    after.keySet().retainAll(before.keySet());
    compare(Kind.LIFETIME, before, after, Function.identity(), found);
    return found;
  }

  public static List<Difference> ofMods(SaveHeader a, SaveHeader b) {
    List<Difference> found = new ArrayList<>();
    compare(Kind.MOD, mods(a), mods(b), Literals::printable, found);
    return found;
  }

  private static Map<String, String> mods(SaveHeader header) {
    Map<String, String> versions = new LinkedHashMap<>();
    for (SaveHeader.Mod mod : header.mods()) {
      versions.put(
          "(mod " + mod.id() + ")",
          mod.version()
              + (mod.savegameVersion() == 0 ? "" : ", SavegameVersion " + mod.savegameVersion()));
    }
    return versions;
  }

  private static <T> void compare(
      Kind kind,
      Map<String, T> a,
      Map<String, T> b,
      Function<T, String> text,
      List<Difference> found) {
    Set<String> paths = new LinkedHashSet<>(a.keySet());
    paths.addAll(b.keySet());
    for (String path : paths) {
      Optional<T> before = Optional.ofNullable(a.get(path));
      Optional<T> after = Optional.ofNullable(b.get(path));
      if (!before.equals(after)) {
        found.add(
            new Difference(
                kind,
                Literals.printable(path),
                before.map(text).orElse(ABSENT),
                after.map(text).orElse(ABSENT)));
      }
    }
  }

  private static String map(Manifest manifest) {
    return manifest.hasMap() ? new TextNode(manifest.getMap().toByteArray()).literal() : ABSENT;
  }

  private static String random(Manifest manifest) {
    return HexFormat.of().toHexDigits(manifest.getRandomState());
  }

  private static Map<String, String> fixups(Manifest manifest) {
    Map<String, String> fixups = new LinkedHashMap<>();
    manifest.getFixupsList().forEach(name -> fixups.put("(fixup " + name + ")", "done"));
    return fixups;
  }

  private static Map<String, Section> sections(Manifest manifest) {
    Map<String, Section> sections = new LinkedHashMap<>();
    manifest.getSectionsList().forEach(s -> sections.put("(section " + s.getName() + ")", s));
    return sections;
  }

  private static Map<String, String> lifetimes(Manifest manifest) {
    Map<String, String> lifetimes = new LinkedHashMap<>();
    for (Variable variable : manifest.getVariablesList()) {
      lifetimes.put(
          variable.getName(),
          switch (variable.getLifetime()) {
            case GAME -> "a game variable";
            case MAP -> "a map variable";
            case PROFILE -> "a profile variable";
            default -> "a plain global";
          });
    }
    return lifetimes;
  }
}
