package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Edits saves at random, in their JSON form. */
final class SaveEdits {
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*\"|-?[\\d.]+|true|false");

  private SaveEdits() {}

  static String json(byte[] save) throws IOException {
    StringWriter json = new StringWriter();
    SaveView.of(SaveFile.of(save)).exportJson(json);
    return json.toString();
  }

  static byte[] save(String json) throws IOException {
    return SaveView.importJson(new ByteArrayInputStream(json.getBytes(UTF_8)), SaveLimits.DEFAULT)
        .bytes();
  }

  /**
   * Replaces one token with another of the save's, with one of the words, or with a misspelling.
   */
  static byte[] mutate(byte[] save, Random random, List<String> words) throws IOException {
    String json = json(save);
    List<MatchResult> tokens = TOKEN.matcher(json).results().toList();
    MatchResult old = tokens.get(random.nextInt(tokens.size()));
    char[] other =
        (random.nextInt(3) == 0 ? old : tokens.get(random.nextInt(tokens.size())))
            .group()
            .toCharArray();
    if (!words.isEmpty() && random.nextInt(3) == 0) {
      other = ('"' + words.get(random.nextInt(words.size())) + '"').toCharArray();
    } else if (other.length > 12 && random.nextBoolean()) {
      other[1 + random.nextInt(other.length - 2)] = (char) ('A' + random.nextInt(26));
    }
    return save(
        new StringBuilder(json).replace(old.start(), old.end(), new String(other)).toString());
  }
}
