package dev.keepsake.internal.game;

import dev.keepsake.internal.code.Folder;
import dev.keepsake.internal.codec.Decoded;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.Linker;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.definitions.Restorer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.luaj.vm2.LuaValue;

/**
 * A save or the profile as Lua values, before any of it is put in place.
 *
 * @param code makes its closures, coroutines and Java objects
 * @param sameScripts whether today's scripts and data assets are those that saved it
 */
record DecodedSave(
    LiveDefinitions today, Decoded save, Folder code, Resolver resolver, boolean sameScripts) {
  /**
   * Links the copies whose names have come back, and restores the {@code wanted} of those that are
   * named. Returns what the state now holds as copies.
   */
  Copies restoreDefinitions(Restorer restorer, Predicate<Restorer.Held> wanted) {
    Linker linker = new Linker(resolver, save.copies(), today.codecs::alike);
    Stream<Restorer.Held> held = save.held().stream().filter(wanted);
    if (linker.replacesAny()) {
      replace(linker::replacement);
      held =
          held.map(
              each ->
                  new Restorer.Held(
                      each.saved(),
                      each.contents(),
                      each.changes().map(linker::replacement),
                      each.today(),
                      each.copy()));
    }
    restorer.restore(held.toList());
    if (!restorer.merged.isEmpty()) {
      replace(restorer::afterMerging);
    }
    for (LuaValue type : save.selfIndexed()) {
      if (type.rawget(LuaValue.INDEX).isnil()) {
        type.rawset(LuaValue.INDEX, type);
      }
    }
    return new Copies(Stream.concat(linker.copies().stream(), restorer.copies.stream()).toList());
  }

  private void replace(UnaryOperator<LuaValue> replacement) {
    code.carried.replace(replacement);
    save.replace(
        today.objects.replaceInside(
            code.objects.made().stream().filter(today.objects::mayHoldValues).toList(),
            replacement));
  }
}
