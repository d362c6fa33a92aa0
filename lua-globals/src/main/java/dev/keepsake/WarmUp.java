package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveLimits;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Takes a few snapshots of a made-up game, once in a JVM and on a thread of its own. Otherwise a
 * player's first autosave would wait for classes to load and for the marker to be compiled, which
 * takes many times as long as the snapshot.
 */
final class WarmUp implements ScriptSource {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static final int SNAPSHOTS = 20;

  /** Has each kind of thing that real state has, so that the compiled code expects them all. */
  private static final String GAME =
      """
      Class, Rules = { Act = function() end }, { speed = 1 }
      Class.__index = Class
      GameVar("Options", Fields{ volume = 1 })
      GameVar("Seen", {}, weak_keys_meta)
      MapVar("Units", function()
        local units = {}
        for i = 1, 1500 do
          local unit = { id = i, name = "u", x = i / 3, ok = true, pos = { i }, bag = { {}, nil, 1 } }
          unit.near = i % 9 == 0 and { [units[i - 1]] = Rules, act = Class.Act } or units[1]
          if i % 7 == 0 then unit.ok = nil end
          if i % 500 == 0 then Seen[unit] = true end
          units[i] = setmetatable(unit, Class)
        end
        return units
      end)
      """;

  private WarmUp() {}

  static void startOnce() {
    if (STARTED.compareAndSet(false, true)) {
      Thread thread = new Thread(WarmUp::run, "keepsake-rehearsal");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** No save fits these limits, so each ends once the game's thread has done its part. */
  private static void run() {
    try (Keepsake game =
        Keepsake.builder()
            .scripts(new WarmUp())
            .limits(new SaveLimits(1, 1))
            .notices(refusal -> {})
            .build()) {
      game.newGame();
      game.changeMap("map");
      for (int i = 0; i < SNAPSHOTS; i++) {
        var refused = i % 2 == 0 ? game.autoSaveAsync() : game.saveAsync("rehearsal");
        refused.exceptionally(failure -> "").join();
      }
    }
  }

  @Override
  public List<String> entryPoints() {
    return List.of("rehearsal.lua");
  }

  @Override
  public Optional<byte[]> read(String name) {
    return Optional.of(GAME.getBytes(UTF_8));
  }
}
