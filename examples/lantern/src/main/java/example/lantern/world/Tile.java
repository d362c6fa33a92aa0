package example.lantern.world;

/** A square of ground. */
public enum Tile {
  WATER(true),
  SAND(false),
  GRASS(false),
  FLOWERS(false),
  PLANKS(false),
  PLINTH(true),
  TREE(true),
  ROCK(true),
  FLOOR(false);

  final boolean solid;

  Tile(boolean solid) {
    this.solid = solid;
  }
}
