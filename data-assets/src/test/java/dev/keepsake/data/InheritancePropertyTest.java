package dev.keepsake.data;

import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.num;
import static dev.keepsake.data.Game.temporary;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares bases and tuning with a model in which the nearest asset that sets a field wins. */
class InheritancePropertyTest {
  private static final int ASSETS = 8;
  private static final List<String> FIELDS = List.of("speed", "knockback.force");

  private record Model(int[] bases, Map<String, Integer> files, Map<String, Integer> tuned) {
    int value(int asset, String field) {
      for (int at = asset; at != 0; at = bases[at]) {
        Integer value = tuned.getOrDefault(at + field, files.get(at + field));
        if (value != null) {
          return value;
        }
      }
      return field.equals("speed") ? 1 : 0;
    }
  }

  @Property(seed = "7", tries = 200)
  void anyOrderAgreesWithTheModel(@ForAll long seed, @ForAll boolean keep) throws IOException {
    Random random = new Random(seed);
    temporary(
        game -> {
          Model model = randomGame(game, random);
          DataAssets assets = game.open();
          assets.startPlay();
          for (int step = 0; step < 12; step++) {
            int asset = 1 + random.nextInt(ASSETS);
            String field = FIELDS.get(random.nextInt(2));
            int value = random.nextInt(4);
            assets.asset(id(asset)).tune(field, value);
            model.tuned.put(asset + field, value);
            agree(assets, model, 1 + random.nextInt(ASSETS));
          }
          assets.stopPlay();
          if (keep) {
            assets.keepTuning();
          } else {
            assets.discardTuning();
            model.tuned.clear();
          }
          DataAssets reopened = game.open();
          for (int asset = ASSETS; asset > 0; asset--) {
            agree(assets, model, asset);
            agree(reopened, model, asset);
          }
        });
  }

  private static Model randomGame(Game game, Random random) {
    Model model = new Model(new int[ASSETS + 1], new HashMap<>(), new HashMap<>());
    for (int asset = 1; asset <= ASSETS; asset++) {
      model.bases[asset] = random.nextInt(asset);
      StringBuilder text = new StringBuilder();
      for (String field : FIELDS) {
        if (random.nextInt(3) == 0) {
          int value = random.nextInt(4);
          model.files.put(asset + field, value);
          text.append(
              field.equals("speed") ? "speed=" + value : " knockback={force=" + value + "}");
        }
      }
      game.enemy(random.nextInt(10) + "/" + asset, asset, model.bases[asset], text.toString());
    }
    return model;
  }

  private static void agree(DataAssets assets, Model model, int asset) {
    for (String field : FIELDS) {
      assertThat(field(assets.asset(id(asset)), field)).isEqualTo(num(model.value(asset, field)));
    }
  }
}
