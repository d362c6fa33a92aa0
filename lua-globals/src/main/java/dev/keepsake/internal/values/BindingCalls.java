package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.game.ExtensionHost;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import dev.keepsake.values.bind.Material;
import dev.keepsake.values.bind.Widget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code renderer.material}, {@code asset} and {@code ui}. */
final class BindingCalls {
  private final ExtensionHost host;
  private final ValuesFace face;

  private BindingCalls(ExtensionHost host, ValuesFace face) {
    this.host = host;
    this.face = face;
  }

  static void install(ExtensionHost host, ValuesFace face) {
    BindingCalls calls = new BindingCalls(host, face);
    Api.global(host, "renderer")
        .part("material")
        .function(
            "create",
            args ->
                args.isnil(2) ? calls.create(args.arg1()) : calls.create(args.arg(2), args.arg1()))
        .function("load", calls::load)
        .function("find", calls::find);
    Api.global(host, "asset").function("create", calls::createAsset);
    Api.global(host, "ui")
        .procedure("registerScreen", calls::registerScreen)
        .function("screen", calls::screen);
  }

  private LuaValue create(LuaValue spec) {
    return new LuaMaterial(
        face, null, face.bindings().createMaterial(Trees.toMap(spec, "A material's spec")));
  }

  private LuaValue create(LuaValue name, LuaValue spec) {
    String key = Lua.text(name, "A material's key");
    Map<String, Object> fields = Trees.toMap(spec, "The spec of the material \"" + key + "\"");
    face.ifReloadFails(face.bindings().rememberMaterial(key));
    return new LuaMaterial(face, key, face.bindings().createMaterial(key, fields));
  }

  private LuaValue createAsset(Varargs arguments) {
    if (!LuaValue.valueOf("material").raweq(arguments.arg1())) {
      throw Lua.wrongType("asset.create's kind", "\"material\"", arguments.arg1());
    }
    return create(arguments.arg(2), arguments.arg(3));
  }

  private LuaValue load(Varargs arguments) {
    String file = Lua.text(arguments.arg1(), "A material's file");
    String key = arguments.isnil(2) ? file : Lua.text(arguments.arg(2), "A material's key");
    try {
      byte[] yaml = host.scripts().read(file).orElse(null);
      if (yaml == null) {
        throw new KeepsakeException(
            "Cannot load " + file + ": there is no such file.\nGive its path below the scripts.");
      }
      face.ifReloadFails(face.bindings().rememberMaterial(key));
      Material material = face.bindings().loadMaterial(key, new ByteArrayInputStream(yaml), file);
      return new LuaMaterial(face, key, material);
    } catch (IOException e) {
      throw Failures.of("Cannot load " + file, e);
    }
  }

  private LuaValue find(Varargs arguments) {
    String key = Lua.text(arguments.arg1(), "A material's key");
    Material material = face.bindings().material(key).orElse(null);
    return material == null ? NIL : new LuaMaterial(face, key, material);
  }

  private void registerScreen(Varargs arguments) {
    String name = Lua.text(arguments.arg1(), "A screen's name");
    face.ifReloadFails(face.bindings().rememberScreen(name));
    face.bindings()
        .registerScreen(name, Trees.toMap(arguments.arg(2), "The screen \"" + name + "\""));
  }

  private LuaValue screen(Varargs arguments) {
    String name = Lua.text(arguments.arg1(), "A screen's name");
    return face.bindings().screen(name).map(this::shown).orElse(NIL);
  }

  /** Registering a screen bounds its depth, and so this recursion. */
  private LuaValue shown(Widget widget) {
    LuaTable children = new LuaTable();
    for (Widget child : widget.children()) {
      children.insert(0, shown(child));
    }
    LuaTable node = new LuaTable();
    node.rawset("type", Texts.toLua(widget.type()));
    node.rawset("props", face.trees.toLua(widget.props()));
    node.rawset("children", children);
    return node;
  }
}
