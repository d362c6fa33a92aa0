package dev.keepsake.persistence.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.Unlocks;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the contract of the stores leaves out. */
class StoredProfileTest {
  @TempDir Path folder;

  @Test
  void aStoreInMemoryMergesToo() {
    MemoryStore store = new MemoryStore();
    assertThat(Unlocks.in(store)).isEmpty();
    Unlocks.write(new StoredProfile(store, SaveLimits.DEFAULT), "red", 1);
    Unlocks.write(new StoredProfile(store, SaveLimits.DEFAULT), "blue", 1);
    assertThat(Unlocks.in(store)).containsExactly("red1", "blue1");
    assertThat(store.profile().history()).hasSize(1);
    assertThat(store.list()).isEmpty();
  }

  @Test
  void aStoreFromBeforeProfilesSaysThatItHasNoPlaceForOne() {
    SaveStore old =
        (SaveStore)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SaveStore.class},
                InvocationHandler::invokeDefault);
    StoredProfile.Opened opened = new StoredProfile(old, SaveLimits.DEFAULT).open();
    assertThat(opened.writable()).isFalse();
    assertThat(opened.problem()).contains("has no place for a profile", "Override its profile()");
    assertThatThrownBy(() -> Unlocks.write(new StoredProfile(old, SaveLimits.DEFAULT), "k", 1))
        .isInstanceOf(SaveException.class);
  }

  @Test
  void openingCreatesNothing() {
    assertThat(Unlocks.in(SaveStore.folder(folder.resolve("saves")))).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aProfileThatIsGoneComesBackFromItsGenerations() throws IOException {
    SaveStore store = SaveStore.folder(folder);
    Unlocks.write(new StoredProfile(store, SaveLimits.DEFAULT), "k", 1);
    Unlocks.write(new StoredProfile(store, SaveLimits.DEFAULT), "k", 2);
    Files.delete(folder.resolve("profile/profile.sav"));
    assertThat(new StoredProfile(store, SaveLimits.DEFAULT).open().problem())
        .contains("is gone", "is used instead");
    assertThat(Unlocks.in(store)).containsExactly("k1");
  }

  @Test
  void aLinkDoesNotLeadTheProfileElsewhere(@TempDir Path elsewhere) throws IOException {
    Files.createSymbolicLink(folder.resolve("profile"), elsewhere);
    assertThatThrownBy(
            () ->
                Unlocks.write(
                    new StoredProfile(SaveStore.folder(folder), SaveLimits.DEFAULT), "k", 1))
        .hasMessageContaining("is a symbolic link");
    assertThat(elsewhere).isEmptyDirectory();
  }
}
