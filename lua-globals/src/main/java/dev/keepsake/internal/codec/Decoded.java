package dev.keepsake.internal.codec;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Origin;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.Linker;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.runtime.References;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * A save as Lua values, linked to today's definitions. Making one changes nothing in the game.
 *
 * @param values by name, in the save's order; nil for a variable that was nil
 * @param copies the definitions that did not link, whether or not anything still holds them
 * @param selfIndexed the classes that play had made their own {@code __index}
 * @param complete whether there is no {@link Missing} anywhere
 */
public record Decoded(
    Manifest manifest,
    Map<String, LuaValue> values,
    List<HeldTable> copies,
    List<LuaTable> selfIndexed,
    boolean complete) {

  public static Decoded of(SaveFile file, SaveLimits limits, SaveScope scope) {
    BodyReader body = new BodyReader(file, limits);
    Manifest manifest = body.manifest();
    Resolver resolver = new Resolver(scope.index(), manifest.getOtherNamesList());

    LuaValue[] objects = new LuaValue[manifest.getObjectsCount()];
    List<LuaTable> selfIndexed = new ArrayList<>();
    boolean complete = true;
    for (int i = 0; i < objects.length; i++) {
      objects[i] = resolve(manifest.getObjects(i), resolver, scope.codecs());
      complete &= !(objects[i] instanceof Missing);
      if (manifest.getObjects(i).getSelfIndex() && objects[i] instanceof LuaTable table) {
        selfIndexed.add(table);
      }
    }

    TableBuilder builder = new TableBuilder(body.tableCount(), objects);
    body.read(builder);
    List<HeldTable> held = new ArrayList<>();
    for (Origin origin : manifest.getOriginsList()) {
      LuaTable table = builder.table(origin.getTable());
      held.add(
          new HeldTable(
              table, respelled(origin.getPathsList()), origin.getChanged(), origin.getCopy()));
    }
    Linker linker = new Linker(resolver, held, Map.of(), scope.codecs()::alike);
    if (linker.replacesAny()) {
      for (int number = 0; number < body.tableCount(); number++) {
        References.replace(builder.table(number), linker::replacement);
      }
    }

    Map<String, LuaValue> values = new LinkedHashMap<>();
    int next = 1;
    for (Variable variable : manifest.getVariablesList()) {
      LuaValue value = variable.getUnset() ? LuaValue.NIL : builder.table(0).rawget(next++);
      values.put(variable.getName(), value);
    }
    builder.applyWeakModes();
    return new Decoded(manifest, values, linker.copies(), selfIndexed, complete);
  }

  private static LuaValue resolve(SavedObject object, Resolver resolver, Codecs codecs) {
    if (object.getKind() == SavedObject.Kind.ENCODED) {
      return codecs.decode(object);
    }
    int type =
        switch (object.getKind()) {
          case FUNCTION -> LuaValue.TFUNCTION;
          case TABLE -> LuaValue.TTABLE;
          default -> LuaValue.TUSERDATA;
        };
    List<String> paths = respelled(object.getPathsList());
    Definition today = resolver.resolve(paths, type);
    return today == null ? Missing.definition(paths, type) : today.value();
  }

  private static List<String> respelled(List<String> paths) {
    return paths.stream().map(PathSyntax::respelled).toList();
  }
}
