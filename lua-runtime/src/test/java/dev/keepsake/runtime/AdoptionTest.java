package dev.keepsake.runtime;

import static dev.keepsake.runtime.Scripts.eval;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.DebugLib;
import org.luaj.vm2.lib.jse.JseOsLib;
import org.luaj.vm2.lib.jse.JsePlatform;

class AdoptionTest {
  @Test
  void onlyStockFunctionsAreReplacedAndNoneIsAdded() {
    Globals globals = JsePlatform.standardGlobals();
    globals.load(
        new JseOsLib() {
          @Override
          protected double time(LuaTable date) {
            return 42;
          }
        });
    globals.load("io, load, string.rep = nil; function tostring() return 'mine' end").call();
    Vm vm = Vm.adopt(globals);
    assertThat(
            eval(
                vm,
                "return io, load, debug, ('').rep, tostring(1), os.time(), ('%.1f'):format(0.25)"))
        .hasToString("(nil,nil,nil,nil,mine,42,0.2)");
  }

  @Test
  void filesStayLuaJsIfTheGameWrappedOneOfTheirFunctions() {
    Globals globals = JsePlatform.standardGlobals();
    globals.load("local tmpfile = io.tmpfile function io.tmpfile() return tmpfile() end").call();
    assertThat(eval(Vm.adopt(globals), "local f = io.tmpfile() return io.type(f), io.close(f)"))
        .hasToString("(file,true)");
  }

  @Test
  void eachVmHasItsOwnStringMethods() {
    Globals early = JsePlatform.standardGlobals();
    LuaValue loadedEarly = early.load("return ('x'):who()");
    List<Vm> vms = List.of(Vm.adopt(early), Vm.create());
    eval(
        vms.get(0),
        "function string.who() return 'first' end getmetatable('').__mod = string.format");
    eval(vms.get(1), "function string.who() return 'second' end");
    vms.get(1).globals().set("other", loadedEarly);
    LuaValue ask =
        eval(
                vms.get(1),
                """
        return function()
          return ('x'):who(), other(), coroutine.wrap(function() return ('x'):who() end)(),
            load("return ('x'):who()", "c", "t", {})(), (pcall(function() return '%d' % 1 end))
        end""")
            .arg1();
    assertThat(ask.invoke()).hasToString("(second,first,second,second,false)");
    assertThat(eval(vms.get(0), "return '%d' % 1")).hasToString("1");
    assertThat(eval(Vm.create(), "return ('x').who").isnil(1)).isTrue();
  }

  @Test
  void hooksOfLuaJsDebugLibraryKeepWorking() {
    Vm vm = Vm.adopt(JsePlatform.debugGlobals());
    assertThat(
            eval(
                vm,
                """
        local lines = {}
        local function f() return 1 end
        debug.sethook(function(_, line) lines[#lines + 1] = line end, "l")
        f()
        pcall(error)
        debug.sethook()
        return table.concat(lines, " ")"""))
        .hasToString("4 2 5 6");
    assertThatThrownBy(
            () ->
                eval(
                    vm,
                    "debug.sethook(function() error('enough', 0) end, '', 50) while true do end"))
        .hasMessage("enough");
  }

  @Test
  void aGamesDebugLibrarySeesEveryCallEnd() {
    int[] depth = {0, 0};
    Globals globals = JsePlatform.standardGlobals();
    globals.load(
        new DebugLib() {
          @Override
          public void onCall(LuaClosure function, Varargs arguments, LuaValue[] registers) {
            depth[1] = Math.max(depth[1], ++depth[0]);
          }

          @Override
          public void onInstruction(int pc, Varargs values, int top) {}

          @Override
          public void onReturn() {
            depth[0]--;
          }
        });
    eval(
        Vm.adopt(globals),
        "local function f(n) if n > 0 then return f(n - 1) end error() end pcall(function() f(3) end)");
    assertThat(depth).containsExactly(0, 3);
  }

  @Test
  void loadingThroughGlobalsTakesAByteOrderMarkAndAPlainName() {
    Globals globals = Vm.create().globals();
    InputStream source = new ByteArrayInputStream("\uFEFFerror('🐉')".getBytes(UTF_8));
    assertThatThrownBy(globals.load(source, "main.lua", "t", globals)::call)
        .hasMessage("main.lua:1: 🐉");
    assertThatThrownBy(() -> globals.load("x = "))
        .hasMessage("[string \"x = \"]:1: unexpected symbol near <eof>");
  }
}
