package dev.keepsake;

import dev.keepsake.internal.objects.Registry;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class for {@link KeepsakeBuilder#savable(Savable)}, with what its annotations do not say. */
public final class Savable<T> {
  private final Class<T> type;
  private final @Nullable String name;
  private final List<String> formerNames;
  private final @Nullable Mapping<T> mapping;

  private Savable(
      Class<T> type,
      @Nullable String name,
      List<String> formerNames,
      @Nullable Mapping<T> mapping) {
    this.type = type;
    this.name = name;
    this.formerNames = formerNames;
    this.mapping = mapping;
  }

  /** Starts with what {@link KeepsakeBuilder#savable(Class...)} would register. */
  public static <T> Savable<T> of(Class<T> type) {
    return new Savable<>(type, null, List.of(), null);
  }

  /** What saves call the class. The default is its {@code @JsonTypeName}, or its simple name. */
  public Savable<T> named(String inSaves) {
    return new Savable<>(type, inSaves, formerNames, mapping);
  }

  /** What older saves call it. */
  public Savable<T> formerly(String... names) {
    return new Savable<>(
        type, name, Stream.concat(formerNames.stream(), Stream.of(names)).toList(), mapping);
  }

  /** Saves the fields that a mapping gives, in place of the class's own. */
  public Savable<T> mappedBy(Mapping<T> byHand) {
    return new Savable<>(type, name, formerNames, byHand);
  }

  void addTo(Registry registry) {
    registry.add(type, name, formerNames, mapping);
  }
}
