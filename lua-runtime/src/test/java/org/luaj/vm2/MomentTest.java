package org.luaj.vm2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.runtime.References;
import dev.keepsake.runtime.Vm;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MomentTest {
  private static final String LARGE_TABLE = "T = {} for i = 1, 1e4 do T[i] = -i end return T";

  private final Vm game = newGame();
  private final Vm other = newGame();

  private static Vm newGame() {
    Vm vm = Vm.create();
    vm.makeGame();
    return vm;
  }

  private static LuaValue run(Vm vm, String source) {
    return vm.load(source.getBytes(UTF_8), "game.lua").call();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "T[1] = 0",
        "T[1] = nil",
        "rawset(T, 1, 0)",
        "table.insert(T, 1, 0)",
        "table.remove(T, 1)",
        "table.sort(T)",
        "setmetatable(T, {}) T[1] = 0",
        "debug.setmetatable(T, {__mode = 'v'}) T[1] = 0"
      })
  void theImageOfALargeTableOutlastsItsOwnGamesWrite(String write) {
    LuaTable table = run(game, LARGE_TABLE).checktable();
    try (Moment moment = game.beginMoment(() -> {})) {
      TableImage image = moment.look(table);
      run(game, write);
      moment.checkImages();
      assertThat(table.get(1)).isNotEqualTo(LuaValue.MINUSONE);
      assertThat(image.item(0)).isEqualTo(LuaValue.MINUSONE);
    }
  }

  @Test
  void anotherGamesWriteToALargeTableIsFoundEvenAfterTheLook() {
    LuaTable table = run(game, LARGE_TABLE).checktable();
    other.globals().set("T", table);
    try (Moment moment = game.beginMoment(() -> {})) {
      moment.look(table);
      run(other, "T[1] = 0");
      assertThatThrownBy(moment::checkImages)
          .hasMessageContaining("Give each game tables of its own");
    }
  }

  @Test
  void theReaderMayLookAtATableOfItsOwnWhileOtherGamesSave() {
    try (Moment moment = game.beginMoment(() -> {})) {
      LuaTable own = new LuaTable();
      try (Moment unused = other.beginMoment(() -> {})) {
        own.rawset(1, LuaValue.TRUE);
      }
      assertThat(moment.look(own).item(0)).isEqualTo(LuaValue.TRUE);
    }
  }

  @Test
  void joiningUpvaluesDoesNotChangeWhatAClosureHeld() {
    LuaValue first = run(game, "First = {} return First");
    LuaValue closure =
        run(
            game,
            """
            local first, second = First, {}
            function GetFirst() return first end
            function GetSecond() return second end
            return GetFirst""");
    List<LuaValue> held = new ArrayList<>();
    Moment[] moment = new Moment[1];
    Runnable read =
        () -> {
          References.forEach(closure, moment[0], (kind, key, field, target) -> held.add(target));
          moment[0].close();
        };
    moment[0] = game.beginMoment(read);
    run(game, "debug.upvaluejoin(GetFirst, 1, GetSecond, 1)");
    if (game.isInMoment()) {
      read.run();
    }
    assertThat(held).containsExactly(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"debug.setmetatable(T, {})", "Words()"})
  void aLibraryFunctionLeavesNoCopyInAnotherGamesMoment(String write) {
    run(game, "T, Words = {}, ('a b'):gmatch('%a')");
    try (Moment unused = other.beginMoment(() -> {})) {
      run(game, write);
    }
    assertThat(
            List.of(
                game.globals().get("T").checktable(),
                Vm.stateOfMatches(game.globals().get("Words"))))
        .allMatch(table -> table.placeInMoment == 0);
  }
}
