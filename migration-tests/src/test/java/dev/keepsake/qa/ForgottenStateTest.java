package dev.keepsake.qa;

import static dev.keepsake.qa.Studio.passes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** State that a game forgets to save, beside the caches that look much like it. */
class ForgottenStateTest extends StudioTest {
  private static final String COMMON =
      """
      GameVar("Gold", 0)
      GameVar("Units", {})
      function Hire(n) table.insert(Units, { id = #Units + 1, hp = n }) Msg("Hired", Units[#Units]) end
      """;

  static Stream<String> forgotten() {
    return Stream.of(
        "local count| local count = 0 function Act() count = count + 1 end",
        "local count| local count = 0 function OnMsg.Hired() count = count + 1 end function Act() end",
        "local NextId<local id>| NextId = (function() local id = 0 return function() id = id + 1 return id end end)() function Act() Gold = NextId() end",
        "global Weather| Weather = 'sun' function Act() Weather = 'rain' end",
        "global Last| function Act(n) Last = n end",
        "global Best| Best = 0 function Act(n) Best = math.max(Best, n) end",
        "global Opened| Opened = false function Act() if not Opened then Opened = true end end",
        "global Lit| Lit = false function Act() Lit = not Lit end",
        "global Winner| function Act(n) Winner = Winner or n end",
        "global Boss.hp| function Act(n) Boss = Boss or { hp = 9 } Boss.hp = Boss.hp - n end",
        "global Log[2]| function Act() Log = Log or {} table.insert(Log, 'x') end",
        "definition Log[1]| Log = {} function Act() table.insert(Log, 'x') end",
        "definition log[1]| local log = {} function Act(n) log[#log + 1] = n end",
        "definition seen[1]| local seen = {} function Act(n) if not seen[n] then seen[n] = true end end",
        "definition uses[1]| local uses = {} function Act(n) uses[n] = (uses[n] or 0) + 1 end",
        "definition paid[1]| local paid = {} function Act(n) if not paid[n] then paid[n] = n * 2 Gold = Gold + n end end",
        "definition rolls[1]| local rolls = {} function Act(n) rolls[n] = rolls[n] or math.random(1000) end",
        "definition Items.sword.stats.damage| Items = { sword = { stats = { damage = 1 } } } function Act() local s = Items.sword.stats s.damage = s.damage + 1 end",
        "definition Items.sword| Items = { sword = {} } function Act() Items.sword = nil end",
        "definition Items.sword<metatable>| Items = { sword = {} } Rusty = { __index = {} } function Act() setmetatable(Items.sword, Rusty) end",
        "local target| local target function Act() target = Units[1] end",
        "local units| local units function OnMsg.NewGame() units = Units end function Act() end");
  }

