package dev.keepsake.data.internal.syntax;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A value as it is written, before a type gives it meaning. */
public sealed interface Node {
  Position at();

  /** An integer or a float. */
  record Numeral(Position at, String text) implements Node {
    boolean isInteger() {
      return text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0;
    }

    /** Returns the number if it is whole and fits in 64 bits, as {@code 3} and {@code 3.0} are. */
    public OptionalLong whole() {
      try {
        return OptionalLong.of(
            isInteger() ? Long.parseLong(text) : new BigDecimal(text).longValueExact());
      } catch (NumberFormatException | ArithmeticException e) {
        return OptionalLong.empty();
      }
    }
  }

  /** {@code true}, {@code false} or an enum value. */
  record Word(Position at, String text) implements Node {}

  /** {@code #rrggbbaa}. */
  record Color(Position at, int rgba) implements Node {}

  /** A string, with its escapes resolved. */
  record Text(Position at, String text) implements Node {}

  /** {@code asset("ID")}. */
  record Link(Position at, String id) implements Node {
    /** Returns the reference that a value spells, which may also be just an id in quotes. */
    public static @Nullable Link of(Node node) {
      if (node instanceof Text text && AssetLiterals.isId(text.text())) {
        return new Link(text.at(), text.text());
      }
      return node instanceof Link link ? link : null;
    }
  }

  /** {@code node("ID")}, which refers into an aego scene. No field takes one, but files keep it. */
  record SceneLink(Position at, String id) implements Node {}

  /** A list or a vector. */
  record Items(Position at, List<Node> items) implements Node {}

  /** The fields between braces. */
  record Block(Position at, List<Entry> entries) implements Node {
    public static final Block EMPTY = new Block(Position.START, List.of());

    /** Returns the value of a field. Of a field that is set twice, the later one counts. */
    public @Nullable Node get(String name) {
      for (int i = entries.size() - 1; i >= 0; i--) {
        if (entries.get(i).name().equals(name)) {
          return entries.get(i).value();
        }
      }
      return null;
    }

    /** Returns the value of a field inside structs. */
    public @Nullable Node get(List<String> path) {
      Node node = this;
      for (String name : path) {
        node = node instanceof Block block ? block.get(name) : null;
      }
      return node;
    }

    /** Splits a path at its dots, except those that a written name has in it. */
    public List<String> pathOf(String dotted) {
      int dot = dotted.indexOf('.');
      if (get(dotted) == null && dot > 0 && get(dotted.substring(0, dot)) instanceof Block inner) {
        List<String> path = new ArrayList<>(inner.pathOf(dotted.substring(dot + 1)));
        path.add(0, dotted.substring(0, dot));
        return path;
      }
      return List.of(dotted);
    }

    /** Returns this block with a field set where it stood, or else at the end. Null removes it. */
    public Block with(String name, @Nullable Node value) {
      List<Entry> result = new ArrayList<>(entries.size() + 1);
      int place = -1;
      for (Entry entry : entries) {
        if (!entry.name().equals(name)) {
          result.add(entry);
        } else if (place < 0) {
          place = result.size();
        }
      }
      if (value != null) {
        result.add(place < 0 ? result.size() : place, new Entry(Position.START, name, value));
      }
      return new Block(at, result);
    }

    /** Sets or removes a field inside structs, which come and go with their contents. */
    public Block with(List<String> path, @Nullable Node value) {
      String name = path.get(0);
      if (path.size() == 1) {
        return with(name, value);
      }
      Block inner = get(name) instanceof Block block ? block : EMPTY;
      inner = inner.with(path.subList(1, path.size()), value);
      return with(name, inner.entries.isEmpty() ? null : inner);
    }
  }

  /** {@code name=value}, at the place of the name. */
  record Entry(Position at, String name, Node value) {}
}
