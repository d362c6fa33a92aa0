package dev.keepsake.qa.internal.boot;

import dev.keepsake.GameProvider;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.KeepsakeException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** The one {@link GameProvider} of a class path. Each builder comes from a new object of it. */
public final class LoadedProvider implements GameProvider {
  private static final String FILE = "META-INF/services/" + GameProvider.class.getName();

  private final GameLoader loader;
  private final ServiceLoader.Provider<GameProvider> provider;

  public LoadedProvider(List<Path> classPath) {
    loader = new GameLoader(classPath);
    List<ServiceLoader.Provider<GameProvider>> found;
    try {
      found = ServiceLoader.load(GameProvider.class, loader).stream().toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new KeepsakeException(
          "Cannot load the class that %s names: %s.\n%s"
              .formatted(
                  FILE,
                  String.valueOf(e.getMessage()).replace(GameProvider.class.getName() + ": ", ""),
                  remedy(
                      e,
                      "It must be on the class path, be public, implement GameProvider, and have a public constructor that takes nothing.")),
          e);
    }
    if (found.isEmpty()) {
      throw new KeepsakeException(
          "The class path offers no game: it has no %s.\nImplement GameProvider, and put that class's full name in this file among the game's resources."
              .formatted(FILE));
    } else if (found.size() > 1) {
      throw new KeepsakeException(
          "The class path offers %d games: %s.\nLeave one of them on it, or in %s."
              .formatted(
                  found.size(),
                  found.stream()
                      .map(each -> each.type().getName())
                      .collect(Collectors.joining(", ")),
                  FILE));
    }
    provider = found.get(0);
  }

  @Override
  public KeepsakeBuilder get() {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    KeepsakeBuilder builder;
    try {
      builder = provider.get().get();
    } catch (RuntimeException | ServiceConfigurationError | LinkageError e) {
      boolean wrapped =
          e instanceof ServiceConfigurationError || e instanceof ExceptionInInitializerError;
      throw failed(wrapped ? Objects.requireNonNullElse(e.getCause(), e) : e);
    } finally {
      thread.setContextClassLoader(usual);
    }
    if (builder == null) {
      throw new KeepsakeException(
          provider.type().getName() + ".get returned null.\nReturn a new Keepsake.builder().");
    }
    return builder.beforeScripts(game -> loader.showTo(game.globals()));
  }

  private KeepsakeException failed(Throwable failure) {
    if (failure instanceof ExceptionInInitializerError && failure.getCause() != null) {
      return failed(failure.getCause());
    }
    return new KeepsakeException(
        "%s cannot make its builder: %s%s.\n%s"
            .formatted(
                provider.type().getName(),
                failure,
                place(failure).orElse(""),
                remedy(failure, "It must work with no window open, and any number of times.")),
        failure);
  }

  /** Explains a failure of a game's own Java code. It is empty for any other. */
  public static Optional<String> explain(Throwable failure) {
    return place(failure)
        .map(
            place ->
                "The game's Java code failed: "
                    + failure
                    + place
                    + ".\n"
                    + remedy(failure, "JAVA_OPTS=-Dkeepsake.trace=true gives the whole trace."));
  }

  private static Optional<String> place(Throwable failure) {
    return GameLoader.placeOf(failure)
        .map(call -> ", at " + call.getFileName() + ":" + call.getLineNumber());
  }

  private static String remedy(Throwable failure, String usual) {
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    if (cause instanceof UnsupportedClassVersionError) {
      return "Point JAVA_HOME at the Java that the game is built for.";
    } else if (failure instanceof NoClassDefFoundError || cause instanceof NoClassDefFoundError) {
      return "Add the jar that has this class to the class path.";
    }
    return usual;
  }
}
