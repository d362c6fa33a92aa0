package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.luaj.vm2.Args;
import org.luaj.vm2.ArgumentError;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.Varargs;

/** The {@code io} table, and the methods of files. */
final class IoFunctions {
  private final LuaTable metatable = new LuaTable();
  private LuaValue input;
  private LuaValue output;

  /** A function that reports a failure of the system in its results. */
  private interface Action {
    Varargs apply(Varargs args) throws IOException;
  }

  private IoFunctions(Globals globals) {
    input =
        handle(
            new OpenFile(() -> Objects.requireNonNullElse(globals.STDIN, System.in), null, null));
    output = handle(new OpenFile(null, () -> globals.STDOUT, null));
  }

  static void install(Globals globals) {
    Library.named(globals, "os")
        .replace(
            "tmpname",
            guarded(args -> LuaValue.valueOf(Files.createTempFile("lua_", "").toString())));
    Library library = Library.named(globals, "io");
    // LuaJ's functions and ours cannot use each other's files.
    if (library.isAllStock()) {
      IoFunctions io = new IoFunctions(globals);
      io.defineMethods();
      io.defineFunctions(library);
      if (!library.table().get("stdout").isnil()) {
        library.table().setmetatable(null);
        library.table().set("stdin", io.input);
        library.table().set("stdout", io.output);
        library.table().set("stderr", io.handle(new OpenFile(null, () -> globals.STDERR, null)));
      }
    }
  }

  private void defineFunctions(Library library) {
    library.replace("close", guarded(args -> file(args.narg() == 0 ? output : args).close()));
    library.replace("flush", guarded(args -> flush(output)));
    library.replace("input", args -> input = args.isnil(1) ? input : named(args, "r"));
    library.replace("output", args -> output = args.isnil(1) ? output : named(args, "w"));
    library.replace(
        "lines",
        args -> lines(file(args.isnil(1) ? input : named(args, "r")), args, args.isstring(1)));
    library.replace("open", guarded(this::open));
    library.replace(
        "popen",
        guarded(
            args -> handle(OpenFile.pipe(path(args), !Args.text(args, 2, "r").startsWith("w")))));
    library.replace("read", guarded(args -> read(file(input), args, 1)));
    library.replace("write", guarded(args -> write(output, args, 1)));
    library.replace("tmpfile", guarded(args -> temporary()));
    library.replace(
        "type",
        args ->
            Args.any(args, 1).touserdata() instanceof OpenFile file
                ? LuaValue.valueOf(file.isClosed() ? "closed file" : "file")
                : NIL);
  }

  private void defineMethods() {
    metatable.set(LuaValue.INDEX, metatable);
    method("close", args -> file(args).close());
    method("flush", IoFunctions::flush);
    method("lines", args -> lines(file(args), args, false));
    method("read", args -> read(file(args), args, 2));
    method("write", args -> write(args.arg1(), args, 2));
    method("seek", IoFunctions::seek);
    method("setvbuf", args -> LuaValue.valueOf(!file(args).isClosed()));
    method(
        "__tostring",
        args ->
            LuaValue.valueOf(
                "file ("
                    + (args.touserdata(1) instanceof OpenFile file && file.isClosed()
                        ? "closed"
                        : Places.address(args.arg1()))
                    + ")"));
  }

  private void method(String name, Action action) {
    new Library(metatable).add(name, guarded(action));
  }

  private static Builtin.Body guarded(Action action) {
    return args -> {
      try {
        return action.apply(args);
      } catch (IOException e) {
        return varargsOf(NIL, LuaValue.valueOf(String.valueOf(e.getMessage())));
      }
    };
  }

  private LuaValue handle(OpenFile file) {
    return LuaValue.userdataOf(file, metatable);
  }

  private static OpenFile file(Varargs args) {
    if (!(args.touserdata(1) instanceof OpenFile file)) {
      throw Args.expected(args, 1, "FILE*");
    } else if (file.isClosed()) {
      throw new LuaError("attempt to use a closed file");
    }
    return file;
  }

  private static String path(Varargs args) {
    return Args.string(args, 1).tojstring();
  }

  private Varargs open(Varargs args) throws IOException {
    String mode = Args.text(args, 2, "r");
    Args.check(mode.matches("[rwa]\\+?b?"), 2, "invalid mode");
    return handle(OpenFile.open(path(args), mode));
  }

  private Varargs temporary() throws IOException {
    java.io.File scratch = Files.createTempFile("lua_", "").toFile();
    OpenFile file = OpenFile.open(scratch.getPath(), "w+");
    if (!scratch.delete()) {
      scratch.deleteOnExit(); // Windows keeps an open file.
    }
    return handle(file);
  }

  /** Returns the first argument if it is a file, or else opens the file that it names. */
  private LuaValue named(Varargs args, String mode) {
    if (!args.isstring(1)) {
      file(args);
      return args.arg1();
    }
    try {
      return handle(OpenFile.open(path(args), mode));
    } catch (IOException e) {
      throw new LuaError(e);
    }
  }

  private static Varargs flush(Varargs args) throws IOException {
    file(args).flush();
    return TRUE;
  }

  private static Varargs write(LuaValue handle, Varargs args, int first) throws IOException {
    OpenFile file = file(handle);
    for (int i = first; i <= args.narg(); i++) {
      file.write(Args.string(args, i));
    }
    return handle;
  }

  private static Varargs seek(Varargs args) throws IOException {
    String origin = Args.text(args, 2, "cur");
    Args.check(Set.of("set", "cur", "end").contains(origin), 2, "invalid option '" + origin + "'");
    return LuaValue.valueOf(
        (double) file(args).seek(origin, args.isnil(3) ? 0 : (long) Args.number(args, 3)));
  }

  private static Varargs read(OpenFile file, Varargs args, int first) throws IOException {
    if (args.narg() < first) {
      return file.readLine(false);
    }
    List<LuaValue> values = new ArrayList<>();
    LuaValue value = TRUE;
    for (int at = first; at <= args.narg() && !value.isnil(); at++) {
      value =
          args.arg(at) instanceof LuaNumber
              ? file.read(Args.integer(args, at))
              : readFormat(file, Args.string(args, at).tojstring(), at);
      values.add(value);
    }
    return varargsOf(values.toArray(LuaValue[]::new));
  }

  private static LuaValue readFormat(OpenFile file, String format, int at) throws IOException {
    Args.check(format.startsWith("*"), at, "invalid option");
    return switch (format.length() > 1 ? format.charAt(1) : ' ') {
      case 'n' -> file.readNumber();
      case 'l' -> file.readLine(false);
      case 'L' -> file.readLine(true);
      case 'a' -> file.read(Integer.MAX_VALUE).optvalue(LuaValue.EMPTYSTRING);
      default -> throw new ArgumentError(at, "invalid format");
    };
  }

  private static Varargs lines(OpenFile file, Varargs formats, boolean closeAtEnd) {
    return new Builtin(
        "lines",
        unused -> {
          if (file.isClosed()) {
            throw new LuaError("file is already closed");
          }
          try {
            Varargs values = read(file, formats, 2);
            if (values.isnil(1) && closeAtEnd) {
              file.close();
            }
            return values;
          } catch (IOException e) {
            throw new LuaError(e);
          }
        });
  }
}
