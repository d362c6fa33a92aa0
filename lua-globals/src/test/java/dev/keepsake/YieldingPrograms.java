package dev.keepsake;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Generates a function {@code Main} that yields in all manner of places, and reports to {@code
 * out}.
 */
final class YieldingPrograms {
  private static final String PRELUDE =
      """
      local total = 0
      local Lazy = {}
      for _, event in ipairs{ "add", "index", "concat", "len", "call" } do
        Lazy["__" .. event] = function() total = total + 1 return coroutine.yield(total) end
      end
      Lazy.__lt = function() return coroutine.yield(0) % 2 == 0 end
      local function lazy() return setmetatable({}, Lazy) end
      local function many(...) coroutine.yield(select("#", ...)) return ... end
      local function upTo(n) local i = 0 return function() i = i + 1 return i <= n and coroutine.yield(i) or nil end end
      """;

  /** In these, @ is an expression, $ a block, and ~ a local. */
  private static final List<String> STATEMENTS =
      List.of(
          "out(@)",
          "~ = @ % 1000",
          "out(@, many(@, nil, ...))",
          "total = (total + @) % 1000",
          "if @ % 2 == 0 then $ else $ end",
          "for a = 1, 2 do $ end",
          "for _, b in ipairs{ @, @ } do $ end",
          "for b in upTo(2) do $ end",
          "do local t, seen = { 1, x = 2, y = 3 }, 0 for key, n in pairs(t) do t[key] = nil seen = seen + n coroutine.yield(0) end out(seen) end",
          "do local n = 0 repeat local a = @ n = n + 1 $ until n == 2 end",
          "do local a = @ local function get() a = a + 1 return a end $ out(get(), a) end",
          "out(pcall(function(...) $ error(@ .. '!', 0) end, @))",
          "out(xpcall(function(...) $ error({ @ }) end, function(e) return e[1] end))",
          "do local inner = coroutine.wrap(function(...) coroutine.yield(a) coroutine.yield(b) end) out(inner()) $ out(inner()) end",
          "for word in ('x y'):gmatch('%a') do out(word) $ end",
          "do local fs = {} for i = 1, 2 do fs[i] = function() i = i + b return i end $ end out(fs[1](), fs[2](), fs[1]()) end");

  private static final List<String> EXPRESSIONS =
      List.of(
          "~",
          "7",
          "total",
          "coroutine.yield(@)",
          "(@ + @)",
          "(lazy() + @)",
          "lazy().x",
          "#lazy()",
          "lazy()(@)",
          "#('x' .. @ .. lazy() .. 'y')",
          "(lazy() <= lazy() and @ or @)",
          "#{ @, many(@, @) }",
          "math.max(@, @)",
          "select(2, pcall(many, @))");

  private final Random random;

  YieldingPrograms(Random random) {
    this.random = random;
  }

  String program() {
    return PRELUDE + "function Main(...) local a, b = 1, 2 " + expand("$ $", 4) + " end\n";
  }

  private String expand(String template, int depth) {
    return Pattern.compile("[@$~]")
        .matcher(template)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(
                    switch (hole.group()) {
                      case "~" -> random.nextBoolean() ? "a" : "b";
                      case "@" ->
                          "("
                              + expand(
                                  EXPRESSIONS.get(
                                      random.nextInt(depth <= 0 ? 3 : EXPRESSIONS.size())),
                                  depth - 1)
                              + ")";
                      default ->
                          expand(
                                  STATEMENTS.get(
                                      random.nextInt(depth <= 1 ? 4 : STATEMENTS.size())),
                                  depth - 1)
                              + ";";
                    }));
  }
}
