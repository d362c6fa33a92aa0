package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataException;
import dev.keepsake.data.Problem;
import dev.keepsake.data.Value;
import dev.keepsake.data.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Play mode: what it forbids, and what becomes of its tuning. */
public final class Play {
  /** One tuned field. */
  public record Tuned(AssetIdentity handle, String field, Value before, Value after) {}

  private final AssetLibrary library;
  private boolean playing;

  Play(AssetLibrary library) {
    this.library = library;
  }

  public boolean isPlaying() {
    return playing;
  }

  public List<Problem> start() {
    List<Problem> problems = library.problems();
    requirePlayable(problems, "Cannot start play until the data assets can be read:");
    playing = true;
    return problems;
  }

  public void stop() {
    playing = false;
  }

  public void tune(AssetIdentity handle, String field, Value value) {
    library.requireNoReload();
    if (!playing) {
      throw Refusals.readOnly("Cannot tune " + handle.name() + ": the game is not in play.");
    }
    library.changed(library.records().tune(handle.asset(), field, value, new Commit(library)));
  }

  public void untune(AssetIdentity handle, String field) {
    library.requireNoReload();
    library.changed(library.records().untune(handle.asset(), field));
  }

  public List<Tuned> changes() {
    Records records = library.records();
    List<Tuned> result = new ArrayList<>();
    for (Map.Entry<AssetFile, List<Assignment>> entry : records.changes().entrySet()) {
      AssetFile asset = entry.getKey();
      for (Assignment change : entry.getValue()) {
        String path = change.path().dotted();
        Value before = records.untuned(asset).find(path).orElseThrow();
        Value after = records.values(asset).find(path).orElseThrow();
        result.add(new Tuned(library.handle(asset), path, before, after));
      }
    }
    return result;
  }

  public void keep() {
    requireStopped("keep the tuning");
    Records records = library.records();
    Commit commit = new Commit(library);
    for (Map.Entry<AssetFile, List<Assignment>> entry : records.changes().entrySet()) {
      Node.Block body = requireNonNull(entry.getKey().source.document()).body();
      for (Assignment change : entry.getValue()) {
        body = change.applyTo(body);
      }
      commit.record(entry.getKey(), body);
    }
    Set<AssetFile> reached = commit.write();
    reached.addAll(records.clearTuning());
    library.changed(reached);
  }

  public void discard() {
    library.requireNoReload();
    library.changed(library.records().clearTuning());
  }

  /**
   * Throws unless a file can be edited now. No record may be tuned then: an edit leaves out the
   * fields that equal its base's, so those must be the values in the files.
   */
  void requireEditable(AssetFile asset) {
    requireStopped("edit " + asset.file);
    if (asset.kind == FileKind.RECORD) {
      if (!library.records().changes().isEmpty()) {
        throw Refusals.readOnly(
            "Cannot edit " + asset.file + ": keep or discard the tuning first.");
      }
      discard();
    }
  }

  static void requirePlayable(List<Problem> problems, String headline) {
    if (problems.stream().anyMatch(Problem::blocksPlay)) {
      throw new DataException(headline, problems);
    }
  }

  void requireStopped(String action) {
    library.requireNoReload();
    if (playing) {
      throw Refusals.readOnly("Cannot " + action + " in play. Stop play first.");
    }
  }
}
