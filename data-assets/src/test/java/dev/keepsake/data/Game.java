package dev.keepsake.data;

import dev.keepsake.data.FieldType.Scalar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A game's folder that tests fill, and the type that they share. */
record Game(Path root) {
  static final DataType ENEMY =
      DataType.of(
          "demo.Enemy",
          List.of(
              Field.of("speed", Scalar.FLOAT)
                  .withDefault(num(1))
                  .withMin(0)
                  .withMax(10)
                  .withLive(true),
              Field.of("damage", Scalar.INT).withDefault(num(2)),
              Field.of("mass", Scalar.FLOAT),
              Field.of("flying", Scalar.BOOL),
              Field.of("name", Scalar.STRING).withDefault(new Value.Text("foe")),
              Field.of("stance", new FieldType.EnumOf(List.of("calm", "angry"))),
              Field.of("tint", Scalar.COLOR),
              Field.of("offset", Scalar.VECTOR),
              Field.of("icon", Scalar.ASSET),
              Field.of("drops", new FieldType.ListOf(Scalar.ASSET)),
              Field.of("waves", new FieldType.ListOf(Scalar.INT)).withMax(9),
              Field.of(
                  "knockback",
                  new FieldType.StructOf(
                      List.of(
                          Field.of("force", Scalar.FLOAT).withMax(5).withLive(true),
                          Field.of("angle", Scalar.INT).withDefault(num(45)))))));

  /** Runs a test on a game inside a temporary archive. */
  static void temporary(Consumer<Game> test) throws IOException {
    Path zip = Files.createTempDirectory("game").resolve("game.zip");
    try (FileSystem files = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
      test.accept(new Game(files.getPath("/")));
    } finally {
      Files.deleteIfExists(zip);
      Files.delete(zip.getParent());
    }
  }

  static Value num(double value) {
    return new Value.Real(value);
  }

  static String id(int number) {
    return "0c1f%028x".formatted(number);
  }

  static Value field(DataRef<?> asset, String path) {
    return asset.values().find(path).orElseThrow();
  }

  Game file(String name, String text) {
    try {
      Files.createDirectories(root.resolve(name).getParent());
      Files.writeString(root.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Game meta(String file, int id) {
    return file(file + ".meta", "meta version=1 { id=\"" + id(id) + "\" }");
  }

  /** Writes an enemy. An id or a base of 0 stands for none. */
  Game enemy(String name, int id, int base, String fields) {
    String head = base == 0 ? "" : " base=asset(\"" + id(base) + "\")";
    file(name + ".aedata", "data type=\"demo.Enemy\"" + head + " {\n" + fields + "\n}");
    return id == 0 ? this : meta(name + ".aedata", id);
  }

  Game table(String name, String rows) {
    return file(name + ".aetable", "table type=\"Enemy\" {\n" + rows + "\n}");
  }

  String read(String name) {
    try {
      return Files.readString(root.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  DataAssets open() {
    DataAssets assets = DataAssets.open(root);
    assets.declare(ENEMY);
    return assets;
  }

  List<String> problems() {
    return open().problems().stream().map(Problem::toString).toList();
  }
}
