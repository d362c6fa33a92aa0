package dev.keepsake.benchmarks.saving;

import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A heap with no garbage, so that a call does not pay for collecting what earlier ones made. */
@State(Scope.Thread)
public class Collected {
  @Setup(Level.Invocation)
  public void collect() {
    System.gc();
  }
}
