package dev.keepsake.values.bind;

import static dev.keepsake.values.Writer.SCRIPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.values.Entity;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WidgetTest {
  private final Entity car = new NamedValues().engine().add(7, "car");
  private final Bindings bindings = new Bindings();

  private WidgetBinding bind(Map<String, ?> options) {
    return new WidgetBinding(car, "v", options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %d rpm | 3215.7 | 3215 rpm
          %d | -3.9 | -3
          %d | -0.5 | 0
          %d | 1099511627776 | 1099511627776
          %d | NaN | nan
          %03d | -5 | -05
          [%-4d] | 5 | [5   ]
          [%+4d] | 5 | [  +5]
          %.3d | 5 | 005
          %.1f | 0.25 | 0.2
          %.2f | 1.005 | 1.00
          %.0f%% | 99.6 | 100%
          %%%f | 1.5 | %1.500000
          %.1f | -Infinity | -inf
          %x | 255.9 | ff
          %04X | 255 | 00FF
          %g | 0 | 0
          %g | 100000 | 100000
          %g | 1234567 | 1.23457e+06
          %g | 999999.5 | 1e+06
          %g | 0.00001 | 1e-05
          %s | 3200 | 3200
          %s | 0.30000000000000004 | 0.3
          %.3s | 3215.7 | 321
          """)
  void formatsAsCDoes(String format, double value, String text) {
    car.set("v", value, SCRIPT);
    assertThat(bind(Map.of("format", format)).text()).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rpm", "%d %d", "%q", "%d%", "%%", "%999d", "%n", ""})
  void refusesABadFormat(String format) {
    assertThatThrownBy(() -> bind(Map.of("format", format)))
        .hasMessage(
            "Cannot bind \"v\" on car (entity 7): format must be text with one conversion (%d,"
                + " %.1f, %s, %x or %g; %% for a % sign), but is \""
                + format
                + "\".");
  }

  @Test
  void showsOtherKinds() {
    car.set("v", true, SCRIPT);
    assertThat(bind(Map.of()).text()).isEqualTo("true");
    assertThat(bind(Map.of("format", "%d", "scale", 100)).text()).isEqualTo("100");
    assertThat(bind(Map.of("scale", -1, "offset", 1)).flag()).isFalse();
    car.remove("v");
    car.set("v", new Vector(1, 2.5, 3), SCRIPT);
    assertThat(bind(Map.of("scale", 2)).text()).isEqualTo("2, 5, 6");
    assertThat(bind(Map.of("format", "(%d)")).text()).isEqualTo("(1, 2, 3)");
    car.remove("v");
    car.set("v", "%d N", SCRIPT);
    assertThat(bind(Map.of("format", "gear %d")).text()).isEqualTo("gear %d N");
    assertThat(bind(Map.of("fallback", 4)).number()).isEqualTo(4);
  }

  @Test
  void aScreenIsResolvedAtEachRead() {
    WidgetBinding plain = bind(Map.of());
    Map<String, Object> props =
        Map.of(
            "text",
            plain,
            "title",
            bind(Map.of("format", "%d km/h", "scale", 3.6, "fallback", "--")),
            "value",
            bind(Map.of("offset", 1)),
            "max",
            bind(Map.of("scale", 2, "fallback", 9)),
            "visible",
            plain,
            "colour",
            "red");
    bindings.registerScreen(
        "dash",
        Map.of("type", "panel", "children", List.of(Map.of("type", "bar", "props", props))));
    Widget bar = bindings.screen("dash").orElseThrow().children().get(0);

    assertThat(bar.type()).isEqualTo("bar");
    assertThat(bar.props())
        .isEqualTo(
            Map.of(
                "text", "", "title", "--", "value", 0.0, "max", 9.0, "visible", false, "colour",
                "red"));
    car.set("v", 10.5, SCRIPT);
    assertThat(Stream.of("text", "title", "value", "max", "visible").map(bar::prop))
        .containsExactly("10.5", "37 km/h", 11.5, 21.0, true);
  }

  @Test
  void refusesABadTree() {
    Map<String, ?> child = Map.of("type", "label", "props", Map.of("colour", bind(Map.of())));
    assertThatThrownBy(
            () -> bindings.registerScreen("dash", Map.of("type", "a", "children", List.of(child))))
        .hasMessage(
            "Cannot register screen \"dash\": children[1].props.colour cannot be bound. These"
                + " props can: checked, enabled, header, max, min, placeholder, text, title,"
                + " value, visible.");
    Map<String, Object> loop = new HashMap<>(Map.of("type", "panel"));
    loop.put("children", List.of(loop));
    assertThatThrownBy(() -> bindings.registerScreen("dash", loop))
        .hasMessage(
            "Cannot register screen \"dash\": it is deeper than the limit of 200 levels, or holds"
                + " itself.");
    assertThat(bindings.screen("dash")).isEmpty();
  }
}
