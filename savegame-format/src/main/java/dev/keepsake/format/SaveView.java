package dev.keepsake.format;

import dev.keepsake.format.internal.json.JsonExport;
import dev.keepsake.format.internal.json.JsonImport;
import dev.keepsake.format.internal.view.Breakdown;
import dev.keepsake.format.internal.view.Diff;
import dev.keepsake.format.internal.view.Graph;
import dev.keepsake.format.internal.view.GraphReader;
import dev.keepsake.format.internal.view.GraphWriter;
import dev.keepsake.format.internal.view.Homes;
import dev.keepsake.format.internal.view.KeptVariables;
import dev.keepsake.format.internal.view.ManifestDiff;
import dev.keepsake.format.internal.view.PathReader;
import dev.keepsake.format.internal.view.PlayChanges;
import dev.keepsake.format.internal.view.Search;
import dev.keepsake.format.internal.view.ShapeHashes;
import dev.keepsake.format.internal.view.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a save holds, decoded without Lua and without the game's scripts. It is immutable, and safe
 * to share between threads.
 *
 * <p>Values have paths, such as {@code Colonists[3].bag}. A table that several places hold has one
 * home, at its shortest path, and the other places are links to it.
 */
public final class SaveView {
  /** How long a variable lives. */
  public enum Lifetime {
    GAME,
    MAP,
    /**
     * Ends with neither: a plain global that the scripts asked to have saved, or a profile's
     * variable.
     */
    NONE
  }

  /**
   * A saved variable.
   *
   * @param bytes about how much of the body it takes before compression, with the tables whose home
   *     is below it
   * @param shape the same for values with the same field names, types and classes, whatever their
   *     numbers, strings and counts: a scalar's type, or {@code table:} or {@code userdata:} and a
   *     hash
   */
  public record Variable(
      String name, Lifetime lifetime, SavedValue value, long bytes, String shape) {}

  /**
   * A variable of a map that is put aside.
   *
   * @param path such as {@code <maps>.town.Chest}
   * @param removedFields those of its declaration that play has removed, such as {@code .lock}
   */
  public record KeptVariable(
      String name, String path, SavedValue value, List<String> removedFields) {}

  /**
   * A key of a table and its value, or a variable's name and its value.
   *
   * @param link whether the value is a table whose home is elsewhere
   */
  public record Entry(String path, SavedValue key, SavedValue value, boolean link) {}

  /**
   * Something that play did to one of the scripts' definitions.
   *
   * @param path such as {@code Unit.next_id}. For a sequence that play changed, that of its table
   * @param before what the scripts had there
   * @param after nil for a key that was removed
   */
  public record Change(String path, SavedValue before, SavedValue after) {}

  /** Some of the game's Java-side state, of so many bytes. */
  public record Section(String name, long version, int bytes) {}

  /**
   * A part of the body's size.
   *
   * @param name a variable, a key, or a sum such as {@code [*].text} for a field of many records
   * @param divisible whether it has parts of its own
   */
  public record Share(String name, long bytes, boolean divisible) {}

  /** A difference with each save's value, which is nil where it is absent or no value differs. */
  public record Contrast(Difference difference, SavedValue before, SavedValue after) {}

  private final SaveFile file;
  private final SaveLimits limits;
  private final Graph graph;
  private @Nullable Homes homes;
  private @Nullable Sizes sizes;
  private @Nullable Breakdown breakdown;
  private @Nullable List<Variable> variables;

  private SaveView(SaveFile file, SaveLimits limits) {
    this.file = file;
    this.limits = limits;
    this.graph = GraphReader.read(file, limits, true);
  }

  /** As {@link #of(SaveFile, SaveLimits)}, with the default limits. */
  public static SaveView of(SaveFile file) {
    return of(file, SaveLimits.DEFAULT);
  }

  /**
   * Decodes and checks the whole body.
   *
   * @throws SaveException if it is malformed or too large
   */
  public static SaveView of(SaveFile file, SaveLimits limits) {
    return new SaveView(file, limits);
  }

  /**
   * Makes a save from what {@link #exportJson} wrote, or a person made of it.
   *
   * @throws SaveException with the line and column of a mistake
   */
  public static SaveFile importJson(InputStream json, SaveLimits limits) throws IOException {
    return JsonImport.read(json, limits);
  }

  /** Writes the whole save, with its header and thumbnail, as JSON that a person can edit. */
  public void exportJson(Writer out) throws IOException {
    Graph stored =
        graph.manifest().getObjectsCount() == 0 ? graph : GraphReader.read(file, limits, false);
    JsonExport.write(file, stored, stored == graph ? homes() : new Homes(stored), out);
  }

  /** Writes one of this save's values as it would stand in an export, without the rest. */
  public void exportJson(SavedValue value, Writer out) throws IOException {
    JsonExport.write(value, graph, homes(), out);
  }

