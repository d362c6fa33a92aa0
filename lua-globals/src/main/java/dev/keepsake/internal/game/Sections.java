package dev.keepsake.internal.game;

import com.google.protobuf.ByteString;
import dev.keepsake.KeepsakeException;
import dev.keepsake.SaveSection;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.spi.Failures;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The game's Java-side state in a save. */
public final class Sections {
  private Sections() {}

  /** A section as the builder was given it. */
  public record Registered<T>(String name, int version, SaveSection<T> section) {
    Section save() {
      try {
        ByteString data = ByteString.copyFrom(section.save());
        return Section.newBuilder().setName(name).setVersion(version).setData(data).build();
      } catch (IOException | RuntimeException e) {
        throw failed(e);
      }
    }

    /** Parses this section's part of a save, and returns what will put it in place. */
    Runnable prepare(List<Section> saved) {
      Optional<T> state =
          saved.stream().filter(each -> each.getName().equals(name)).findFirst().map(this::parse);
      return () -> section.restore(state);
    }

    private T parse(Section saved) {
      if (Integer.compareUnsigned(saved.getVersion(), version) > 0) {
        throw new KeepsakeException(
            "the section \""
                + name
                + "\" has version "
                + version
                + ", but the save has version "
                + Integer.toUnsignedString(saved.getVersion())
                + ".\nUpdate the game to load this save.");
      }
      try {
        return section.parse(saved.getData().toByteArray(), saved.getVersion());
      } catch (IOException | RuntimeException e) {
        throw failed(e);
      }
    }

    private KeepsakeException failed(Exception e) {
      return new KeepsakeException(
          "the section \"" + name + "\" failed: " + Failures.describe(e), e);
    }
  }

  /** The saved sections that none of the registered ones reads. */
  static List<Section> unclaimed(List<Section> saved, List<Registered<?>> registered) {
    return saved.stream()
        .filter(each -> registered.stream().noneMatch(one -> one.name.equals(each.getName())))
        .toList();
  }
}
