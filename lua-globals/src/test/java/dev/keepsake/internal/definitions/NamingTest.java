package dev.keepsake.internal.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Which paths a definition gets, and where they lead after a patch. F stands for a new function.
 */
final class NamingTest {
  private static Surveyed run(String script) {
    return Surveyed.of(script.replaceAll("\\bF\\b", "function() end"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Default = false Plans = { Attack = F } Default = Plans.Attack | Default | Plans.Attack, Default
      Items = { { id = "axe", name = "Axe", use = F } } | Items[1].use | Items[id="axe"].use, Items[name="Axe"].use
      Items = { { id = "twin" }, { id = "twin" } } | Items[2] | Items[2]
      Codes = { [404] = F, ["a b"] = F } | Codes["a b"] | Codes["a b"]
      Shop = setmetatable({}, { __call = F }) | getmetatable(Shop).__call | Shop<metatable>.__call
      do local Unit = {} function New() return Unit end end | New() | New<local Unit>
      Rules = { speed = {} } Permanent("Laws", Rules) | Rules.speed | Laws.speed, Rules.speed
      Old = {} New = {} Permanent("Old", New) | Old | _G.Old
      """)
  void theBestPathComesFirst(String script, String value, String paths) {
    assertThat(String.join(", ", run(script).pathsOf(value))).isEqualTo(paths);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Plans = { Attack = F, Flee = F } Default = Plans.Flee | Plans.Attack
      Plans = { Assault = F, Flee = F } Default = Plans.Assault | Plans.Assault
      Plans = { Flee = F } Default = Plans.Flee | nil
      Plans = { Attack = {} } | nil
      Tactics = { Attack = F } Permanent("Plans", Tactics) | Tactics.Attack
      """)
  void aPathLeadsToTheSameThingOrToNothing(String patch, String expected) {
    Surveyed patched = run(patch);
    Surveyed first = run("Plans = { Attack = F, Flee = F } Default = Plans.Attack");
    assertThat(first.resolveIn(patched, "Default")).isSameAs(patched.get(expected));
  }

  @Test
  void whatASaveMayNotNameIsNoDefinition() {
    Surveyed game = run("Tools = { quit = os.exit, files = io, round = math.floor }");
    assertThat(game.get("Tools.quit")).isNull();
    assertThat(game.get("Tools.files")).isNull();
    assertThat(game.get("Tools.round")).isNotNull();
  }
}
