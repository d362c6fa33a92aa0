package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each recipe of the cookbook works as the page says, and the kit misses none that is left out. */
class MigrationsPageTest extends StudioTest {
  private static final Pattern RECIPE =
      Pattern.compile(
          "(?s)## ([^\n]*)\n\n```lua\n(.*?)```\n\n```lua\n(.*?)```\n\nAfter the load, `(.*?)`");

  static Stream<Recipe> recipes() throws IOException {
    List<Recipe> recipes =
        RECIPE
            .matcher(Files.readString(Path.of("../docs/migrations.md")))
            .results()
            .map(
                found -> new Recipe(found.group(1), found.group(2), found.group(3), found.group(4)))
            .toList();
    assertThat(recipes).hasSize(6);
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
  void theChangeFailsWithoutIt(Recipe recipe) {
    String careless =
        recipe.after.replaceFirst("(?s)-- The migration:.*", "").replace("Fields{", "{");
    assertThat(studio.two(recipe.before, careless).run().passed()).isFalse();
  }
}
