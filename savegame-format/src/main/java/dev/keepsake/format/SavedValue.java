package dev.keepsake.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.internal.view.TextNode;
import dev.keepsake.format.spi.Hashes;
import dev.keepsake.format.text.Literals;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Lua value as a save holds it. Scalars are equal by value, and the rest by identity. {@code
 * toString()} gives one short line, which is safe to print.
 *
 * <p>Its kinds are those below. It is not sealed, because ProGuard drops interfaces from the
 * permitted ones, and a shrunk game could then not read its profile.
 */
public interface SavedValue {
  /** What Lua's {@code type} would say, such as {@code "number"}. */
  String type();

  /** An unset variable, a hole in a sequence, or an absent key. */
  enum Nil implements SavedValue {
    NIL;

    @Override
    public String type() {
      return "nil";
    }

    @Override
    public String toString() {
      return "nil";
    }
  }

  /** A boolean. */
  record Bool(boolean value) implements SavedValue {
    @Override
    public String type() {
      return "boolean";
    }

    @Override
    public String toString() {
      return String.valueOf(value);
    }
  }

  /** A number. NaN equals NaN here. */
  record Num(double value) implements SavedValue, Comparable<Num> {
    @Override
    public String type() {
      return "number";
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Num number && compareTo(number) == 0;
    }

    @Override
    public int hashCode() {
      return Double.isNaN(value) ? 0 : (int) Hashes.of(value);
    }

    @Override
    public int compareTo(Num other) {
      return Double.compare(value, other.value);
    }

    @Override
    public String toString() {
      return Literals.number(value);
    }

    /**
     * As {@link #toString}, but a float that this shortens is written as Java does: {@code 0.1f}.
     */
    public String asInJava() {
      String asFloat = (float) value + "f";
      return (float) value == value && asFloat.length() < toString().length()
          ? asFloat
          : toString();
    }
  }

  /** A string, which in Lua is any bytes. */
  interface Text extends SavedValue {
    /** The string that has this text in UTF-8. */
    static Text of(String text) {
      return new TextNode(text.getBytes(UTF_8));
    }

    /** The string that has a copy of these bytes. */
    static Text of(byte[] bytes) {
      return new TextNode(bytes.clone());
    }

    /** A copy of the bytes. */
    byte[] bytes();

    /** The bytes read as UTF-8, with U+FFFD for those that are not. */
    String value();

    /** The whole string in quotes, as Lua source, and safe to print. */
    String literal();
  }

  /** A table, or what is saved as one: a closure, a coroutine or a Java object. */
  interface Table extends SavedValue {
    /** Identifies the table within its save: the path {@code <table 7>} leads to number 7. */
    int number();

    /** What Lua's {@code #} would say. */
    int length();

    /** The sequence, which may have holes. */
    List<SavedValue> items();

    /** The keys outside the sequence, in the order of {@code pairs}. */
    List<SavedValue> keys();

    /** A value for each of {@link #keys}. */
    List<SavedValue> values();

    /** The value at a key, or nil. This searches {@link #keys}. */
    SavedValue get(SavedValue key);

    /** A {@link Table}, an {@link External} or nil. */
    SavedValue metatable();

    /** If the table was one of the scripts' definitions, its names, the best first. */
    List<String> names();

    /**
     * For the fields or items of a Java object, its class, such as {@code Ship} or {@code
     * ArrayList}.
     */
    Optional<String> javaClass();

    /** One short line for a value that this holds. */
    default String textOf(SavedValue held) {
      return held instanceof Num number && javaClass().isPresent()
          ? number.asInJava()
          : held.toString();
    }
  }

  /**
   * A function, class or userdata that is saved by name, or by one of the game's codecs; or a value
   * that only Java has, such as null.
   */
  interface External extends SavedValue {
    /** A definition's names, the best first. None if a codec saved it. */
    List<String> names();

    /** The name of the codec that saved it, if one did. */
    Optional<String> codec();

    /** Whether it is Java's null. */
    boolean isNull();
  }
}
