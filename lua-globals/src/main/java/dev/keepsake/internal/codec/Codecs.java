package dev.keepsake.internal.codec;

import dev.keepsake.UserdataCodec;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.spi.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * An instance's codecs. Keepsake's own are for immutable values and for references, such as vectors
 * and data assets: those are never definitions and never copied. The game's are for userdata.
 */
public final class Codecs {
  private final List<ValueCodec> builtIn = new ArrayList<>(List.of(new CodeCodec()));
  private final List<ValueCodec> ofGame;

  public Codecs(List<ValueCodec> ofGame) {
    this.ofGame = List.copyOf(ofGame);
  }

  /** Adapts one of the game's codecs. */
  public static <T> ValueCodec forUserdata(
      String name, int version, Class<T> type, UserdataCodec<T> codec) {
    return new OfUserdata<>(name, version, type, codec);
  }

  private record OfUserdata<T>(String name, int version, Class<T> type, UserdataCodec<T> codec)
      implements ValueCodec {
    @Override
    public boolean handles(LuaValue value) {
      return type.isInstance(value.touserdata());
    }

    @Override
    public byte[] encode(LuaValue value) throws IOException {
      return codec.encode(type.cast(value.touserdata()));
    }

    @Override
    public LuaValue decode(byte[] data, int version) throws IOException {
      return codec.decode(data, version);
    }

    @Override
    public @Nullable ValueCodec forAnyThread() {
      return codec.isImmutable() ? this : null;
    }
  }

  public void addBuiltIn(ValueCodec codec) {
    builtIn.add(codec);
  }

  /** Returns codecs that any thread can use later for values as they are now, if there are such. */
  @Nullable Codecs forAnyThread() {
    List<ValueCodec> own = forAnyThread(builtIn);
    List<ValueCodec> given = forAnyThread(ofGame);
    if (own.size() < builtIn.size() || given.size() < ofGame.size()) {
      return null;
    }
    Codecs codecs = new Codecs(given);
    codecs.builtIn.clear();
    codecs.builtIn.addAll(own);
    return codecs;
  }

  private static List<ValueCodec> forAnyThread(List<ValueCodec> codecs) {
    return codecs.stream().map(ValueCodec::forAnyThread).filter(Objects::nonNull).toList();
  }

  public boolean isBuiltIn(LuaValue value) {
    return builtInFor(value) != null;
  }

  public boolean isOfGame(LuaValue value) {
    return ofGameFor(value) != null;
  }

  @Nullable ValueCodec builtInFor(LuaValue value) {
    return first(builtIn, value);
  }

  @Nullable ValueCodec ofGameFor(LuaValue value) {
    return first(ofGame, value);
  }

  private static @Nullable ValueCodec first(List<ValueCodec> codecs, LuaValue value) {
    for (ValueCodec codec : codecs) {
      if (codec.handles(value)) {
        return codec;
      }
    }
    return null;
  }

  /** Whether two values are one, or are such as two vectors with the same numbers. */
  public boolean alike(LuaValue a, LuaValue b) {
    if (Tables.same(a, b)) {
      return true;
    }
    ValueCodec codec = builtInFor(a);
    try {
      return codec != null && codec.handles(b) && Arrays.equals(codec.encode(a), codec.encode(b));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the value, or a {@link Missing} that says why it cannot be had. */
  LuaValue decode(SavedObject object) {
    String name = object.getCodec();
    ValueCodec codec =
        Stream.concat(builtIn.stream(), ofGame.stream())
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElse(null);
    String subject = "the codec \"" + name + "\"";
    if (codec == null) {
      return missing(
          object, subject + " is not registered", "Register it on the Keepsake builder.");
    } else if (Integer.compareUnsigned(object.getVersion(), codec.version()) > 0) {
      return missing(
          object,
          subject
              + " has version "
              + codec.version()
              + ", but the save has version "
              + Integer.toUnsignedString(object.getVersion()),
          "Update the game to load this save.");
    }
    try {
      LuaValue value = codec.decode(object.getData().toByteArray(), object.getVersion());
      return value != null && Tables.isReference(value)
          ? value
          : missing(object, subject + " returned no userdata", "Wrap the object that it decodes.");
    } catch (IOException | RuntimeException e) {
      return builtIn.contains(codec)
          ? missing(object, Failures.describe(e), "Bring it back, or discard the variable.")
          : missing(object, subject + " failed: " + Failures.describe(e), "Mend the codec.");
    }
  }

  private static Missing missing(SavedObject object, String what, String remedy) {
    return new Missing(OwnCodecs.describe(object).orElse(object.getCodec()), what, () -> remedy);
  }
}
