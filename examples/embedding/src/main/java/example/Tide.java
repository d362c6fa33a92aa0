package example;

import dev.keepsake.SaveSection;
import java.nio.ByteBuffer;
import java.util.Optional;

/** State that lives in Java alone, and goes into the same save. */
final class Tide implements SaveSection<Double> {
  double metres;

  @Override
  public byte[] save() {
    return ByteBuffer.allocate(8).putDouble(metres).array();
  }

  @Override
  public Double parse(byte[] data, int version) {
    return ByteBuffer.wrap(data).getDouble();
  }

  @Override
  public void restore(Optional<Double> saved) {
    metres = saved.orElse(0.0);
  }
}