  @ParameterizedTest
  @MethodSource("forgotten")
  void isNamedWithItsFile(String example) {
    String[] parts = example.split("\\|", 2);
    Failure failure =
        Studio.caught(studio.one(COMMON + parts[1], "Act", "Hire"), Check.FORGOTTEN_STATE);
    assertThat(failure.summary().replaceFirst("(uses|paid|rolls)\\[\\d", "$1[1"))
        .isEqualTo("play changes the " + parts[0] + ", which no save holds");
    assertThat(failure.message()).contains("--> new.lua:4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local memo = {} function Act(n) if not memo[n] then memo[n] = n * n end Gold = Gold + memo[n] end",
        "Memo = {} function Act(n) Memo[n] = Memo[n] or { cost = n } Gold = Gold + Memo[n].cost end",
        "local memo = {} local function fib(n) local v = memo[n] if v == nil then v = n < 2 and n or fib(n - 1) + fib(n - 2) memo[n] = v end return v end function Act(n) Gold = fib(n + 5) end",
        "local even = {} function Act(n) if even[n] == nil then even[n] = n % 2 == 0 end Gold = even[n] and 1 or 2 end",
        "local memo = {} function Act(n) memo[n] = memo[n] or {} memo[n][#Units] = memo[n][#Units] or n + #Units Gold = memo[n][#Units] end",
        "local memo = setmetatable({}, { __index = function(t, k) local v = k * 2 rawset(t, k, v) return v end }) function Act(n) Gold = Gold + memo[n] end",
        "local memo = setmetatable({}, { __index = function(t, k) t[k] = k * 2 return t[k] end }) function Act(n) Gold = Gold + memo[n] end",
        "local names = setmetatable({}, weak_keys_meta) function Act() for _, u in ipairs(Units) do names[u] = 'u' .. u.id end end",
        "local names = {} function Act() for _, u in ipairs(Units) do names[u] = names[u] or 'u' .. u.id end end",
        "local primes function Act(n) if not primes then primes = {} for i = 1, 3 do table.insert(primes, i * 2 + 1) end end Gold = primes[n] end",
        "function Act(n) Table = Table or { 1, 2, 3 } Gold = Table[n] end",
        "local built, squares = false, {} function Act(n) if not built then for i = 1, 3 do squares[i] = i * i end built = true end Gold = squares[n] end",
        "local squares = {} function Act(n) if #squares == 0 then for i = 1, 3 do squares[i] = i * i end end Gold = squares[n] end",
        "local squares = {} function Act(n) if not next(squares) then for i = 1, 3 do squares[i] = i * i end end Gold = squares[n] end",
        "local dirty, total = true, 0 function OnMsg.Hired() dirty = true end function OnMsg.NewGame() dirty = true end function Act() if dirty then total = #Units * 2 dirty = false end Gold = total end",
        "local total function OnMsg.Hired() total = nil end function OnMsg.NewGame() total = nil end function Act() total = total or #Units Gold = total end",
        "local key, value function Act(n) if key ~= n then key, value = n, n * n end Gold = value end",
        "local memo = {} function OnMsg.Hired() memo = {} end function OnMsg.NewGame() memo = {} end function Act(n) memo[n] = memo[n] or n + #Units Gold = memo[n] end",
        "Items = { { id = 'a' } } function Act() local item = Items[1] item.label = item.label or item.id:upper() end",
        "local stats = {} function Act(n) stats[n] = stats[n] or { power = n } table.insert(Units, { id = 0, stats = stats[n] }) end",
        "local compiled function Act(n) compiled = compiled or function(x) return x + 1 end Gold = compiled(n) end",
        "ById = {} local function index() ById = {} for _, u in ipairs(Units) do ById[u.id] = u end end OnMsg.NewGame = index OnMsg.LoadGame = index function OnMsg.Hired(u) ById[u.id] = u end function Act(n) Gold = ById[n] and ById[n].hp or 0 end",
        "local count = 0 GameVar('Count', 0) function OnMsg.SaveGameStart() Count = count end function OnMsg.LoadGame() count = Count end function Act() count = count + 1 end",
        "Unit = {} function Unit:new() self.__index = self return setmetatable({}, self) end GameVar('One', false) function Act() One = Unit:new() end",
        "Items = Permanent('Items', { sword = { cost = 1 } }) GameVar('Held', Items.sword) function Act() Held.cost = 2 end",
        "Unit = { made = 0 } GameVar('One', false) function Act() Unit.__index = Unit One = setmetatable({}, Unit) Unit.made = Unit.made + 1 end",
        "Hero = { hp = 1 } GameVar('Me', function() return Hero end) function Act(n) Me.hp = n end",
        "Stats = { runs = {} } PersistableGlobals.Stats = true function Act(n) table.insert(Stats.runs, n) end",
        "local memo = {} function Act(n) Gold = coroutine.wrap(function() memo[n] = memo[n] or n * 2 coroutine.yield(memo[n]) end)() end",
        "Hover = { at = {} } PersistableGlobals.Hover = false function Act(n) Hover.at.x = n end",
        "function Act(n) Gold = Gold + AsyncRand(9) + math.random(9) + os.time() % 7 + os.clock() end"
      })
  void aCacheIsNoFault(String game) {
    passes(studio.one(COMMON + game, "Act", "Hire"), Check.FORGOTTEN_STATE);
  }

  @ParameterizedTest
  @MethodSource("forgotten")
  void theLineThatKeepsItOutSettlesIt(String example) {
    String game = COMMON + example.split("\\|", 2)[1];
    String message =
        Studio.caught(studio.one(game, "Act", "Hire"), Check.FORGOTTEN_STATE).message();
    String line =
        message.substring(message.indexOf("To keep it out: ") + "To keep it out: ".length());
    assertThat(studio.one(game + "\n" + line, "Act", "Hire").run().failures())
        .noneMatch(each -> each.check() == Check.FORGOTTEN_STATE);
  }

  @Test
  void aModuleThatPlayRequiresIsNoFault() {
    studio.write("late.lua", "Prices = { 1, 2, 3 } function Price(n) return Prices[n] end");
    passes(
        studio.one(COMMON + "function Act(n) require 'late' Gold = Price(n) end", "Act"),
        Check.FORGOTTEN_STATE);
  }

  @Test
  void aModulesTableIsNamedWithTheFileThatMadeIt() {
    studio.write("stats.lua", "return {\n  kills = 0 }");
    Compatibility kit =
        studio.one(
            "local stats = require 'stats'\nfunction Act() stats.kills = stats.kills + 1 end",
            "Act");
    Studio.says(
        Studio.caught(kit, Check.FORGOTTEN_STATE),
        """
        error[Forgotten state]: play changes the definition require("stats").kills, which no save holds
          --> new.lua:2
          It is 1 when the game is saved, and a fresh start loses that.
          require("stats") is made at stats.lua:1.
          steps: NewGame
                 act (random gave 1)
                 save, and load after a fresh start
          fix:   To save it: GameState(require("stats"))
                 To keep it out: Transient(require("stats"))
        """);
  }

  @Test
  void thePlayFilesOwnLocalsAreNotTheGames() {
    Path play =
        studio.write("own.lua", "local n = 0 return { count = function() n = n + 1 Gold = n end }");
    passes(studio.one(COMMON).play(play), Check.SAME_FUTURE);
  }
}
