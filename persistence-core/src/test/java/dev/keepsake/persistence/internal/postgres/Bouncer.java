package dev.keepsake.persistence.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.postgresql.ds.PGSimpleDataSource;

/** A pgbouncer in transaction mode on a loopback port, which takes its sessions in turn. */
final class Bouncer implements AutoCloseable {
  private static final String SETTINGS =
      """
      [databases]
      * = host=127.0.0.1 port=%d
      [pgbouncer]
      listen_addr = 127.0.0.1
      listen_port = %d
      unix_socket_dir =
      auth_type = plain
      auth_file = users.txt
      pool_mode = transaction
      default_pool_size = 2
      server_round_robin = 1
      ignore_startup_parameters = extra_float_digits
      log_connections = 0
      log_disconnections = 0
      """;

  final PGSimpleDataSource source;
  private final Process process;

  Bouncer(Cluster cluster, String database) throws IOException {
    Optional<Path> folder = Cluster.folderWith("pgbouncer", Stream.of(Path.of("/usr/sbin")));
    assumeTrue(folder.isPresent() || System.getenv("CI") != null, "pgbouncer is not installed.");
    Path program =
        folder
            .orElseThrow(() -> new AssertionError("CI must install pgbouncer."))
            .resolve("pgbouncer");
    int port = Cluster.freePort();
    source = cluster.source(port, database);
    cluster.writeFile("users.txt", "\"game\" \"" + source.getPassword() + "\"\n");
    cluster.writeFile("pgbouncer.ini", SETTINGS.formatted(cluster.port(), port));
    process = cluster.launch(program, "pgbouncer.ini");
    BufferedReader log = process.inputReader(UTF_8);
    StringBuilder said = new StringBuilder();
    while (said.indexOf("process up") < 0) {
      String line = log.readLine();
      if (line == null) {
        throw new AssertionError("pgbouncer did not start:\n" + said);
      }
      said.append(line).append('\n');
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
