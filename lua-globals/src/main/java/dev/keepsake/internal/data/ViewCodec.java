package dev.keepsake.internal.data;

import static java.util.Objects.requireNonNull;

import dev.keepsake.KeepsakeException;
import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.Value;
import dev.keepsake.internal.codec.ValueCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Saves a view as a reference: its file's id and path, and the steps from the file to it. */
final class ViewCodec implements ValueCodec {
  private static final int RECORD = 0;
  private static final int TABLE = 1;
  private static final int LINK = 2;

  private final DataFace face;

  /** Whether every view is known to have shown something when the save began. */
  private final boolean noneGone;

  ViewCodec(DataFace face, boolean noneGone) {
    this.face = face;
    this.noneGone = noneGone;
  }

  @Override
  public boolean canWait() {
    return false;
  }

  @Override
  public @Nullable ValueCodec forAnyThread() {
    return face.anyViewIsBlank() ? null : new ViewCodec(face, true);
  }

  @Override
  public String name() {
    return "keepsake.data";
  }

  @Override
  public String mod() {
    return face.mod;
  }

  @Override
  public boolean handles(LuaValue value) {
    return face.viewOf(value) != null;
  }

  @Override
  public byte[] encode(LuaValue value) throws IOException {
    View view = requireNonNull(face.viewOf(value));
    AssetRef file = view.file;
    if (!noneGone && file != null && view.shown == null && face.isGone(view)) {
      throw new KeepsakeException("the game no longer has " + view + ", so no load could find it");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeByte(file == null ? LINK : file instanceof TableRef ? TABLE : RECORD);
    out.writeUTF(file == null ? (String) view.step : file.id().orElse(""));
    out.writeUTF(file == null ? view.origin : file.path());
    for (Object step : view.steps()) {
      out.writeBoolean(step instanceof Integer);
      if (step instanceof Integer position) {
        out.writeInt(position);
      } else {
        out.writeUTF((String) step);
      }
    }
    return bytes.toByteArray();
  }

  @Override
  public LuaValue decode(byte[] data) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(data));
    int kind = in.readByte();
    String id = in.readUTF();
    String path = in.readUTF();
    List<Object> steps = new ArrayList<>();
    while (in.available() > 0) {
      steps.add(in.readBoolean() ? (Object) in.readInt() : in.readUTF());
    }
    if (kind == LINK) {
      return face.views().of(new Value.Asset(id), path).table;
    }
    DataAssets assets = face.assets();
    String known = id.isEmpty() ? null : id;
    Optional<? extends AssetRef> file =
        kind == TABLE ? assets.findTable(known, path) : assets.findAsset(known, path);
    View view = file.isEmpty() ? null : face.views().of(file.get());
    for (Object step : steps) {
      view = view == null ? null : within(face.views().require(view), step);
    }
    if (view == null) {
      throw Views.missing("the game no longer has " + View.describe(kind == TABLE, path, steps));
    }
    return view.table;
  }

  private @Nullable View within(View view, Object step) {
    if (view.parent == null && view.file instanceof TableRef<?> table) {
      if (step instanceof String id) {
        return table.has(id) ? face.views().row(view, id) : null;
      }
      return face.views().rows(view);
    }
    View child = view.children.get(step);
    return child == null || child.shown == null ? null : child;
  }
}
