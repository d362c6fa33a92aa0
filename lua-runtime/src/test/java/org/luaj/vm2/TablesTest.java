package org.luaj.vm2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import dev.keepsake.runtime.References;
import dev.keepsake.runtime.Vm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  private final Vm vm = Vm.create();

  private Varargs run(String source) {
    return vm.load(source.getBytes(UTF_8), "game.lua").invoke();
  }

  @Test
  void recordsFromOneConstructorShareALayout() {
    Varargs made =
        run(
            "local function new(n) local t = {x = n, y = n} t.z = n return t end return new(1), new(2)");
    assertThat(TableImage.pin(made.checktable(1)).layout())
        .isSameAs(TableImage.pin(made.checktable(2)).layout())
        .matches(TableLayout::isShared);
  }

  @Test
  void aWatcherHearsOfMissingKeysWithTheirPlace() {
    List<String> heard = new ArrayList<>();
    Tables.watch(
        vm.globals(), (key, creating) -> heard.add(key + " " + creating + " " + vm.where()));
    run(
        "local a = Missing\nMade = 1 Made = 2 a = Made\nMade = nil a = rawget(_G, 'Raw') or _G[1]\nMade = 3");
    assertThat(heard)
        .containsExactly(
            "Missing false game.lua:1", "Made true game.lua:2", "Made true game.lua:4");
  }

  @org.junit.jupiter.params.ParameterizedTest
  @org.junit.jupiter.params.provider.ValueSource(
      strings = {
        "T.x = 1",
        "T.x = nil",
        "T.y = 1",
        "T[1] = 0",
        "T[3] = 0",
        "rawset(T, 'x', 1)",
        "table.insert(T, 1, 0)",
        "table.remove(T, 1)",
        "table.sort(T)",
        "setmetatable(T, {})"
      })
  void aReadOnlyTableRefusesEveryWrite(String write) {
    LuaValue writer = run("return function() " + write + " end").arg1();
    run("T = {2, 1, x = 5}");
    writer.call();
    LuaTable table = run("T = {2, 1, x = 5} return T").checktable(1);
    TableImage before = TableImage.pin(table);
    Tables.setReadOnly(table, key -> "read-only");
    assertThatThrownBy(writer::call).hasMessage("game.lua:1: read-only");
    assertThat(before.isCurrentAt(Moment.NOW)).isTrue();
  }

  @Test
  void aPinnedImageRestoresItsTableAgainAndAgain() {
    TableImage image =
        TableImage.pin(run("T = {1, nil, 3, a = 1, [9] = 2} return T").checktable(1));
    for (int i = 0; i < 2; i++) {
      run("T.a = nil T[2] = 2 T.b = 1 setmetatable(T, {__mode = 'k'})");
      assertThat(image.isCurrentAt(Moment.NOW)).isFalse();
      image.restore();
      assertThat(image.isCurrentAt(Moment.NOW)).isTrue();
      assertThat(Arrays.toString(image.table().keys()) + image.table().length())
          .isEqualTo("[1, 3, a, 9]3");
    }
  }

  @Test
  void replacingReferencesKeepsTheOrder() {
    Varargs made =
        run("local old = {} return setmetatable({old, a = 1, [old] = old, b = 2}, old), old, {}");
    LuaTable table = made.checktable(1);
    LuaValue fresh = made.arg(3);
    References.replace(table, value -> value == made.arg(2) ? fresh : value);
    assertThat(table.keys())
        .containsExactly(LuaValue.ONE, LuaValue.valueOf("a"), fresh, LuaValue.valueOf("b"));
    assertThat(List.of(table.get(1), table.get(fresh), table.getmetatable())).containsOnly(fresh);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWeakEntryKeepsTheMetatableOfAJavaObjectThatOutlivesItsWrapper(boolean coerced) {
    Object object = new Object();
    LuaTable metatable = new LuaTable();
    LuaTable weak = WeakTable.make(false, true);
    weak.set(1, Userdata.wrap(object, coerced, metatable));
    System.gc();
    assertThat(weak.get(1).getmetatable()).isSameAs(metatable);
    assertThat(weak.get(1).touserdata()).isSameAs(object);
  }

  @Test
  void aQueueStaysSmall() {
    LuaTable queue =
        run("local q = {} for i = 1, 100000 do q[i] = i q[i - 5] = nil end return q").checktable(1);
    assertThat(queue.keyCount()).isEqualTo(5);
    assertThat(queue.array.length + queue.values.length).isLessThan(100);
  }

  @Test
  void scriptsGoThroughTheMethodsOfASubclass() {
    vm.globals()
        .set(
            "T",
            new LuaTable() {
              @Override
              public LuaValue get(LuaValue key) {
                return key.concat(super.get(key));
              }

              @Override
              public void set(LuaValue key, LuaValue value) {
                super.set(key, value.mul(2));
              }

              @Override
              public Varargs next(LuaValue key) {
                return key.isnil() ? varargsOf(ONE, TRUE) : NIL;
              }
            });
    assertThat(run("for i = 1, 2 do T.x = i end for k, v in pairs(T) do return T.x, k, v end"))
        .hasToString("(x4,1,true)");
  }
}
