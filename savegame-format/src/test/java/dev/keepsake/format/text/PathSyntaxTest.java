package dev.keepsake.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PathSyntaxTest {
  @Test
  void everyOldSpellingBecomesTodays() {
    assertThat(
            List.of(
                "S.t.<metatable>.k",
                "S['a\"b'].<key 2>",
                "P[\"odd\\010\\255\"]",
                "require(\"a.<b\").f"))
        .map(PathSyntax::respelled)
        .containsExactly(
            "S.t<metatable>.k",
            "S[\"a\\\"b\"]<key 2>",
            "P[\"odd\\n\\xFF\"]",
            "require(\"a.<b\").f");
  }

  @Property(seed = "1", tries = 300)
  void aQuotedKeyIsOneStepAndReadsBack(@ForAll byte[] key) {
    String step = "[" + Literals.quoted(key) + "]";
    assertThat(PathSyntax.end(step + ".next", 0)).isEqualTo(step.length());
    assertThat(PathSyntax.respelled(step)).isEqualTo(step);
    assertThat(Literals.unquoted(Literals.quoted(key))).isEqualTo(key);
  }
}
