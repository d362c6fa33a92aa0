package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.persistence.Catalog;
import dev.keepsake.persistence.SaveStore;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a game that depends on this module carries. */
final class DependenciesTest {
  @Test
  void theCatalogWorksWithoutMapDb(@TempDir Path saves, @TempDir Path cache) {
    assertThatThrownBy(() -> Class.forName("org.mapdb.DB"))
        .isInstanceOf(ClassNotFoundException.class);
    try (Keepsake game =
        Keepsake.builder().scripts(new MemoryScripts("GameVar('Gold', -1)")).saves(saves).build()) {
      game.newGame();
      game.save("debtor");
    }
    assertThat(Catalog.of(SaveStore.folder(saves)).withCache(cache).find("Gold < 0").saves())
        .hasSize(1);
  }
}
