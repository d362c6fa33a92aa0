package dev.keepsake.qa.internal.play;

import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.spi.GameProbe;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** What one version's scripts and mods declare, as far as that can be read with no play. */
public final class Declared {
  private final Map<String, Declaration<LuaValue>> variables = new HashMap<>();
  private final Map<String, List<String>> mods = new LinkedHashMap<>();
  private final Map<String, List<String>> fixups = new HashMap<>();
  private final Map<String, List<String>> profileFixups = new HashMap<>();
  private final Set<String> onlyInFixups = new HashSet<>();
  private final Set<String> weakMetatables = new HashSet<>();
  private final Set<String> nearKeepMap = new TreeSet<>();
  private @Nullable Path modFolder;
  private SaveLimits limits = SaveLimits.DEFAULT;
  private long version;
  private boolean usesMaps;

  /** Fills this in from a game whose scripts have just loaded. */
  void read(GameProbe probe) {
    probe.declarations().forEach(each -> variables.put(each.name(), each));
    probe.mods().forEach(mod -> mods.put(mod.id(), mod.requires()));
    probe.fixups().forEach((name, code) -> fixups.put(name, Bytecode.stringsIn(code)));
    probe
        .profileFixups()
        .forEach((name, code) -> profileFixups.put(name, Bytecode.stringsIn(code)));
    fixups.values().stream()
        .flatMap(List::stream)
        .filter(name -> probe.vm().globals().rawget(LuaValue.valueOf(name)).isnil())
        .forEach(onlyInFixups::add);
    probe.definitions().stream()
        .filter(each -> each.istable() && !each.rawget(LuaValue.MODE).isnil())
        .forEach(each -> weakMetatables.addAll(Objects.requireNonNull(probe.pathsOf(each))));
    Stream.concat(
            probe.handlers().values().stream().flatMap(List::stream), probe.definitions().stream())
        .map(Bytecode::stringsIn)
        .filter(strings -> strings.contains("KeepMap"))
        .forEach(nearKeepMap::addAll);
    modFolder = probe.modFolder();
    limits = probe.limits();
    version = probe.version();
    usesMaps =
        variables.values().stream().anyMatch(each -> each.lifetime() == Lifetime.MAP)
            || probe.handlers().containsKey("NewMap");
  }

  /** The {@code SavegameVersion}. */
  public long version() {
    return version;
  }

  public SaveLimits limits() {
    return limits;
  }

  public Set<String> variables() {
    return variables.keySet();
  }

  public boolean has(String variable, Lifetime lifetime) {
    Declaration<LuaValue> found = variables.get(variable);
    return found != null && found.lifetime() == lifetime;
  }

  /** Where a variable is declared, as {@code file:line}. */
  public Optional<String> placeOf(String variable) {
    return Optional.ofNullable(variables.get(variable))
        .map(
            each -> each.place().equals(Declaration.FROM_JAVA) ? "declared in Java" : each.place());
  }

  /** By id, in the order in which they load, the ids that each mod requires. */
  public Map<String, List<String>> mods() {
    return mods;
  }

  @Nullable Path modFolder() {
    return modFolder;
  }

  public boolean hasFixup(String name) {
    return fixups.containsKey(name);
  }

  /** Whether a fixup spells out the name that {@code IsMissing} gives for a closure or a thread. */
  public boolean hasFixupFor(String name) {
    return fixups.values().stream()
        .anyMatch(strings -> strings.contains("IsMissing") && strings.contains(name));
  }

  /** Whether the code of a fixup mentions a name that is no global of the scripts. */
  public boolean onlyFixupsKnow(String name) {
    return onlyInFixups.contains(name);
  }

  /** By name, the strings that each fixup of the profile spells out. */
  public Map<String, List<String>> profileFixups() {
    return profileFixups;
  }

  public boolean isWeakMetatable(String definition) {
    return weakMetatables.contains(definition);
  }

  boolean usesMaps() {
    return usesMaps;
  }

  boolean callsKeepMap() {
    return !nearKeepMap.isEmpty();
  }

  /** The strings of the functions that call {@code KeepMap}, among which may be maps' names. */
  List<String> nearKeepMap() {
    return List.copyOf(nearKeepMap);
  }
}
