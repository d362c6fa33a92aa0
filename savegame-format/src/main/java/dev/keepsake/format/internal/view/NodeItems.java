package dev.keepsake.format.internal.view;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.SequenceWriter;
import java.util.function.Consumer;

/** The items of a {@link TableNode}, for a {@link SequenceWriter}. */
record NodeItems(Consumer<SavedValue> out) implements SequenceWriter.Values<SavedValue> {
  @Override
  public void write(SavedValue[] items, int position) {
    out.accept(items[position]);
  }

  @Override
  public double number(SavedValue value) {
    return value instanceof SavedValue.Num number ? number.value() : Double.NaN;
  }

  @Override
  public boolean same(SavedValue a, SavedValue b) {
    return (a instanceof SavedValue.Num || a instanceof SavedValue.Bool || a instanceof TextNode)
        && a.equals(b);
  }
}
