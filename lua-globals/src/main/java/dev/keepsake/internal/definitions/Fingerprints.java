package dev.keepsake.internal.definitions;

import dev.keepsake.runtime.Bytecode;
import dev.keepsake.runtime.Digests;
import dev.keepsake.runtime.References;
import java.util.Objects;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * Hashes what the scripts made a definition of, so that it can be known again under another number.
 * Numeric ids do not count. What was made inside a definition counts by its own contents, and what
 * has its home elsewhere by its name.
 */
final class Fingerprints {
  private static final LuaValue ID = LuaValue.valueOf("id");

  private Fingerprints() {}

  static long of(Definition definition) {
    if (definition.digest == 0) {
      definition.digest = compute(definition) | 1;
    }
    return definition.digest;
  }

  private static long compute(Definition definition) {
    long[] sum = {definition.value instanceof LuaClosure closure ? Bytecode.digest(closure.p) : 0};
    References.forEachLocal(
        definition.value,
        (name, local) -> {
          Definition variable = definition.index.find(local);
          if (variable != null && !variable.topLevel && variable.baseline != null) {
            sum[0] =
                Digests.mix(
                    sum[0], entry(definition, name, variable.baseline.get(Definition.VALUE)));
          }
        });
    TableImage contents = definition.baseline;
    if (contents != null) {
      contents.forEach(
          (key, value) -> sum[0] += Digests.mix(Digests.of(key), entry(definition, key, value)));
      sum[0] +=
          entry(
              definition,
              LuaValue.NIL,
              Objects.requireNonNullElse(contents.metatable(), LuaValue.NIL));
    }
    return sum[0];
  }

  private static long entry(Definition holder, LuaValue key, LuaValue value) {
    Definition inner = Tables.isReference(value) ? holder.index.find(value) : null;
    if (inner == null) {
      return value instanceof LuaNumber && ID.raweq(key) ? 0 : Digests.of(value);
    }
    Route home = inner.routes.get(0);
    if (home.parent != null && home.parent.edge.target() == holder) {
      return of(inner);
    }
    return Edge.numberedAs(home.edge.step()) == null ? Digests.of(home.edge.step()) : 0;
  }

  /** Of a table's own strings, which a balance patch leaves alone. 0 if it has none. */
  static long ofText(Definition definition) {
    long[] sum = {0};
    if (definition.baseline != null) {
      definition.baseline.forEach(
          (key, value) ->
              sum[0] +=
                  value instanceof LuaString ? Digests.mix(Digests.of(key), Digests.of(value)) : 0);
    }
    return sum[0];
  }
}
