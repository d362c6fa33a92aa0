package dev.keepsake.runtime;

import static dev.keepsake.runtime.Scripts.eval;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Globals;

class CoroutineThreadsTest {
  private static final String PARK =
      "local co = coroutine.create(function() pcall(pause) end) coroutine.resume(co) ";

  private final Semaphore unwound = new Semaphore(0);
  private final List<Thread> threads = new ArrayList<>();

  /** Makes a VM with a Java function that yields. */
  private Vm create() {
    Vm vm = Vm.create();
    Globals globals = vm.globals();
    globals.set(
        "pause",
        new Builtin(
            "pause",
            args -> {
              threads.add(Thread.currentThread());
              try {
                return globals.yield(args);
              } finally {
                unwound.release();
              }
            }));
    return vm;
  }

  @Test
  void aJavaFunctionCanYieldOnADaemonThread() {
    assertThat(
            eval(
                create(),
                "local f = coroutine.wrap(function() return pause(1) + 1 end) return f(), f(5)"))
        .hasToString("(1,6)");
    assertThat(threads).singleElement().matches(Thread::isDaemon);
  }

  @Test
  void closingEndsSuspendedCoroutines() {
    Vm vm = create();
    eval(
        vm,
        PARK
            + "Parked = co Plain = coroutine.create(function() coroutine.yield() end) coroutine.resume(Plain)");
    vm.close();
    assertThat(unwound.availablePermits()).isOne();
    assertThat(eval(vm, "return coroutine.status(Parked), coroutine.status(Plain)"))
        .hasToString("(dead,dead)");
  }

  @Test
  void anAbandonedCoroutineGivesUpItsThread() throws InterruptedException {
    Vm vm = create();
    eval(vm, PARK);
    eval(vm, "collectgarbage()");
    assertThat(unwound.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void aPlainYieldHoldsNoThread() {
    int before = Thread.activeCount();
    eval(
        create(),
        "All = {} for i = 1, 2000 do All[i] = coroutine.wrap(function() coroutine.yield() end) All[i]() end");
    assertThat(Thread.activeCount()).isLessThan(before + 100);
  }

  @Test
  void aVmThatWasNeverClosedIsCollected() {
    Vm vm = create();
    eval(vm, "Task = coroutine.wrap(function() coroutine.yield() end) Task()");
    WeakReference<Globals> globals = new WeakReference<>(vm.globals());
    vm = null;
    // The pooled thread may take a moment to return from its work.
    for (int i = 0; i < 100 && globals.get() != null; i++) {
      System.gc();
    }
    assertThat(globals.get()).isNull();
  }
}
