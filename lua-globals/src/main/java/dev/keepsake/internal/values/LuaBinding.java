package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.values.bind.WidgetBinding;
import org.luaj.vm2.LuaValue;

/** What {@code values.bind} returns, to stand for a prop of a widget. */
final class LuaBinding extends ScriptObject {
  final WidgetBinding binding;

  LuaBinding(WidgetBinding binding) {
    this.binding = binding;
  }

  @Override
  LuaValue field(String name) {
    return switch (name) {
      case "text" -> Texts.toLua(binding.text());
      case "number" -> valueOf(binding.number());
      case "flag" -> valueOf(binding.flag());
      default -> NIL;
    };
  }

  @Override
  public String tojstring() {
    return "a binding";
  }
}
