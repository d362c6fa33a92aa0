package dev.keepsake.runtime;

import static dev.keepsake.runtime.Scripts.eval;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.OneArgFunction;

class JavaYieldTest {
  private final List<Thread> threads = new ArrayList<>();

  private Vm create() {
    Vm vm = Vm.create();
    vm.globals()
        .set(
            "pause",
            new OneArgFunction() {
              @Override
              public LuaValue call(LuaValue value) {
                threads.add(Thread.currentThread());
                return LuaThread.yielding(value);
              }
            });
    vm.globals().set("block", new Builtin("block", vm.globals()::yield));
    return vm;
  }

  @Test
  void aJavaFunctionYieldsByReturningAndRunsOnTheResumersThread() {
    String code =
        "local f = coroutine.wrap(function() return pause(1) + select(2, pcall(pause, 2)) end) return f(), f(5), f(6)";
    assertThat(eval(create(), code)).hasToString("(1,2,11)");
    assertThat(threads).containsExactly(Thread.currentThread(), Thread.currentThread());
  }

  @Test
  void globalsYieldNamesThatWay() {
    assertThat(
            eval(create(), "return select(2, coroutine.resume(coroutine.create(block)))")
                .tojstring())
        .contains("Return LuaThread.yielding");
  }

  @Test
  void recursionThroughPcallIsNotLimitedByJavasStack() {
    String code =
        "local function down(n) return n == 0 and coroutine.yield(0) or select(2, pcall(down, n - 1)) + 1 end local f = coroutine.wrap(down) f(5000) return f(0)";
    assertThat(eval(create(), code).toint(1)).isEqualTo(5000);
  }
}
