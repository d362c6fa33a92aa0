package dev.keepsake.data.internal;

import dev.keepsake.data.DataException;
import dev.keepsake.data.DataType;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The values of records: their bases, their own fields, and the tuning that lies on top. */
final class Records {
  final FolderReading reading;

  private final Map<AssetFile, Map<String, Assignment>> tuned = new LinkedHashMap<>();
  private final Map<AssetFile, Value.Struct> resolved = new HashMap<>();

  Records(FolderReading reading) {
    this.reading = reading;
  }

  /**
   * Returns a record's values, with its tuning. It is the same object until the record, or one of
   * its bases, changes.
   */
  Value.Struct values(AssetFile asset) {
    Value.Struct values = resolved.get(asset);
    if (values == null) {
      FieldType.StructOf type = reading.contents(asset).type().struct();
      values = underTuning(asset);
      for (Assignment change : tuning(asset)) {
        values = Layers.overlayFields(type, values, change.path().holding(change.value()));
      }
      resolved.put(asset, values);
    }
    return values;
  }

  Value.Struct inherited(AssetFile asset) {
    DataType type = reading.contents(asset).type();
    AssetFile base = reading.base(asset);
    return base == null ? type.struct().defaults() : values(base);
  }

  /** Returns the values that the files alone give. */
  Value.Struct untuned(AssetFile asset) {
    Contents contents = reading.contents(asset);
    FieldType.StructOf type = contents.type().struct();
    AssetFile base = reading.base(asset);
    return Layers.overlayFields(
        type, base == null ? type.defaults() : untuned(base), contents.own());
  }

  /** Applies all of a tuning or none, and returns the records that it reaches. */
  Set<AssetFile> tune(AssetFile asset, String path, Value value, Commit newIds) {
    String headline = "Cannot tune " + asset.name;
    FieldType.StructOf type = reading.contents(asset).type().struct();
    List<Assignment> changes = Assignment.of(newIds, type, path, value, headline);
    for (Assignment change : changes) {
      if (!change.path().live()) {
        throw Refusals.readOnly(headline + ": " + change.path().dotted() + " is not a live field.");
      }
    }
    newIds.write();
    Map<String, Assignment> own = tuned.computeIfAbsent(asset, unused -> new LinkedHashMap<>());
    changes.forEach(change -> own.put(change.path().dotted(), change));
    return invalidate(asset);
  }

  /**
   * Drops the tuning of a field, or of all in a struct, and returns the records that it reached.
   */
  Set<AssetFile> untune(AssetFile asset, String path) {
    FieldType.StructOf type = reading.contents(asset).type().struct();
    String dotted = FieldPath.of(type, path, "Cannot reset " + asset.name).dotted() + ".";
    Map<String, Assignment> own = tuned.get(asset);
    boolean dropped = own != null && own.keySet().removeIf(each -> (each + ".").startsWith(dotted));
    return dropped ? invalidate(asset) : Set.of();
  }

  Collection<Assignment> tuning(AssetFile asset) {
    return tuned.getOrDefault(asset, Map.of()).values();
  }

  /** Returns the tuning that makes a difference, by record. */
  Map<AssetFile, List<Assignment>> changes() {
    Map<AssetFile, List<Assignment>> result = new LinkedHashMap<>();
    for (AssetFile asset : tuned.keySet()) {
      Value.Struct without = underTuning(asset);
      for (Assignment change : tuning(asset)) {
        String path = change.path().dotted();
        if (!without.find(path).equals(values(asset).find(path))) {
          result.computeIfAbsent(asset, unused -> new ArrayList<>()).add(change);
        }
      }
    }
    return result;
  }

  /** Forgets all tuning, and returns the records that it reached. */
  Set<AssetFile> clearTuning() {
    Set<AssetFile> reached = new LinkedHashSet<>();
    tuned.keySet().forEach(asset -> reached.addAll(invalidate(asset)));
    tuned.clear();
    return reached;
  }

  /** Takes over the tuning of an earlier reading, as far as the new files and types allow it. */
  void adoptTuning(Records earlier, Commit newIds) {
    for (AssetFile old : earlier.tuned.keySet()) {
      AssetFile asset = reading.folder.find(FileKind.RECORD, old.id, old.name);
      if (asset == null) {
        continue;
      }
      for (Assignment change : earlier.tuning(old)) {
        try {
          tune(asset, change.path().dotted(), change.value(), newIds);
        } catch (DataException e) {
          System.getLogger(Records.class.getName())
              .log(System.Logger.Level.WARNING, "The reload drops a tuning. " + e.getMessage());
        }
      }
    }
  }

  Set<AssetFile> invalidate(AssetFile asset) {
    Set<AssetFile> reached = reading.folder.withDescendants(asset);
    reached.forEach(resolved::remove);
    return reached;
  }

  private Value.Struct underTuning(AssetFile asset) {
    Contents contents = reading.contents(asset);
    return Layers.overlayFields(contents.type().struct(), inherited(asset), contents.own());
  }
}