  /**
   * Returns this save with other booleans, numbers and strings in some places.
   *
   * @param scalars by the path of an {@link Entry}, the value to put there
   */
  public SaveFile withScalars(Map<String, SavedValue> scalars) {
    Graph copy = GraphReader.read(file, limits, false);
    scalars.forEach((path, value) -> PathReader.set(graph, copy, path, value));
    return GraphWriter.rewrite(file.header(), copy, limits);
  }

  /** The save that was decoded. */
  public SaveFile file() {
    return file;
  }

  /** The variables in the order they were saved, {@code Game} among them. */
  public synchronized List<Variable> variables() {
    if (variables == null) {
      String[] shapes = ShapeHashes.ofVariables(graph, homes());
      List<Variable> all = new ArrayList<>();
      for (int i = 0; i < graph.manifest().getVariablesCount(); i++) {
        var saved = graph.manifest().getVariables(i);
        Lifetime lifetime =
            switch (saved.getLifetime()) {
              case GAME -> Lifetime.GAME;
              case MAP -> Lifetime.MAP;
              default -> Lifetime.NONE;
            };
        SavedValue value = graph.root().values().get(i);
        all.add(new Variable(saved.getName(), lifetime, value, sizes().ofVariable(i), shapes[i]));
      }
      variables = List.copyOf(all);
    }
    return variables;
  }

  /** Whether this is a player's profile, and no saved game. */
  public boolean isProfile() {
    return graph.manifest().getVariablesList().stream()
        .anyMatch(
            each -> each.getLifetime() == dev.keepsake.format.spi.proto.Variable.Lifetime.PROFILE);
  }

  /** The variables of each map that is put aside. */
  public List<KeptVariable> keptVariables() {
    return KeptVariables.of(graph, homes());
  }

  /** Play's changes to the definitions that the game holds. */
  public List<Change> changes() {
    return PlayChanges.of(graph);
  }

  /** The fixups that this playthrough needs no more. */
  public List<String> fixups() {
    return List.copyOf(graph.manifest().getFixupsList());
  }

  /** The game's Java-side sections. Only the game can read what is in them. */
  public List<Section> sections() {
    return graph.manifest().getSectionsList().stream()
        .map(
            s ->
                new Section(
                    s.getName(), Integer.toUnsignedLong(s.getVersion()), s.getData().size()))
        .toList();
  }

  /** How many tables the state has, less those that only record play's changes to definitions. */
  public int tableCount() {
    return graph.tables().length
        - 1
        - graph.held().values().stream().mapToInt(each -> each.parts.size()).sum();
  }

  /**
   * Returns the value at a path, which is nil only for an unset variable or a hole in a sequence.
   *
   * @throws SaveException if the path is malformed, or leads nowhere
   */
  public SavedValue get(String path) {
    return PathReader.follow(graph, path);
  }

  /** The variables, as entries. */
  public List<Entry> entries() {
    return homes().entries(graph.root()).subList(0, graph.manifest().getVariablesCount());
  }

  /** A table's sequence, holes included, then its other keys. Each is made when it is asked for. */
  public List<Entry> entries(SavedValue.Table table) {
    return homes().entries(graph.node(table));
  }

  /** The path of a table's home. */
  public String pathOf(SavedValue.Table table) {
    return homes().of(graph.node(table)).toString();
  }

  /** As {@link Variable#bytes}, for any table. */
  public long bytesOf(SavedValue.Table table) {
    return sizes().of(graph.node(table));
  }

  /**
   * What takes the space, largest first: in the whole save, or in one share of it.
   *
   * @param trail the position of that share in each list on the way to it
   */
  public synchronized List<Share> shares(List<Integer> trail) {
    if (breakdown == null) {
      breakdown = new Breakdown(graph, homes(), sizes());
    }
    return breakdown.at(trail);
  }

  /** Lazily finds the entries whose key or value has the text in any case, nearest first. */
  public Stream<Entry> search(String text) {
    return Search.find(homes(), text);
  }

  /**
   * Lazily lists how another save's state differs from this one's, nearest first. Headers, but for
   * their mods, and the numbering of tables do not count. To leave out the random state, or any
   * other {@link Difference.Kind}, filter the stream.
   */
  public Stream<Difference> diff(SaveView other) {
    return contrasts(other).map(Contrast::difference);
  }

  /** As {@link #diff}, with the values that differ. */
  public Stream<Contrast> contrasts(SaveView other) {
    return Stream.concat(
        ManifestDiff.ofMods(file.header(), other.file.header()).stream()
            .map(each -> new Contrast(each, SavedValue.Nil.NIL, SavedValue.Nil.NIL)),
        Diff.between(graph, other.graph));
  }

  private synchronized Homes homes() {
    if (homes == null) {
      homes = new Homes(graph);
    }
    return homes;
  }

  private synchronized Sizes sizes() {
    if (sizes == null) {
      sizes = new Sizes(graph, homes());
    }
    return sizes;
  }
}
