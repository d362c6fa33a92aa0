package dev.keepsake.garage;

import dev.keepsake.Keepsake;
import dev.keepsake.values.Entity;

/** The process that owns the car. It goes on from the laps of the last drive. */
final class Drive {
  private static final String SLOT = "garage";

  final Keepsake game;
  final Entity car;

  private final Vehicle vehicle;

  Drive(Keepsake game) {
    this.game = game;
    if (game.listSaves().stream().anyMatch(save -> save.slot().equals(SLOT))) {
      game.load(SLOT);
    } else {
      game.newGame();
    }
    car = game.toEntity(game.globals().get("BuildCar").call());
    vehicle = new Vehicle(game.values(), car);
  }

  void frame(double seconds) {
    vehicle.tick(seconds);
    game.endFrame(seconds);
  }

  int laps() {
    return game.globals().get("Laps").toint();
  }

  void save() {
    game.save(SLOT);
  }
}
