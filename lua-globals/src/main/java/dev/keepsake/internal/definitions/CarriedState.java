package dev.keepsake.internal.definitions;

import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.format.text.PathSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/**
 * All that one load has left {@link Carried}, and what later saves need in order to find it again.
 */
public final class CarriedState {
  /** For a game that carries nothing. */
  public static final CarriedState NONE =
      new CarriedState(mod -> false, Manifest.getDefaultInstance(), false, () -> LuaValue.NIL);

  private final Predicate<String> absent;
  private final Supplier<LuaValue> missingClass;
  private final boolean any;
  private final List<Scripts.File> files;
  private final List<Integer> otherNames;
  private final List<Carried> all = new ArrayList<>();
  private final List<UpValue> locals = new ArrayList<>();
  private final Set<String> forgotten = ConcurrentHashMap.newKeySet();

  /**
   * Prepares for a load.
   *
   * @param absent whether a mod is one whose state is only to be carried
   * @param anyListed whether the save's header has such a mod
   * @param missingClass gives the game's {@code MissingClass}
   */
  public CarriedState(
      Predicate<String> absent, Manifest save, boolean anyListed, Supplier<LuaValue> missingClass) {
    this.absent = mod -> !mod.isEmpty() && absent.test(mod);
    this.missingClass = missingClass;
    any = anyListed || save.getObjectsList().stream().anyMatch(object -> isAbsent(object.getMod()));
    files =
        save.getScripts().getFilesList().stream()
            .filter(file -> any && isAbsent(PathSyntax.modOf(file.getName())))
            .toList();
    otherNames = any ? List.copyOf(save.getOtherNamesList()) : List.of();
  }

  public boolean isAbsent(String mod) {
    return absent.test(mod);
  }

  /**
   * Whether there is any absent mod's state. Every stand-in can then be saved, since that may hold
   * any.
   */
  public boolean any() {
    return any;
  }

  /** Makes a table the stand-in for a definition or an asset. */
  public <T extends LuaTable> T add(T standIn, SavedObject saved) {
    if (any && saved.getKind() != SavedObject.Kind.UNSAVED) {
      own(standIn, new Carried(isAbsent(saved.getMod()), saved, null));
      if (standIn instanceof Missing missing
          && saved.getKind() == SavedObject.Kind.TABLE
          && isAbsent(saved.getMod())) {
        missing.methods = missingClass;
      }
    }
    return standIn;
  }

  /**
   * Makes it the stand-in for a closure, a coroutine or a Java object, and returns its empty table.
   */
  public LuaTable add(Missing standIn) {
    LuaTable table = new LuaTable();
    own(standIn, new Carried(isAbsent(standIn.mod), null, table));
    return table;
  }

  private void own(LuaTable standIn, Carried carried) {
    Tables.tag(standIn);
    Tables.watchNextWrite(standIn, carried);
    all.add(carried);
  }

  /** Notes a local that a carried closure or call keeps. */
  public void add(UpValue local) {
    locals.add(local);
  }

  /** The definitions that a save holds whatever refers to them, since play has changed them. */
  public List<Carried> changed(Moment moment) {
    return all.stream()
        .filter(
            each ->
                each.ofAbsentMod && each.saved != null && !forgotten.contains(each.saved.getMod()))
        .filter(
            each ->
                each.contents() != null
                    && (Objects.requireNonNull(each.saved).getKept()
                        || !each.changes(moment).isEmpty()))
        .toList();
  }

  public void forget(String mod) {
    forgotten.add(mod);
    all.stream()
        .filter(each -> each.saved != null && each.saved.getMod().equals(mod))
        .forEach(Carried::forgetChanges);
  }

  public List<Scripts.File> files() {
    return files;
  }

  public List<Integer> otherNames() {
    return otherNames;
  }

  /** What a reload must reach. */
  public List<LuaValue> values() {
    return Stream.concat(
            all.stream().flatMap(Carried::tables), locals.stream().map(UpValue::getValue))
        .toList();
  }

  /** Replaces what no table of {@link #values} holds. */
  public void replace(UnaryOperator<LuaValue> replacement) {
    all.forEach(each -> each.replace(replacement));
    locals.forEach(local -> local.setValue(replacement.apply(local.getValue())));
  }
}
