package dev.keepsake.tools.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import java.util.List;
import java.util.Set;

/**
 * Spells a game's names and texts in a stub, so that none of them becomes code or an annotation.
 */
final class LuaSource {
  private static final List<String> KEYWORDS =
      List.of(
          ("and break do else elseif end false for function goto if in local nil not or repeat"
                  + " return then true until while")
              .split(" ", -1));

  /** After {@code ---@field}, these are taken for who may see the field. */
  private static final Set<String> SCOPES = Set.of("public", "protected", "private", "package");

  private LuaSource() {}

  static boolean isName(String text) {
    return PathSyntax.isIdentifier(text) && !KEYWORDS.contains(text);
  }

  static String quoted(String text) {
    return Literals.quoted(text.getBytes(UTF_8));
  }

  /** A key, as a class or the type of a table lists it. */
  static String key(String name) {
    return isName(name) && !SCOPES.contains(name) ? name : "[" + quoted(name) + "]";
  }

  /** {@code help} must start with our own words. */
  static String global(String name, String type, String help) {
    return "\n---" + Literals.printable(help) + "\n---@type " + type + "\n" + name + " = nil\n";
  }

  /** {@code help} must start with our own words, or be empty. */
  static String field(String name, String type, String help) {
    return ("---@field " + key(name) + " " + type + " " + Literals.printable(help)).strip() + "\n";
  }
}
