package dev.keepsake.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SavedValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlotsPageTest {
  @Test
  void theExamplesWork(@TempDir Path saves, @TempDir Path cache) throws IOException {
    Docs.assertExamplesAreIn("slots.md", SlotsPageTest.class);
    for (int day = 1; day <= 2; day++) {
      Map<String, Object> variables = Map.of("Gold", -day, "Hero", "Ada");
      SaveStore.folder(saves).write("main", Saves.of(Saves.header(day), new byte[] {7}, variables));
    }

    SaveStore store = SaveStore.folder(saves);
    List<SlotInfo> page = store.list(info -> info.problem() == null, SlotInfo.NEWEST_FIRST, 0, 20);
    SaveHeader header = page.get(0).header();
    Optional<byte[]> png = store.thumbnail(page.get(0).slot());
    assertThat(header.displayName()).isEqualTo("Day 2");
    assertThat(png).contains(new byte[] {7});

    Files.write(saves.resolve("main.sav"), new byte[0]);
    for (Generation generation : store.history("main")) {
      if (generation.intact()) {
        store.restore("main", generation.number());
        break;
      }
    }

    List<Integer> percents = new ArrayList<>();
    IntConsumer bar = percents::add;
    Catalog catalog = Catalog.of(store).withCache(cache);
    Catalog.Result debtors = catalog.find("Gold < 0", "Hero == 'Ada'");
    SavedValue gold = debtors.saves().get(0).variable("Gold").orElseThrow().value();
    Catalog.Result corpus = catalog.onePerShape((done, total) -> bar.accept(100 * done / total));
    assertThat(gold).isEqualTo(new SavedValue.Num(-1));
    assertThat(corpus.saves()).hasSize(1);
    assertThat(percents).containsExactly(100);
  }

  @Test
  void theFileNamesAreRight(@TempDir Path saves) {
    Map.of("day 2", "day 2.sav", "Main", "+main.sav", "a/é", "a%2f%c3%a9.sav", "con", "%63on.sav")
        .forEach(
            (slot, file) -> {
              SaveStore.folder(saves).write(slot, Saves.numbered(1));
              assertThat(saves.resolve(file)).exists();
            });
  }
}
