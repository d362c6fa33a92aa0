package dev.keepsake.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationLogger;
import com.badlogic.gdx.backends.headless.mock.graphics.MockGraphics;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.SaveStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
final class GdxKeepsakeTest {
  private interface Play {
    void run(GdxKeepsake keepsake) throws Exception;
  }

  @TempDir Path saves;
  @TempDir Path scripts;
  private final List<String> logged = new ArrayList<>();

  @AfterEach
  void forgetTheApplication() {
    Gdx.app = null;
    Gdx.files = null;
  }

  /** Runs an application that plays inside {@code create}, and waits until it has exited. */
  private void launch(Supplier<KeepsakeBuilder> builder, Play play) throws Exception {
    CompletableFuture<Void> ended = new CompletableFuture<>();
    new HeadlessApplication(
        new ApplicationAdapter() {
          private Throwable failure;

          @Override
          public void create() {
            Gdx.app.setApplicationLogger(
                new HeadlessApplicationLogger() {
                  @Override
                  public void error(String tag, String message) {
                    logged.add(message);
                  }
                });
            try {
              play.run(GdxKeepsake.start(builder.get().saves(saves)));
            } catch (Exception | AssertionError e) {
              failure = e;
            }
            Gdx.app.exit();
          }

          @Override
          public void dispose() {
            var unused =
                failure == null ? ended.complete(null) : ended.completeExceptionally(failure);
          }
        });
    ended.get();
  }

  private static KeepsakeBuilder packed() {
    return GdxKeepsake.builder("Test", "packed");
  }

  @Test
  void theExitAutosavesAndTheNextRunContinues() throws Exception {
    launch(GdxKeepsakeTest::packed, keepsake -> keepsake.game().run("NewGame() Gold = 125"));
    assertThat(SaveStore.folder(saves).list())
        .extracting(save -> save.header().kind())
        .containsExactly(SaveHeader.Kind.AUTO);
    launch(
        GdxKeepsakeTest::packed,
        keepsake -> {
          String slot = keepsake.game().saves().loadNewest().orElseThrow().slot();
          assertThat(keepsake.game().run("return Gold, Flagship.speed")).hasToString("(125,7)");
          assertThat(keepsake.thumbnail(slot)).isEmpty();
          assertThat(keepsake.thumbnail("no such slot")).isEmpty();
        });
    assertThat(logged).isEmpty();
  }

  @Test
  void withNoGameOrWithAVetoTheExitSavesNothing() throws Exception {
    launch(GdxKeepsakeTest::packed, GdxKeepsake::endFrame);
    assertThat(logged).isEmpty();
    String veto = "NewGame() function OnMsg.CanSaveGameQuery(query) query.reason = 'a storm' end";
    launch(GdxKeepsakeTest::packed, keepsake -> keepsake.game().run(veto));
    assertThat(logged).singleElement().asString().contains("a storm");
    assertThat(SaveStore.folder(saves).list()).isEmpty();
  }

  private static void setFrameLength(float seconds) {
    Gdx.graphics =
        new MockGraphics() {
          @Override
          public float getDeltaTime() {
            return seconds;
          }
        };
  }

  @Test
  void timePassesInFramesOfPlayAndNotInMenusOrStalls() throws Exception {
    launch(
        GdxKeepsakeTest::packed,
        keepsake -> {
          keepsake.game().newGame();
          setFrameLength(0.125f);
          keepsake.endFrame();
          keepsake.endPausedFrame();
          assertThat(keepsake.game().threads().gameTime()).isEqualTo(125);
          setFrameLength(60);
          keepsake.endFrame();
          assertThat(keepsake.game().threads().gameTime()).isEqualTo(375);
        });
  }

  @Test
  void scriptsOnDiskReloadEvenInAMenu() throws Exception {
    Path main = Files.writeString(scripts.resolve("main.lua"), "Price = 1");
    launch(
        () -> GdxKeepsake.builder("Test", Gdx.files.absolute(scripts.toString())),
        keepsake -> {
          Files.writeString(main, "Price = 22");
          while (keepsake.game().globals().get("Price").toint() != 22) {
            Thread.sleep(5);
            keepsake.endPausedFrame();
          }
        });
    assertThat(logged).isEmpty();
  }

  @Test
  void aClasspathHandleGivesItsScripts() throws Exception {
    launch(
        () -> GdxKeepsake.builder("Test", Gdx.files.classpath("packed")),
        keepsake -> assertThat(keepsake.game().globals().get("Origin")).hasToString("class path"));
  }

  private static String origin(String folder) {
    try (Keepsake game = GdxKeepsake.builder("Test", folder).build()) {
      return game.globals().get("Origin").tojstring();
    }
  }

  @Test
  void withNoApplicationTheBuilderWorksAndStartSaysWhyItDoesNot() throws IOException {
    Files.writeString(scripts.resolve("any.lua"), "Origin = 'disk'");
    assertThat(origin(scripts.toString())).isEqualTo("disk");
    assertThat(origin("packed")).isEqualTo("class path");
    assertThatThrownBy(() -> origin("nowhere")).hasMessageContaining("has no \"nowhere\"");
    assertThatThrownBy(() -> GdxKeepsake.start(packed())).hasMessageContaining("from create()");
  }
}
