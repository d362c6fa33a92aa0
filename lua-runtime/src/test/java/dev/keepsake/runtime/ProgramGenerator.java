package dev.keepsake.runtime;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes random Lua programs from a grammar. They always end, and do nothing that Lua leaves open,
 * such as taking the length of a list with holes. Most operands have the right type.
 */
final class ProgramGenerator {
  private static final Pattern SYMBOL = Pattern.compile("@(\\w)");
  private static final int MAX_DEPTH = 6;

  /** By symbol, its expansions. The first, which is taken at the greatest depth, ends soon. */
  private static final Map<String, List<String>> GRAMMAR =
      Map.of(
          "v", List.of("a", "b", "c", "G", "t.x", "t.y", "t[1]"),
          "k", List.of("1", "2", "'x'", "'y'", "'z'", "2.5", "true", "@i"),
          "i", List.of("1", "2", "3", "7", "0", "-4", "300", "2147483647", "0.25", "1e15"),
          "n",
              List.of(
                  "@i",
                  "@v",
                  "@v",
                  "(@n + @n)",
                  "@n - @n",
                  "(@n * @n + 0)",
                  "(@n / 3)",
                  "(@n % 7)",
                  "(0 - @n)",
                  "#list",
                  "#(@s)",
                  "(@c and @n or @n)",
                  "math.floor(@n)",
                  "math.max(@n, @n)",
                  "(f(@n, @e))",
                  "o:add(@n).n",
                  "select('#', @m)",
                  "(o + @n)",
                  "(u[@k] and 1 or 2)",
                  "(out(@n))"),
          "s",
              List.of(
                  "'text'",
                  "s",
                  "''",
                  "(@s .. @s)",
                  "(@s .. @i .. @s)",
                  "(@s):sub(2, 5)",
                  "(@s):upper()",
                  "type(@e)",
                  "('%5.2f'):format(@n % 100)"),
          "c",
              List.of(
                  "true",
                  "false",
                  "nil",
                  "u[@k]",
                  "@n < @n",
                  "@n >= @n",
                  "@n > @n",
                  "@s <= @s",
                  "(@e) == (@e)",
                  "(@e) ~= (@e)",
                  "not (@c)",
                  "@c and @c",
                  "@c or @c",
                  "(@c or @c)"),
          "e",
              List.of(
                  "@i",
                  "@n",
                  "@n",
                  "@s",
                  "@c",
                  "(@e and @e)",
                  "(@e or @e)",
                  "{@m}",
                  "{x = @e, @e; [@k] = @e, @e}",
                  "u[@k]",
                  "(...)"),
          "m",
              List.of(
                  "@e",
                  "@e, @m",
                  "...",
                  "f(@n, @m)",
                  "table.unpack(list, 1, 3)",
                  "pcall(function(...) @b return @m end, @m)"),
          "b", List.of("@x", "@x @x", "@x @x @x", "@x @x @x @x"),
          "x",
              List.of(
                  "out(a, b, c);",
                  "out(@m);",
                  "@v = @n;",
                  "@v = @n;",
                  "@v, @v = @n, @n;",
                  "a, u[a % 2 == 0], b = @n, @e, @n, @m;",
                  "local a = @n;",
                  "local b, c, d = @n, @n, @m; out(d);",
                  "s = (@s):sub(1, 20);",
                  "u[@k] = @e;",
                  "u[@k] = nil;",
                  "table.insert(list, @n);",
                  "out(table.remove(list, 1));",
                  "if @c then @b end",
                  "if @c then @b elseif @c then @b else @b end",
                  "do @b end",
                  "for a = 1, 3 do @b if @c then break end @x end",
                  "for c = 2, 1, -0.5 do @b end",
                  "for _, b in ipairs {@n, @n} do @b end",
                  "for i = 1, 2 do local a = @n; if @c then goto skip end do @b end ::skip:: end",
                  "do local i = 0 while i < 2 and (@c) do i = i + 1; @b end end",
                  "do local i = 0 repeat i = i + 1; local b = i; @b until i > 1 or @c end",
                  "later[#later + 1] = function() a = a + 1; return a, b, c end;",
                  "later[#later + 1] = function() c = c + b; return c end;",
                  "local function g(a, ...) @b return @m end out(g(@n, @m));",
                  "for b in coroutine.wrap(function(...) coroutine.yield(1); out(pcall(function(...) @b end)); pcall(coroutine.yield, 2) end) do @x end",
                  "out(pcall(function(...) @x local r = u[@k]; local w = r.x + @n; @x end));",
                  "out(pcall(function(...) @x error(@s); end));"));

  private final Random random;

  ProgramGenerator(Random random) {
    this.random = random;
  }

  String program() {
    return expand(
        """
        local a, b, c, s, t, u, list, later = 1, 2, 3, 's', {4, x = 5, y = 6}, {}, {}, {}; G = 7
        local function f(n, ...) return n + 1, ... end
        local o = setmetatable({n = 0}, {__add = function(x, y) return x.n + y end,
          __index = {add = function(self, n) self.n = self.n + n return self end}})
        @b
        @b
        for _, call in ipairs(later) do out(call()) end
        return a, b, c, s, t, u, list, G
        """,
        0);
  }

  private String expand(String template, int depth) {
    return SYMBOL
        .matcher(template)
        .replaceAll(symbol -> Matcher.quoteReplacement(choose(symbol, depth)));
  }

  private String choose(MatchResult symbol, int depth) {
    List<String> choices = GRAMMAR.get(symbol.group(1));
    return expand(choices.get(depth >= MAX_DEPTH ? 0 : random.nextInt(choices.size())), depth + 1);
  }
}
