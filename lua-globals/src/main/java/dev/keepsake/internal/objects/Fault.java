package dev.keepsake.internal.objects;

import dev.keepsake.spi.Failures.Problem;
import org.luaj.vm2.LuaValue;

/** Takes the place, in an image, of what cannot be saved. It fails a save that comes to it. */
public final class Fault extends LuaValue {
  private final Problem problem;

  Fault(Problem problem) {
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }

  @Override
  public int type() {
    return TUSERDATA;
  }

  @Override
  public String typename() {
    return "userdata";
  }

  @Override
  public String tojstring() {
    return problem.what();
  }
}
