package dev.keepsake.tools.live.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keepsake.files.SafeFiles;
import dev.keepsake.files.TemporaryFile;
import dev.keepsake.files.UserFolders;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How to reach a running game. Each open endpoint has a file of this in the user's cache folder,
 * which no other user can read.
 *
 * @param game the folder of its scripts
 * @param workingFolder where it was started
 * @param opened in milliseconds since 1970
 */
public record Announcement(
    long pid, int port, String token, String game, String workingFolder, long opened) {
  /** Allows for the start time of a process, which the system gives only roughly. */
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(30);

  private static final int CONNECT_MILLIS = 2000;
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Tells the user's tools of a server in this process. */
  public static Announcement publish(LocalServer server, String game) throws IOException {
    Announcement made =
        new Announcement(
            ProcessHandle.current().pid(),
            server.port(),
            server.token(),
            game,
            Path.of("").toAbsolutePath().toString(),
            Instant.now().toEpochMilli());
    Path folder = Files.createDirectories(folder());
    FileAttribute<?>[] ownerOnly = {};
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      for (Path each : List.of(folder, UserFolders.cache())) {
        Files.setPosixFilePermissions(each, PosixFilePermissions.fromString("rwx------"));
      }
      ownerOnly =
          new FileAttribute<?>[] {
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
          };
    }
    try (TemporaryFile draft =
        TemporaryFile.write(folder, JSON.writeValueAsBytes(made), ownerOnly)) {
      draft.moveTo(made.file());
    }
    made.file().toFile().deleteOnExit();
    return made;
  }

  /** This user's games, oldest first. The files of those that were killed are removed. */
  public static List<Announcement> running() {
    List<Announcement> games = new ArrayList<>();
    File[] files = folder().toFile().listFiles((unused, name) -> name.endsWith(".json"));
    for (File file : requireNonNullElse(files, new File[0])) {
      read(file).ifPresent(games::add);
    }
    games.sort(Comparator.comparingLong(Announcement::opened));
    return games;
  }

  private static Optional<Announcement> read(File file) {
    try {
      Announcement game = JSON.readValue(file, Announcement.class);
      if (game != null && game.isAlive() && game.listens()) {
        return Optional.of(game);
      }
      Files.deleteIfExists(file.toPath());
      return Optional.empty();
    } catch (IOException removedOrNotOurs) {
      return Optional.empty();
    }
  }

  /**
   * Whether the game's process exists. One that started after the endpoint opened is another, which
   * has been given the same id.
   */
  private boolean isAlive() {
    Instant latest = Instant.ofEpochMilli(opened).plus(CLOCK_SLACK);
    return ProcessHandle.of(pid)
        .filter(process -> process.info().startInstant().filter(latest::isBefore).isEmpty())
        .isPresent();
  }

  /**
   * Whether the port is open. {@link #isAlive} alone is not enough: a killed process exists until
   * its parent has noticed.
   */
  private boolean listens() throws IOException {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(
          new InetSocketAddress(InetAddress.getAllByName(LocalServer.HOST)[0], port),
          CONNECT_MILLIS);
      return true;
    } catch (ConnectException refused) {
      return false;
    }
  }

  private static Path folder() {
    return UserFolders.cache().resolve("games");
  }

  private Path file() {
    return folder().resolve(pid + "-" + port + ".json");
  }

  public void withdraw() throws IOException {
    SafeFiles.delete(file());
  }

  /** The address of the game's inspector, with the token. */
  public URI page() {
    return LocalServer.page(port, token);
  }

  /** Names the game, and keeps the token out of messages. */
  @Override
  public String toString() {
    return game + " (process " + pid + ", port " + port + ")";
  }
}
