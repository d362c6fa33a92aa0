package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A store that servers share allows a save over a slot once it hears that the slot was loaded. */
final class SharedSlotTest {
  private static final String GAME = "SavegameVersion = 2 function Act() end GameVar('Plan', {}) ";

  @TempDir Path saves;
  private final List<String> heard = new CopyOnWriteArrayList<>();

  @BeforeEach
  void anotherServerSaves() {
    try (Keepsake other = MemoryScripts.game(GAME).saves(saves).build()) {
      other.run("NewGame() Plan.next = Act SaveGame('main')");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SavegameVersion = 1, SavegameVersion 2",
    "Act = nil, Act",
    "function SavegameFixups.Broken() error(\"no luck\") end, no luck"
  })
  void aRefusedLoadDoesNotCount(String change, String reason) {
    String scripts =
        change.startsWith("SavegameVersion")
            ? GAME.replace("SavegameVersion = 2", change)
            : GAME + change;
    try (Keepsake game = MemoryScripts.game(scripts).saves(new ListeningStore()).build()) {
      assertThatThrownBy(() -> game.load("main")).hasMessageContaining(reason);
    }
    assertThat(heard).isEmpty();
  }

  @Test
  void aLoadCountsAfterTheOldGamesSavesAndBeforeTheNewOnes() {
    String scripts =
        GAME
            + """
            function OnMsg.DoneGame() SaveGameAsync('main') end
            function OnMsg.LoadGame() SaveGame('next') end
            """;
    try (Keepsake game = MemoryScripts.game(scripts).saves(new ListeningStore()).build()) {
      game.newGame();
      game.load("main");
      assertThat(heard).containsExactly("wrote main", "loaded main", "wrote next");
    }
  }

  private final class ListeningStore implements SaveStore {
    private final SaveStore folder = SaveStore.folder(saves);

    @Override
    public void write(String slot, SaveFile file) {
      folder.write(slot, file);
      heard.add("wrote " + slot);
    }

    @Override
    public Load beginLoad(String slot) {
      SaveFile file = folder.read(slot);
      return new Load() {
        @Override
        public SaveFile file() {
          return file;
        }

        @Override
        public void succeeded() {
          heard.add("loaded " + slot);
        }

        @Override
        public void foundDamaged() {
          heard.add("damaged " + slot);
        }
      };
    }

    @Override
    public SaveFile read(String slot) {
      heard.add("loaded " + slot);
      return folder.read(slot);
    }

    @Override
    public SaveFile read(String slot, int generation) {
      return folder.read(slot, generation);
    }

    @Override
    public List<SlotInfo> list() {
      return folder.list();
    }

    @Override
    public List<Generation> history(String slot) {
      return folder.history(slot);
    }

    @Override
    public boolean delete(String slot) {
      return folder.delete(slot);
    }
  }
}
