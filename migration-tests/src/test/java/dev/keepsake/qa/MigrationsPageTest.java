package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each recipe of the cookbook works as the page says, and the kit misses none that is left out. */
class MigrationsPageTest extends StudioTest {
  private static final Pattern RECIPE =
      Pattern.compile(
          "(?s)## ([^\n]*)\n\n```lua\n(.*?)```\n\n```lua\n(.*?)```\n\nAfter the load, `(.*?)`");

  private static final String SHOW =
      """
      function Show(value)
        if type(value) ~= "table" then return (tostring(value):gsub(": 0x.*", "")) end
        local parts = {}
        for key, each in pairs(value) do parts[#parts + 1] = key .. "=" .. Show(each) end
        return "{" .. table.concat(parts, ",") .. "}"
      end
      """;

  static Stream<Recipe> recipes() throws IOException {
    List<Recipe> recipes =
        RECIPE
            .matcher(Files.readString(Path.of("../docs/migrations.md")))
            .results()
            .map(
                found -> new Recipe(found.group(1), found.group(2), found.group(3), found.group(4)))
            .toList();
    assertThat(recipes).hasSize(9);
    return recipes.stream();
  }

  record Recipe(String title, String before, String after, String promise) {
    @Override
    public String toString() {
      return title;
    }
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void theRecipeWorks(Recipe recipe) {
    Studio.passes(studio.two(recipe.before, recipe.after).expect(recipe.promise), Check.LOADS);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void aSaveFromBeforeTheVariablesGetsTheirInitialValues(Recipe recipe) {
    studio.ship("", "first", "");
    String state = "Show({ " + String.join(", ", variables(recipe.after)) + " })";
    assertThat(studio.afterLoading("first", recipe.after + SHOW, state))
        .isEqualTo(studio.afterLoading("first", withoutMigration(recipe) + SHOW, state));
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void theRecipeWorksAfterAnEarlierRename(Recipe recipe) {
    String first = recipe.before;
    StringBuilder renames = new StringBuilder();
    for (String name : variables(recipe.before)) {
      first = first.replace('"' + name + '"', "\"First" + name + '"');
      renames.append(rename("First" + name, name));
    }
    studio.ship(first, "first", "");

    assertThat(studio.afterLoading("first", renames + recipe.after, recipe.promise))
        .isEqualTo("true");
  }

  @ParameterizedTest
  @MethodSource("fixupRecipes")
  void theRecipeWorksBeforeALaterRename(Recipe recipe) {
    String last = recipe.after;
    String promise = recipe.promise;
    for (String name : variables(recipe.after)) {
      last = last.replace('"' + name + '"', "\"Last" + name + '"') + rename(name, "Last" + name);
      promise = promise.replace(name, "Last" + name);
    }
    studio.ship(recipe.before, "first", "");
    assertThat(studio.afterLoading("first", last, promise)).isEqualTo("true");
  }

  @Test
  void aClassCanBeRenamedTwice() throws IOException {
    Recipe recipe =
        recipes().filter(each -> each.title.equals("Rename a class")).findFirst().orElseThrow();
    studio.ship(recipe.before, "first", "");
    studio.ship(recipe.after, "second", "");
    String last = recipe.after.replace("Colonist", "Citizen") + "Permanent('Colonist', Citizen)";
    for (String slot : List.of("first", "second")) {
      assertThat(studio.afterLoading(slot, last, "getmetatable(Leader) == Citizen"))
          .isEqualTo("true");
    }
  }

  static Stream<Recipe> fixupRecipes() throws IOException {
    return recipes().filter(each -> each.after.contains("SavegameFixups"));
  }

  /** The page's last rename, for other names. */
  private static String rename(String from, String to) {
    return """
        function SavegameFixups.%1$sBecomes%2$s(old)
          if old.%1$s == nil then return end
          old.%2$s = old.%1$s
          %2$s = old.%2$s
        end
        """
        .formatted(from, to);
  }

  private static List<String> variables(String game) {
    return Pattern.compile("GameVar\\(\"(\\w+)")
        .matcher(game)
        .results()
        .map(each -> each.group(1))
        .toList();
  }

  private static String withoutMigration(Recipe recipe) {
    return recipe.after.replaceFirst("(?s)-- The migration:.*", "");
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void theChangeFailsWithoutIt(Recipe recipe) {
    String careless = withoutMigration(recipe).replace("Fields{", "{");
    assertThat(studio.two(recipe.before, careless).run().passed()).isFalse();
  }
}
