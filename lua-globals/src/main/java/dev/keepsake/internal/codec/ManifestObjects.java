package dev.keepsake.internal.codec;

import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Origin;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.Naming;
import dev.keepsake.internal.definitions.ScriptFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/**
 * Writes into a manifest all that a walk found besides tables: the definitions, the values of
 * codecs, the copies' names, and the scripts that a load will need.
 */
record ManifestObjects(DefinitionIndex index, CarriedState carried) {
  void add(Targets targets, Manifest.Builder manifest) {
    Naming naming = new Naming();
    Set<ScriptFile> files = new LinkedHashSet<>();
    for (Targets.Target target : targets.objects) {
      if (target instanceof Targets.Named named) {
        manifest.addObjects(describe(named, naming));
        named.definition.files().forEach(files::add);
      } else if (target instanceof Targets.CarriedEntry entry) {
        manifest.addObjects(entry.addTo(Objects.requireNonNull(entry.carried.saved).toBuilder()));
      } else if (target instanceof Targets.Unencoded immutable) {
        try {
          manifest.addObjects(immutable.encode());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      } else if (target instanceof Targets.Encoded encoded) {
        manifest.addObjects(encoded.message());
      } else {
        manifest.addObjects(SavedObject.newBuilder().setKind(SavedObject.Kind.UNSAVED));
      }
    }
    for (Targets.Copy copy : targets.copies) {
      manifest.addOrigins(
          Origin.newBuilder()
              .setTable(copy.number())
              .addAllPaths(copy.held().paths())
              .setChanged(copy.held().changed())
              .setCopy(true));
    }
    naming.otherNames().addAll(carried.otherNames());
    manifest.addAllOtherNames(naming.otherNames());
    targets.code.files().filter(file -> file.retiredAs == null).forEach(files::add);
    if (targets.allNamed().findAny().isPresent() || !files.isEmpty() || carried.any()) {
      // What is carried is from other scripts than these.
      Scripts.Builder scripts =
          manifest
              .getScriptsBuilder()
              .setDigest(carried.any() ? 0 : index.scriptsDigest())
              .addAllFiles(carried.files());
      files.forEach(file -> file.addTo(scripts));
    }
  }

  private static SavedObject.Builder describe(Targets.Named named, Naming naming) {
    boolean brief =
        !named.direct
            && !named.assigned
            && !named.kept
            && named.changes.isEmpty()
            && !named.definition.isRandom();
    SavedObject.Builder object =
        named.addTo(naming.describe(named.definition, brief)).setKept(named.kept);
    return named.usedAsMetatable ? object.setRole(SavedObject.Role.CLASS) : object;
  }
}
