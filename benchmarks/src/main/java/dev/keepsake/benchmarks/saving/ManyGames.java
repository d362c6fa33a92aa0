package dev.keepsake.benchmarks.saving;

import static dev.keepsake.benchmarks.Rounds.median;

import com.sun.management.ThreadMXBean;
import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.luaj.vm2.LuaValue;

/**
 * What a game pays while 199 others in its JVM are saving. Their saves are held at the start, so
 * that all are under way at once, and none takes the processor from the game that is measured.
 */
public final class ManyGames {
  private static final int OTHERS = 199;
  private static final int WARM_UP = 30;
  private static final int TURNS = 31;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** It keeps nothing, and a write waits for the gate. */
  private static final class Gated implements SaveStore {
    private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

    @Override
    public void write(String slot, SaveFile file) {
      gate.join();
    }

    @Override
    public SaveFile read(String slot) {
      throw new UnsupportedOperationException();
    }

    @Override
    public SaveFile read(String slot, int generation) {
      return read(slot);
    }

    @Override
    public List<SlotInfo> list() {
      return List.of();
    }

    @Override
    public List<Generation> history(String slot) {
      return List.of();
    }

    @Override
    public boolean delete(String slot) {
      return false;
    }
  }

  private final Gated theirStore = new Gated();
  private final Keepsake game = start("colony", new Gated());
  private final LuaValue frame = game.run(Resources.text("frames.lua")).arg1().get("colony");
  private final List<Keepsake> others =
      Stream.generate(() -> start("colony x0.002", theirStore)).limit(OTHERS).toList();

  private ManyGames() {}

  private static Keepsake start(String world, SaveStore store) {
    Keepsake started =
        Games.of(World.parse(world).script()).saves(store).notices(unused -> {}).build();
    started.newGame();
    return started;
  }

  /** Returns a frame's milliseconds and bytes, and the milliseconds of a background save's call. */
  private double[] turn(boolean othersSave) {
    List<CompletableFuture<String>> saves = new ArrayList<>();
    theirStore.gate = new CompletableFuture<>();
    for (Keepsake other : others) {
      saves.add(other.saveAsync("stops at the store"));
      saves.add(other.saveAsync("waits behind it"));
    }
    if (!othersSave) {
      finish(saves);
      frame.call();
    }
    LockSupport.parkNanos(100_000_000);
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    frame.call();
    long played = System.nanoTime();
    bytes = THREADS.getCurrentThreadAllocatedBytes() - bytes;
    long before = System.nanoTime();
    saves.add(game.saveAsync("own"));
    long paused = System.nanoTime();
    finish(saves);
    return new double[] {
      (double) (played - start) / 1e6, (double) bytes, (double) (paused - before) / 1e6
    };
  }

  private void finish(List<CompletableFuture<String>> saves) {
    theirStore.gate.complete(true);
    saves.forEach(CompletableFuture::join);
  }

  /** Prints the three figures of a turn, each with the others saving and then with them idle. */
  public static void main(String[] args) {
    ManyGames all = new ManyGames();
    double[][] figures = new double[6][TURNS];
    for (int turn = -WARM_UP; turn < TURNS; turn++) {
      for (int side = 0; side < 2; side++) {
        double[] measured = all.turn(side == 0);
        for (int i = 0; turn >= 0 && i < measured.length; i++) {
          figures[2 * i + side][turn] = measured[i];
        }
      }
    }
    Stream.of(figures).forEach(each -> System.out.println(median(each)));
    all.game.close();
    all.others.forEach(Keepsake::close);
  }

  public static void compare(Results report) throws IOException {
    double[] figures = Jmh.OURS.figures(ManyGames.class);
    String alone = "While they are idle";
    report.comparisons("The colony, while 199 other games save");
    report.comparison("A frame", figures[0], alone, figures[1], "ms", 1.2);
    report.comparison("What it allocates", figures[2], alone, figures[3], "bytes", 1);
    report.comparison("Its own save's pause", figures[4], alone, figures[5], "ms", 1.2);
  }
}
