package dev.keepsake.qa.internal.play;

import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.GameProbe;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;

/**
 * What one version's scripts and mods declare.
 *
 * @param mods by id, in the order in which they load, the ids that each requires
 * @param profileFixups by name, the strings that each spells out
 * @param nearKeepMap the strings of the functions that call {@code KeepMap}, itself among them
 */
public record Declared(
    Map<String, Declaration<LuaValue>> variables,
    Map<String, List<String>> mods,
    @Nullable Path modFolder,
    Map<String, Set<String>> profileFixups,
    List<String> nearKeepMap) {
  static final Declared NOTHING = new Declared(Map.of(), Map.of(), null, Map.of(), List.of());

  static Declared by(GameProbe probe) {
    Map<String, Declaration<LuaValue>> variables = new HashMap<>();
    probe.declarations().forEach(each -> variables.put(each.name(), each));
    Map<String, List<String>> mods = new LinkedHashMap<>();
    probe.mods().forEach(mod -> mods.put(mod.id(), mod.requires()));
    Map<String, Set<String>> profileFixups = new HashMap<>();
    probe
        .profileFixups()
        .forEach((name, fixup) -> profileFixups.put(name, Set.copyOf(strings(fixup))));
    List<String> nearKeepMap =
        Stream.concat(
                probe.handlers().values().stream().flatMap(List::stream),
                probe.definitions().stream())
            .map(Declared::strings)
            .filter(strings -> strings.contains("KeepMap"))
            .flatMap(List::stream)
            .distinct()
            .sorted()
            .toList();
    return new Declared(variables, mods, probe.modFolder(), profileFixups, nearKeepMap);
  }

  boolean callsKeepMap() {
    return !nearKeepMap.isEmpty();
  }

  private static List<String> strings(LuaValue function) {
    return function instanceof LuaClosure code
        ? constants(code.p).filter(LuaString.class::isInstance).map(LuaText::toJava).toList()
        : List.of();
  }

  /** Those of a function, and of the functions inside it. */
  static Stream<LuaValue> constants(Prototype code) {
    return Stream.concat(Stream.of(code.k), Stream.of(code.p).flatMap(Declared::constants));
  }
}
