package dev.keepsake.values.internal;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Vector;
import dev.keepsake.values.net.Channel;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Converts values to and from the wire, and refuses what no sound peer would send. */
final class WireValues {
  private WireValues() {}

  /** The batch in a message, or null if it is garbage or breaks a limit. */
  static Wire.@Nullable Batch parse(byte[] message) {
    if (message.length > Channel.MAX_MESSAGE_BYTES) {
      return null;
    }
    try {
      Wire.Batch batch = Wire.Batch.parseFrom(message);
      boolean sound =
          batch.getEntitiesList().stream().allMatch(WireValues::isSound)
              && batch.getUpdatesList().stream().allMatch(WireValues::isSound)
              && batch.getAsksList().stream().allMatch(a -> Checks.nameFault(a.getName()) == null);
      return sound ? batch : null;
    } catch (InvalidProtocolBufferException e) {
      return null;
    }
  }

  static @Nullable Object value(Wire.Update update) {
    return switch (update.getValueCase()) {
      case NUMBER -> update.getNumber();
      case FLAG -> update.getFlag();
      case TEXT -> update.getText();
      case TEXT_UNITS -> update.getTextUnits().asReadOnlyByteBuffer().asCharBuffer().toString();
      case VECTOR ->
          new Vector(
              update.getVector().getX(), update.getVector().getY(), update.getVector().getZ());
      case VALUE_NOT_SET -> null;
    };
  }

  static void setValue(Wire.Update.Builder update, @Nullable Object value) {
    if (value instanceof Double number) {
      update.setNumber(number);
    } else if (value instanceof Boolean flag) {
      update.setFlag(flag);
    } else if (value instanceof Vector v) {
      update.setVector(Wire.Triple.newBuilder().setX(v.x()).setY(v.y()).setZ(v.z()));
    } else if (value instanceof String text && Checks.isUnicode(text)) {
      update.setText(text);
    } else if (value instanceof String text) {
      ByteBuffer units = ByteBuffer.allocate(2 * text.length());
      units.asCharBuffer().put(text);
      update.setTextUnits(ByteString.copyFrom(units));
    }
  }

  private static boolean isSound(Wire.EntityState state) {
    return state.getId() >= Spawner.FIRST_ID
        && state.getId() < Spawner.ID_BOUND
        && Checks.entityNameFault(state.getName()) == null;
  }

  private static boolean isSound(Wire.Update update) {
    Object value = value(update);
    return Checks.nameFault(update.getName()) == null
        && (value == null || Checks.isRate(update.getRate()))
        && !(value instanceof String text && text.length() > NamedValues.MAX_STRING_LENGTH);
  }
}
