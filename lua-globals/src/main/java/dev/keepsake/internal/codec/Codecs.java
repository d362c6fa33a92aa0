package dev.keepsake.internal.codec;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.objects.BytesForm;
import dev.keepsake.spi.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * An instance's codecs. Keepsake's own are for immutable values and for references, such as vectors
 * and data assets: those are never definitions and never copied. The game's are for userdata.
 */
public final class Codecs {
  private final List<ValueCodec> builtIn;
  private final List<BytesForm<?>> ofGame;

  public Codecs(List<BytesForm<?>> ofGame) {
    this(List.of(new JavaCodec(), new CodeCodec()), ofGame);
  }

  private Codecs(List<ValueCodec> builtIn, List<BytesForm<?>> ofGame) {
    this.builtIn = new ArrayList<>(builtIn);
    this.ofGame = ofGame;
  }

  public void addBuiltIn(ValueCodec codec) {
    builtIn.add(codec);
  }

  public void removeBuiltIn(ValueCodec codec) {
    builtIn.remove(codec);
  }

  /** Returns codecs that any thread can use later for values as they are now, if there are such. */
  @Nullable Codecs forAnyThread() {
    List<ValueCodec> own =
        builtIn.stream().map(ValueCodec::forAnyThread).filter(Objects::nonNull).toList();
    return own.size() < builtIn.size() ? null : new Codecs(own, ofGame);
  }

  public boolean isBuiltIn(LuaValue value) {
    return builtInFor(value) != null;
  }

  @Nullable ValueCodec builtInFor(LuaValue value) {
    for (ValueCodec codec : builtIn) {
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
    byte[] data = object.getData().toByteArray();
    for (BytesForm<?> codec : ofGame) {
      if (codec.codecName().equals(name)) {
        return codec.decodeOrMissing(data, object.getVersion());
      }
    }
    ValueCodec codec =
        builtIn.stream()
            .filter(each -> each.name().equals(name) && each.mod().equals(object.getMod()))
            .findFirst()
            .orElse(null);
    if (codec == null) {
      return missing(
          object,
          "the codec \"" + name + "\" is not registered",
          "Register it on the Keepsake builder.");
    } else if (Integer.compareUnsigned(object.getVersion(), ValueCodec.VERSION) > 0) {
      return missing(
          object,
          "the codec \"" + name + "\" is older than the save's",
          "Update the game to load this save.");
    }
    try {
      return codec.decode(data);
    } catch (IOException | RuntimeException e) {
      return missing(object, Failures.describe(e), "Bring it back, or discard the variable.");
    }
  }

  private static Missing missing(SavedObject object, String what, String remedy) {
    Missing missing =
        new Missing(OwnCodecs.describe(object).orElse(object.getCodec()), what, () -> remedy);
    missing.mod = object.getMod();
    return missing;
  }
}
