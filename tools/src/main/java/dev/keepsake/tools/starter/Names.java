package dev.keepsake.tools.starter;

import java.text.Normalizer;
import java.util.Locale;
import javax.lang.model.SourceVersion;

/**
 * What a project is called in each place, after its folder.
 *
 * @param title for the window and the folder of saves, such as {@code Émile's Game 2}
 * @param artifact for the build and the jar, such as {@code emiles-game-2}
 * @param javaPackage such as {@code com.example.emilesgame2}
 */
record Names(String title, String artifact, String javaPackage) {
  private static final int LONGEST_ARTIFACT = 60;

  static Names of(String folder) {
    String title =
        Normalizer.normalize(folder, Normalizer.Form.NFC)
            .replaceAll("[\\p{Cc}\\p{Z}]+", " ")
            .strip();
    String artifact = artifact(title);
    String word = artifact.replace("-", "");
    return new Names(
        title.isEmpty() ? "Game" : title,
        artifact,
        "com.example." + (SourceVersion.isName(word) ? word : "game" + word));
  }

  private static String artifact(String title) {
    // Upper case first, since it spells ß as SS.
    String words =
        Normalizer.normalize(title, Normalizer.Form.NFKD)
            .toUpperCase(Locale.ROOT)
            .toLowerCase(Locale.ROOT)
            .replaceAll("['’\\p{M}\\p{L}&&[^a-z]]", "")
            .replaceAll("[^a-z0-9]+", " ")
            .strip();
    String kept = words.substring(0, Math.min(words.length(), LONGEST_ARTIFACT)).strip();
    return kept.isEmpty() ? "game" : kept.replace(' ', '-');
  }
}
