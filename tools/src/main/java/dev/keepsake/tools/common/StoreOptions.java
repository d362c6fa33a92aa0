package dev.keepsake.tools.common;

import dev.keepsake.persistence.SaveStore;
import java.nio.file.Path;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where saves are kept. A command takes them as a picocli {@code Mixin}. */
public final class StoreOptions {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  private CommandSpec command;

  @Option(
      names = "--saves",
      paramLabel = "DIR|URL",
      description = "A folder of saves, or a jdbc:postgresql: URL. The default is ./saves.")
  private String saves = "saves";

  @Option(
      names = "--owner",
      paramLabel = "OWNER",
      description = "The player or world whose saves to use. A database needs one.")
  private @Nullable String owner;

  /** Returns a new store for the folder or the database. It holds nothing open. */
  public SaveStore store() {
    return open(saves, owner, "--owner");
  }

  /** Returns a second store. Whichever of its place and its owner is null is the first one's. */
  public SaveStore otherStore(
      @Nullable String otherSaves, @Nullable String otherOwner, String ownerOption) {
    String place = Objects.requireNonNullElse(otherSaves, saves);
    return open(place, otherOwner == null && isUrl(place) ? owner : otherOwner, ownerOption);
  }

  /** The folder or URL, without any password. */
  public String place() {
    return isUrl(saves) ? Passwords.hide(saves).replace("?...", "") : saves;
  }

  /** Whether an argument is meant as a database's URL, rightly spelt or not. */
  public static boolean isUrl(String argument) {
    return Passwords.URL.matcher(argument).matches();
  }

  private SaveStore open(String place, @Nullable String ownedBy, String ownerOption) {
    if (!isUrl(place)) {
      if (ownedBy != null) {
        throw wrong(ownerOption + " is for a database, and " + place + " is a folder.");
      }
      return SaveStore.folder(Path.of(place));
    }
    PGSimpleDataSource source = Database.at(place);
    if (source == null) {
      throw wrong("Write the database's URL as jdbc:postgresql://HOST:PORT/DATABASE?user=USER.");
    } else if (ownedBy == null) {
      throw wrong("A database needs " + ownerOption + ": the player or world whose saves to use.");
    }
    return SaveStore.postgres(source, ownedBy);
  }

  private ParameterException wrong(String message) {
    return new ParameterException(command.commandLine(), message);
  }

  /**
   * A class of its own, so that only a command that uses a database waits for the driver to load.
   */
  private static final class Database {
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    /** Returns null for a malformed URL. */
    static @Nullable PGSimpleDataSource at(String url) {
      // The driver logs a malformed URL in full, and takes "user:password@host" for a host.
      DRIVER_LOG.setLevel(Level.OFF);
      try {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(url);
        return url.matches("(?s)[^?]*[@;&].*") ? null : source;
      } catch (RuntimeException e) {
        return null;
      }
    }
  }
}
