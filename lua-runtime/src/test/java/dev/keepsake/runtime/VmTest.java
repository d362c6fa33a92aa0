package dev.keepsake.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.ScriptStoppedError;
import org.luaj.vm2.Varargs;

class VmTest {
  private final Vm vm = Vm.create();

  private Varargs run(String source) {
    return vm.load(source.getBytes(UTF_8), "game.lua").invoke();
  }

  private void define(String name, Builtin.Body body) {
    vm.globals().set(name, new Builtin(name, body));
  }

  @org.junit.jupiter.params.ParameterizedTest
  @org.junit.jupiter.params.provider.ValueSource(strings = {"", "\uFEFF"})
  void aScriptLoadsHoweverItWasSaved(String mark) {
    for (String newline : List.of("\n", "\r\n", "\r")) {
      String script = mark + "#!/usr/bin/lua|local s = [[a|🐉]]|error(s)".replace("|", newline);
      assertThatThrownBy(() -> run(script)).hasMessage("game.lua:4: a\n🐉");
    }
  }

  @org.junit.jupiter.params.ParameterizedTest
  @org.junit.jupiter.params.provider.ValueSource(
      strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE"})
  void utf16IsRefusedByName(String encoding) {
    assertThatThrownBy(
            () -> vm.load("x = 1".getBytes(java.nio.charset.Charset.forName(encoding)), "game.lua"))
        .isInstanceOf(LuaError.class)
        .hasMessage("game.lua:1: the text is UTF-16, which Lua cannot read. Save it as UTF-8.");
  }

  @org.junit.jupiter.params.ParameterizedTest
  @org.junit.jupiter.params.provider.CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
x = = 1 | game.lua:1: unexpected symbol near '='
x.y = 1 | game.lua:1: attempt to index global 'x' (a nil value)
error({}) | game.lua:1: (error object is a table value)
error() | game.lua:1: (error object is a nil value)
error(setmetatable({}, {__tostring = function() return 'mine' end})) | mine
""")
  void anErrorHasAMessageForAPerson(String script, String message) {
    assertThatThrownBy(() -> run(script))
        .isInstanceOfSatisfying(
            LuaError.class, error -> assertThat(Vm.message(error)).isEqualTo(message));
  }

  @Test
  void runningOutOfMemoryIsALuaError() {
    define(
        "allocate",
        args -> {
          throw new OutOfMemoryError();
        });
    assertThat(run("return pcall(function() allocate() end)"))
        .hasToString("(false,game.lua:1: not enough memory)");
  }

  @Test
  void aVmRunsTheManualsExample() throws IOException {
    String manual = Files.readString(Path.of("../docs/runtime.md"));
    Matcher example = Pattern.compile("```lua\\R(.*?)```", Pattern.DOTALL).matcher(manual);
    assertThat(example.find()).isTrue();
    assertThat(run(example.group(1))).hasToString("1 2 hp 10 name");
  }

  @Test
  void whereNamesTheInnermostLuaLine() {
    define("where", args -> LuaValue.valueOf(vm.where()));
    assertThat(
            run(
                "local function f()\nreturn where()\nend\nreturn f(), select(2, pcall(where)), coroutine.wrap(where)()"))
        .hasToString("(game.lua:2,game.lua:4,game.lua:4)");
    assertThat(vm.where()).isEmpty();
    assertThat(Vm.madeAt(run("\n\nreturn function()\nend").arg1())).isEqualTo("game.lua:3");
    assertThat(Vm.madeAt(vm.globals().get("print"))).isEmpty();
  }

  @Test
  void javaFailuresReachLuaWithAPlaceAndJavaWithTheirCause() {
    RuntimeException cause = new IllegalStateException("no 🐉 here");
    define(
        "fail",
        args -> {
          throw cause;
        });
    define(
        "refuse",
        args -> {
          throw new LuaError("no 🐉 there");
        });
    assertThat(run("return pcall(fail)").arg(2).tojstring()).isEqualTo("game.lua:1: no 🐉 here");
    assertThat(run("return pcall(function()\nrefuse() end)").arg(2).tojstring())
        .isEqualTo("game.lua:2: no 🐉 there");
    assertThatThrownBy(() -> run("\ncoroutine.wrap(function() fail() end)()"))
        .isInstanceOf(LuaError.class)
        .hasMessage("game.lua:2: no 🐉 here")
        .hasCause(cause);
  }

  @Test
  void storesAreHeardWithTheLocalThatTheValueCameFrom() {
    List<String> heard = new ArrayList<>();
    vm.listenToStores((table, key, value, local, spelled) -> heard.add(key + "<" + local));
    run(
        """
        local one = {}
        A = one; B = {}; C = A; N = 1; D = N and one or A
        local function f() E = one end f()
        local t = { x = one, y = {}, one, {} }
        rawset(t, "z", one)
        function t.g() end
        """);
    assertThat(heard)
        .containsExactly(
            "A<one", "B<null", "C<null", "D<null", "E<one", "x<one", "y<null", "1<one", "2<null",
            "z<one", "g<null");
  }

  @org.junit.jupiter.params.ParameterizedTest
  @org.junit.jupiter.params.provider.ValueSource(
      strings = {
        "while true do end",
        "repeat until false",
        "::a:: goto a",
        "for i = 1, math.huge do end",
        "local function f() return f() end f()",
        "for _ in function() return 1 end do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() end)",
        "coroutine.resume(coroutine.create(function() while true do end end))"
      })
  void theStepLimitStopsEveryKindOfLoop(String loop) {
    vm.limitSteps(1000);
    assertThatThrownBy(() -> run("\n" + loop))
        .isInstanceOf(ScriptStoppedError.class)
        .hasMessage(
            "game.lua:2: the script was stopped because it ran too long. Look for an endless loop.");
    vm.limitSteps(Long.MAX_VALUE);
    assertThat(run("for i = 1, 5000 do end return 1").toint(1)).isEqualTo(1);
    assertThat(vm.where()).isEmpty();
  }
}
