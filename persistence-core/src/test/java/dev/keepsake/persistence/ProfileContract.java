package dev.keepsake.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.Envelope;
import dev.keepsake.persistence.spi.StoredProfile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every store does for the profile. {@link StoreContract} adds the slots. */
public abstract class ProfileContract {
  protected SaveStore store;

  /** Opens the test's store. Each call gives another object, over the same saves. */
  protected abstract SaveStore open() throws Exception;

  protected SaveStore openForAnotherThread() throws Exception {
    return open();
  }

  /** Changes a generation's bytes behind the store's back. */
  protected abstract void tamper(String slot, SaveFile generation, byte[] bytes) throws Exception;

  /** The damaged saves that have been set aside. */
  protected abstract List<byte[]> setAside() throws Exception;

  @BeforeEach
  void openStore() throws Exception {
    store = open();
  }

  private void unlock(int count) {
    StoredProfile profile = new StoredProfile(store, SaveLimits.DEFAULT);
    IntStream.rangeClosed(1, count).forEach(n -> Unlocks.write(profile, "k", n));
  }

  private byte[] damage(int generation) throws Exception {
    SaveFile file = store.profile().read(generation);
    tamper("profile", file, Saves.flipped(file));
    return Saves.flipped(file);
  }

  @Test
  void theProfileIsNoSlot(@TempDir Path cache) {
    assertThat(new StoredProfile(store, SaveLimits.DEFAULT).open())
        .isEqualTo(new StoredProfile.Opened(null, null, true));
    unlock(1);
    assertThat(store.list()).isEmpty();
    assertThat(store.listForRotation()).isEmpty();
    assertThat(Catalog.of(store).withCache(cache).find("Unlocks").saves()).isEmpty();
    for (String slot :
        List.of("profile", "Profile", "profile/profile", "../profile/profile", ".")) {
      assertThat(store.history(slot)).isEmpty();
      assertThat(store.delete(slot)).isFalse();
      store.write(slot, Saves.numbered(1));
      assertThat(store.delete(slot)).isTrue();
    }
    assertThat(Unlocks.in(store)).containsExactly("k1");

    store.write("profile", Saves.numbered(1));
    assertThat(store.profile().delete()).isTrue();
    assertThat(Unlocks.in(store)).isEmpty();
    assertThat(Saves.generations(store, "profile")).containsExactly(1);
  }

  @Test
  void theProfileHasGenerationsAndAWriteThatChangesNothingAddsNone() {
    unlock(6);
    new StoredProfile(store, SaveLimits.DEFAULT).write(Unlocks.of(), Unlocks.of("k2"));
    ProfileStore profile = store.profile();
    assertThat(profile.history())
        .extracting(each -> Unlocks.in(profile.read(each.number())).size())
        .containsExactly(6, 5, 4, 3);
    profile.restore(3);
    assertThat(Unlocks.in(store)).hasSize(3);
    assertThat(Unlocks.in(profile.read(1))).hasSize(6);
    assertThatThrownBy(() -> profile.read(9))
        .hasMessageStartingWith("Cannot read " + profile + ": there is no such generation.");
  }

  @Test
  void gamesThatUnlockAtOnceKeepAll() throws Exception {
    List<Callable<Object>> games = new ArrayList<>();
    for (String prefix : List.of("a", "b", "c")) {
      StoredProfile own = new StoredProfile(openForAnotherThread(), SaveLimits.DEFAULT);
      games.add(
          Executors.callable(
              () -> IntStream.rangeClosed(1, 4).forEach(n -> Unlocks.write(own, prefix, n))));
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Object> game : threads.invokeAll(games)) {
        game.get();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(Unlocks.in(store)).hasSize(12);
  }

  @Test
  void aDamagedProfileIsSetAsideForTheNewestIntactOne() throws Exception {
    unlock(3);
    byte[] damaged = damage(0);
    damage(1);
    StoredProfile.Opened opened = new StoredProfile(store, SaveLimits.DEFAULT).open();
    assertThat(Unlocks.in(opened.file())).containsExactly("k1");
    assertThat(opened.writable()).isTrue();
    assertThat(opened.problem())
        .isEqualTo(
            """
            Cannot read %s: the save is damaged: its body does not match its checksum.
            The copy from 2030-01-01T00:00:01Z is used instead. The damaged one is set aside.""",
            store.profile());
    assertThat(Unlocks.in(store)).containsExactly("k1");
    unlock(6);
    assertThat(setAside()).containsExactly(damaged);
    assertThat(store.profile().listSetAside()).extracting(SlotInfo::damaged).containsExactly(true);
  }

  @Test
  void aProfileWithRightChecksumsAndNoSenseIsSetAsideToo() throws Exception {
    byte[] nonsense = Envelope.wrap(Saves.header(1), new byte[0], List.of(new byte[9]));
    store.profile().overwrite(SaveFile.of(nonsense));
    StoredProfile.Opened opened = new StoredProfile(store, SaveLimits.DEFAULT).open();
    assertThat(opened.file()).isNull();
    assertThat(opened.writable()).isTrue();
    assertThat(opened.problem()).contains("damaged", "starts afresh", "set aside");
    assertThat(new StoredProfile(store, SaveLimits.DEFAULT).open())
        .isEqualTo(new StoredProfile.Opened(null, null, true));
    unlock(6);
    assertThat(Unlocks.in(store)).hasSize(6);
    assertThat(setAside()).containsExactly(nonsense);
  }

  @Test
  void damageWhileTheGameRunsLosesNothingThatItWrote() throws Exception {
    unlock(1);
    StoredProfile profile = new StoredProfile(store, SaveLimits.DEFAULT);
    Unlocks.write(profile, "mine", 1);
    byte[] damaged = damage(0);
    Unlocks.write(profile, "mine", 2);
    assertThat(Unlocks.in(store)).containsExactly("k1", "mine1", "mine2");
    assertThat(setAside()).containsExactly(damaged);
  }

  @Test
  void aProfileThatCannotBeReadIsNeverWrittenOver() throws Exception {
    unlock(2);
    assertUnwritable(
        new StoredProfile(store, new SaveLimits(8, 1)), SaveException.Reason.TOO_LARGE);
    SaveFile current = store.profile().read(0);
    tamper("profile", current, Saves.newer(current));
    assertUnwritable(new StoredProfile(store, SaveLimits.DEFAULT), SaveException.Reason.TOO_NEW);
    assertThat(store.profile().history())
        .extracting(Generation::intact)
        .containsExactly(false, true);
    assertThat(setAside()).isEmpty();
  }

  protected static void assertUnwritable(StoredProfile profile, SaveException.Reason reason) {
    StoredProfile.Opened opened = profile.open();
    assertThat(opened.file()).isNull();
    assertThat(opened.writable()).isFalse();
    assertThat(opened.problem()).contains("profile", "left as it is");
    assertThatThrownBy(() -> Unlocks.write(profile, "new", 1))
        .isInstanceOfSatisfying(SaveException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
