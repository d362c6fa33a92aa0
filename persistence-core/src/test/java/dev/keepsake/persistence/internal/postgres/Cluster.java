package dev.keepsake.persistence.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.postgresql.ds.PGSimpleDataSource;

/** A PostgreSQL server of the tests' own, on a loopback port. */
final class Cluster {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path programs;
  private final Path folder;
  private final String password = UUID.randomUUID().toString();
  private final int port;
  private int schemas;
  private int databases;

  Cluster(Path folder) throws Exception {
    Optional<Path> found = programs();
    assumeTrue(found.isPresent() || System.getenv("CI") != null, "PostgreSQL is not installed.");
    this.programs = found.orElseThrow(() -> new AssertionError("CI must install PostgreSQL."));
    this.folder = folder;
    this.port = freePort();
    handOver(folder);
    writeFile("password", password);
    run("initdb", "-D", "data", "-U", "game", "-A", "password", "--pwfile=password", "--no-sync");
    start();
  }

  private static Optional<Path> programs() {
    File[] debian = new File("/usr/lib/postgresql").listFiles();
    return folderWith(
        "initdb",
        Stream.ofNullable(debian).flatMap(Arrays::stream).map(v -> v.toPath().resolve("bin")));
  }

  /** Looks for a program where Debian puts it, and then on the path. */
  static Optional<Path> folderWith(String program, Stream<Path> debian) {
    return Stream.concat(
            debian,
            Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1)).map(Path::of))
        .filter(folder -> Files.isExecutable(folder.resolve(program)))
        .findFirst();
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  int port() {
    return port;
  }

  void writeFile(String name, String text) throws IOException {
    handOver(Files.writeString(folder.resolve(name), text));
  }

  /** The servers refuse to run as root. */
  private static void handOver(Path path) throws IOException {
    if (ROOT) {
      var users = path.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(path, users.lookupPrincipalByName("nobody"));
    }
  }

  /** The server's own default is unsafe here, so that only the store can make a commit last. */
  void start() throws Exception {
    String options =
        "-h 127.0.0.1 -k '' -p "
            + port
            + " -c wal_level=logical -c fsync=off -c synchronous_commit=off"
            + " -c wal_writer_delay=10s -c default_transaction_isolation=serializable";
    run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options);
  }

  /** Ends the server as a crash would. */
  void kill() throws Exception {
    run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
  }

  /** Connections to an empty schema. */
  PGSimpleDataSource newSchema() throws SQLException {
    PGSimpleDataSource source = source(port, "postgres");
    source.setCurrentSchema("test" + ++schemas);
    try (Connection connection = source.getConnection()) {
      new Sql(connection).execute("CREATE SCHEMA test" + schemas);
    }
    return source;
  }

  /** Connections to an empty database. */
  PGSimpleDataSource newDatabase() throws SQLException {
    String name = "game" + ++databases;
    try (Connection connection = source(port, "postgres").getConnection()) {
      new Sql(connection).execute("CREATE DATABASE " + name);
    }
    return source(port, name);
  }

  /** Connections to this server's port, or to that of something in front of it. */
  PGSimpleDataSource source(int through, String database) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl("jdbc:postgresql://127.0.0.1:" + through + "/" + database + "?sslmode=disable");
    source.setUser("game");
    source.setPassword(password);
    return source;
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    Process process = launch(programs.resolve(program), arguments);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  /** Starts a program in the server's folder, as the server's user. */
  Process launch(Path program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.add(program.toString());
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
  }
}
