package dev.keepsake.internal.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.runtime.Bytecode;
import dev.keepsake.runtime.Vm;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.spi.Steps;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.Prototype;

/** One run of a script's file. It refers to none of the values that the run made. */
public final class ScriptFile {
  /** What paths call it. A game's only entry point is {@code main.lua}, whatever its real name. */
  public final String name;

  public final String module;
  public final Prototype code;

  /** The mod that it runs in, or empty. */
  public final String mod;

  /** Whether it first ran after the scripts' own start, as a module that play required does. */
  public final boolean late;

  /** Whether its top level drew random numbers. */
  public boolean random;

  /** For a file of a retired release, its name within that. */
  public @Nullable String retiredAs;

  private long digest;

  private final byte[] text;
  private final Map<Prototype, Outline> outlines = new IdentityHashMap<>(0);

  public ScriptFile(String name, String module, byte[] text, Prototype code, boolean late) {
    this.text = text;
    CompiledFunction.forEach(code, function -> function.file = this);
    this.name = name;
    this.module = module;
    this.code = code;
    this.mod = Objects.requireNonNullElse(CompiledFunction.strangerOf(code), "");
    this.late = late;
  }

  /**
   * The file that a function is from, or null if it is from {@code load}, a driver or a console.
   */
  public static @Nullable ScriptFile of(Prototype function) {
    return function instanceof CompiledFunction compiled && compiled.file instanceof ScriptFile file
        ? file
        : null;
  }

  public Outline outline() {
    return Objects.requireNonNull(outlineOf(code));
  }

  /** The outline of one of its functions. The first call compiles the file again. */
  public synchronized @Nullable Outline outlineOf(Prototype function) {
    if (outlines.isEmpty()) {
      Outline whole = Vm.outline(text, shown());
      whole.bind(code);
      whole.all().forEach(each -> outlines.put(each.function, each));
    }
    return outlines.get(function);
  }

  public List<String> lines() {
    return new String(text, UTF_8).lines().toList();
  }

  public synchronized long digest() {
    if (digest == 0) {
      digest = Bytecode.digest(code);
    }
    return digest;
  }

  /** Lists it among the files that a save needs. */
  public void addTo(Scripts.Builder scripts) {
    scripts.addFilesBuilder().setName(name).setModule(module).setDigest(digest());
  }

  /** Its real name, for messages. */
  public String shown() {
    return Places.chunk(code);
  }

  /** The first step of the paths through the top-level locals of the file of that name. */
  static String step(String name) {
    return PathSyntax.part("file", Steps.literal(LuaValue.valueOf(name)));
  }

  static String moduleStep(LuaValue module) {
    return "require(" + Steps.literal(module) + ")";
  }
}
