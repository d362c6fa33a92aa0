package dev.keepsake.qa.internal.objects;

import dev.keepsake.SaveSection;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Section;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.GameProbe;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaValue;

/** The fields of the Java objects that a save holds, and what its sections parse to. */
public final class JavaState {
  /**
   * The first place at which a field differs.
   *
   * @param field such as {@code Ship.hull}, or the path if no field leads there
   * @param swappedWith a field of the same object that has its value, and the reverse, or empty
   */
  public record Mismatch(
      String field, String path, String before, String after, String swappedWith) {}

  private final Node root = new Node("");
  private boolean seesAll = true;

  private JavaState() {}

  /**
   * Copies the state of a game that has just made this save.
   *
   * @param ignored fields to leave out, such as {@code Ship.label}
   */
  public static JavaState of(GameProbe probe, SaveFile save, Set<String> ignored) {
    JavaState state = new JavaState();
    state.root.ofLua = true;
    Manifest manifest = new BodyReader(save, probe.limits()).manifest();
    boolean anyObject =
        manifest.getObjectsList().stream()
            .map(SavedObject::getCodec)
            .anyMatch(
                codec ->
                    codec.equals(OwnCodecs.JAVA)
                        || !(codec.isEmpty() || codec.startsWith("keepsake.")));
    if (!anyObject && manifest.getSectionsCount() == 0) {
      return state;
    }
    Copier copier = new Copier(probe, ignored);
    if (anyObject) {
      probe.savedRoots().forEach((name, value) -> state.root.put(name, copier.copy(value)));
    }
    for (Section saved : manifest.getSectionsList()) {
      SaveSection<?> section = probe.sections().get(saved.getName());
      if (section != null) {
        state.root.put(
            PathSyntax.part("section", saved.getName()), copier.copy(parsed(section, saved)));
      }
    }
    state.seesAll = copier.seesAll();
    return state;
  }

  /**
   * What a section parses to. Its bytes are compared instead if the object cannot be seen into, or
   * if parsing fails, which the load reports.
   */
  private static Object parsed(SaveSection<?> section, Section saved) {
    try {
      Object value = section.parse(saved.getData().toByteArray(), saved.getVersion());
      return Copier.isOpaque(value) || value instanceof LuaValue
          ? saved.getData().asReadOnlyByteBuffer()
          : value;
    } catch (IOException | RuntimeException e) {
      return saved.getData().asReadOnlyByteBuffer();
    }
  }

  /** False if a codec saves an object that cannot be seen into, so that only its bytes can tell. */
  public boolean seesAll() {
    return seesAll;
  }

  public List<Mismatch> compareWith(JavaState other) {
    return new Comparison(root, other.root).mismatches();
  }

  /** Whether no field differs, and no value in the tables among and around the objects. */
  public boolean isSameAs(JavaState other) {
    return new Comparison(root, other.root).isSame();
  }
}
