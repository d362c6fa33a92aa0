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

  Cluster(Path folder) throws Exception {
    Optional<Path> found = programs();
    assumeTrue(found.isPresent() || System.getenv("CI") != null, "PostgreSQL is not installed.");
    this.programs = found.orElseThrow(() -> new AssertionError("CI must install PostgreSQL."));
    this.folder = folder;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path passwordFile = Files.writeString(folder.resolve("password"), password);
    if (ROOT) { // The server refuses to run as root.
      var user = folder.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(folder, user.lookupPrincipalByName("nobody"));
      Files.setOwner(passwordFile, user.lookupPrincipalByName("nobody"));
    }
    run("initdb", "-D", "data", "-U", "game", "-A", "password", "--pwfile=password", "--no-sync");
    start();
  }

  private static Optional<Path> programs() {
    File[] debian = new File("/usr/lib/postgresql").listFiles();
    return Stream.concat(
            Stream.ofNullable(debian).flatMap(Arrays::stream).map(v -> v.toPath().resolve("bin")),
            Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1)).map(Path::of))
        .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
        .findFirst();
  }

  /** The server's own default is unsafe here, so that only the store can make a commit last. */
  void start() throws Exception {
    String options =
        "-h 127.0.0.1 -k '' -p "
            + port
            + " -c fsync=off -c synchronous_commit=off"
            + " -c wal_writer_delay=10s -c default_transaction_isolation=serializable";
    run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options);
  }

  /** Ends the server as a crash would. */
  void kill() throws Exception {
    run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
  }

  /** Connections to an empty schema. */
  PGSimpleDataSource newSchema() throws SQLException {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl("jdbc:postgresql://127.0.0.1:" + port + "/postgres?sslmode=disable");
    source.setUser("game");
    source.setPassword(password);
    source.setCurrentSchema("test" + ++schemas);
    try (Connection connection = source.getConnection()) {
      new Sql(connection).execute("CREATE SCHEMA test" + schemas);
    }
    return source;
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
