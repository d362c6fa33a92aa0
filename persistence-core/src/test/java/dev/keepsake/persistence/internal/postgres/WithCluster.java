package dev.keepsake.persistence.internal.postgres;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test class a PostgreSQL server of its own. */
abstract class WithCluster {
  static Cluster cluster;

  @BeforeAll
  static void startServer(@TempDir Path folder) throws Exception {
    cluster = new Cluster(folder);
  }

  @AfterAll
  static void stopServer() throws Exception {
    if (cluster != null) {
      cluster.kill();
      cluster = null;
    }
  }
}
