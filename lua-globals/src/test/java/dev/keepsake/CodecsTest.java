package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;

/** Userdata codecs. */
final class CodecsTest {
  private static final String GAME = "GameVar('State', {}) GameVar('Seen', {}, weak_keys_meta)";

  /** Lists with the same items are {@code equals}, which must not make them one. */
  private static final class Notes extends ArrayList<String> {
    private static final long serialVersionUID = 1;
  }

  private static final UserdataCodec<Notes> CODEC =
      new UserdataCodec<>() {
        @Override
        public byte[] encode(Notes notes) throws IOException {
          if (notes.contains("bad")) {
            throw new IOException("no ink");
          }
          return String.join(",", notes).getBytes(UTF_8);
        }

        @Override
        public LuaValue decode(byte[] data, int version) {
          return LuaValue.userdataOf(notes(new String(data, UTF_8) + "@" + version));
        }
      };

  private static Notes notes(String text) {
    Notes notes = new Notes();
    notes.add(text);
    return notes;
  }

  private static KeepsakeBuilder withCodec(int version) {
    return MemoryScripts.game(GAME).codec("notes", version, Notes.class, CODEC);
  }

  private static byte[] saveHolding(KeepsakeBuilder builder, Object... objects) {
    try (Keepsake game = builder.build()) {
      game.newGame();
      for (Object object : objects) {
        game.globals().get("State").checktable().insert(0, LuaValue.userdataOf(object));
        game.globals().get("Seen").set(LuaValue.userdataOf(object), LuaValue.TRUE);
      }
      return game.saveToBytes();
    }
  }

  @Test
  void userdataKeepsTheIdentityOfItsObject() {
    Notes shared = notes("a");
    byte[] save = saveHolding(withCodec(1), shared, shared, notes("a"));
    try (Keepsake game = withCodec(2).build()) {
      game.load(save);
      LuaValue state = game.globals().get("State");
      assertThat(state.get(1).touserdata())
          .isEqualTo(List.of("a@1"))
          .isSameAs(state.get(2).touserdata())
          .isNotSameAs(state.get(3).touserdata());
      assertThat(game.globals().get("Seen").checktable().keyCount()).isEqualTo(2);
    }
  }

  @Test
  void aBackgroundSaveEncodesUserdataAtTheCall() {
    GatedStore store = new GatedStore();
    try (Keepsake game = withCodec(1).saves(store).build()) {
      game.newGame();
      Notes notes = notes("then");
      game.globals().set("State", LuaValue.userdataOf(notes));
      var first = game.saveAsync("blocks");
      var second = game.saveAsync("a");
      notes.add("later");
      store.open();
      assertThat(List.of(first.join(), second.join())).containsExactly("blocks", "a");
      game.load("a");
      assertThat(game.globals().get("State").touserdata()).isEqualTo(List.of("then@1"));
    }
  }

  @Test
  void userdataThatCannotBeEncodedFailsTheSave() {
    assertThatThrownBy(() -> saveHolding(withCodec(1), notes("bad"), new Object()))
        .hasMessage(
            """
            Cannot save State[1]: the codec "notes" failed: java.io.IOException: no ink.
            Mend the codec.
            Cannot save State[2]: the class java.lang.Object is not savable, and has no codec.
            Make the field transient, or write its mapping: savable(Savable.of(Object.class).mappedBy(...)).\
            """);
  }

  @Test
  void aMissingOrOlderCodecFailsTheLoad() {
    byte[] save = saveHolding(withCodec(2), notes("a"));
    try (Keepsake older = withCodec(1).build();
        Keepsake none = MemoryScripts.game(GAME).build()) {
      assertThatThrownBy(() -> older.load(save))
          .hasMessage(
              """
              Cannot load the bytes: the codec "notes" has version 1, but the save has version 2, \
              which State[1] needs.
              Update the game to load this save.\
              """);
      assertThatThrownBy(() -> none.load(save))
          .hasMessageStartingWith("Cannot load the bytes: the codec \"notes\" is not registered");
    }
  }

  @Test
  void userdataThatTheScriptsHoldIsADefinition() {
    Object texture = new Object();
    KeepsakeBuilder builder =
        MemoryScripts.game(GAME)
            .beforeScripts(game -> game.globals().set("Grass", LuaValue.userdataOf(texture)));
    try (Keepsake game = builder.build()) {
      game.load(saveHolding(builder, texture));
      assertThat(game.globals().get("State").get(1).touserdata()).isSameAs(texture);
    }
  }
}
