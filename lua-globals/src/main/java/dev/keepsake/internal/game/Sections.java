package dev.keepsake.internal.game;

import com.google.protobuf.ByteString;
import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.SaveSection;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The game's Java-side state in a save. */
public record Sections(List<Registered<?>> registered, Phase phase, Notices notices) {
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

    private Optional<Section> findIn(List<Section> saved) {
      return saved.stream().filter(each -> each.getName().equals(name)).findFirst();
    }

    /** Parses this section's part of a save, and returns what will put it in place. */
    private Runnable prepare(List<Section> saved) {
      Optional<T> state = findIn(saved).map(this::parse);
      return () -> {
        try {
          section.restore(state);
        } catch (RuntimeException e) {
          throw failed(e);
        }
      };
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

  /** A save's sections, read and ready to be put in place. */
  interface Parsed {
    /** Returns the report's names for the sections that the save lacks. */
    List<String> restore();
  }

  Parsed parse(List<Section> saved) {
    List<Runnable> steps = registered.stream().map(each -> each.prepare(saved)).toList();
    return () -> {
      phase.exclusively("by a section", () -> steps.forEach(Runnable::run));
      return registered.stream()
          .filter(each -> each.findIn(saved).isEmpty())
          .map(each -> PathSyntax.part("section", each.name))
          .toList();
    };
  }

  /** The saved sections that none of the registered ones reads. */
  List<Section> unclaimed(List<Section> saved) {
    return saved.stream()
        .filter(each -> registered.stream().noneMatch(one -> one.name.equals(each.getName())))
        .toList();
  }

  /**
   * Returns what gives each section back the state that it has now, and never throws.
   *
   * @param otherwise for one that cannot be saved now, as may be so before the first game
   */
  Runnable checkpoint(List<Section> otherwise) {
    List<Runnable> steps = new ArrayList<>();
    for (Registered<?> section : registered) {
      List<Section> then = stateOf(section, otherwise);
      steps.add(() -> putBack(section, then));
    }
    return () -> steps.forEach(Runnable::run);
  }

  private static List<Section> stateOf(Registered<?> section, List<Section> otherwise) {
    try {
      return List.of(section.save());
    } catch (KeepsakeException e) {
      return otherwise;
    }
  }

  private void putBack(Registered<?> section, List<Section> state) {
    try {
      phase.exclusively("by a section", section.prepare(state));
    } catch (KeepsakeException e) {
      notices.send(
          Notice.Kind.CALLBACK_FAILED, "A section could not be put back: " + Failures.describe(e));
    }
  }
}
