package org.luaj.vm2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.runtime.Vm;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Our strings and numbers, used from Java through LuaJ's API. */
class JavaSideTest {
  @Test
  void textIsRealUtf8() {
    String text = "é€🐉";
    assertThat(LuaValue.valueOf(text).m_bytes).isEqualTo(text.getBytes(UTF_8));
    assertThat(LuaValue.valueOf(text).tojstring()).isEqualTo(text);
    assertThat(new Buffer().append(text).tostring()).isEqualTo(LuaValue.valueOf(text));
    assertThat(LuaValue.valueOf(text).isValidUtf8()).isTrue();
    assertThat(LuaValue.valueOf(text).substring(0, 3).isValidUtf8()).isFalse();
  }

  @Test
  void aScriptInAJavaStringKeepsItsEmojiWhereverTheyFall() {
    Globals globals = Vm.create().globals();
    String text = "🐉x".repeat(100);
    assertThat(globals.load("return '" + text + "'").call()).isEqualTo(LuaValue.valueOf(text));
    assertThat(
            globals
                .load("return luajava.newInstance('java.lang.StringBuilder', '🐉'):toString()")
                .call())
        .isEqualTo(LuaValue.valueOf("🐉"));
  }

  @Test
  void arithmeticAgreesForEveryFormOfANumber() {
    List<LuaValue> forms =
        List.of(
            LuaValue.valueOf(7),
            LuaValue.valueOf(-2),
            LuaValue.valueOf(2.5),
            LuaValue.valueOf(-0.75),
            LuaValue.valueOf("7"),
            LuaValue.valueOf(" 2.5 "));
    for (LuaValue a : forms) {
      for (LuaValue b : forms) {
        double x = a.checkdouble();
        double y = b.checkdouble();
        assertThat(
                Stream.of(a.add(b), a.sub(b), a.mul(b), a.div(b), a.mod(b), a.neg())
                    .map(LuaValue::todouble))
            .containsExactly(x + y, x - y, x * y, x / y, x - Math.floor(x / y) * y + 0, -x);
        if (a.type() == b.type() && a instanceof LuaNumber) {
          assertThat(List.of(a.lt_b(b), a.lteq_b(b), a.gt_b(b), a.gteq_b(b), a.eq_b(b)))
              .containsExactly(x < y, x <= y, x > y, x >= y, x == y);
        }
      }
    }
  }

  @Test
  void stringsCompareJoinAndConvert() {
    LuaString a = LuaValue.valueOf("a");
    LuaString accented = LuaValue.valueOf("é");
    assertThat(
            List.of(
                a.lt_b(accented),
                a.lteq_b(a),
                a.gt_b(accented),
                accented.gteq_b(a),
                a.eq_b(LuaValue.valueOf("a")),
                a.isnumber()))
        .containsExactly(true, true, false, true, true, false);
    assertThat(a.concat(LuaValue.valueOf(1 / 3.0)).concat(accented))
        .hasToString("a0.33333333333333é");
    assertThat(LuaValue.valueOf(1).concat(a)).hasToString("1a");
    assertThat(LuaValue.valueOf("0x10").checkint()).isEqualTo(16);
    assertThatThrownBy(a::checkint).hasMessage("bad argument: number expected, got string");
    assertThatThrownBy(() -> a.lt_b(LuaValue.ONE))
        .hasMessage("attempt to compare string with number");
  }
}
