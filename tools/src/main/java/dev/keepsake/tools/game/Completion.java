package dev.keepsake.tools.game;

import dev.keepsake.format.text.PathSyntax;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.impl.DefaultParser;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Completes globals, fields and methods. It reads raw, so that Tab never runs the game's code. */
record Completion(Function<String, Set<String>> lookUp) implements Completer {
  private static final int MAX_CLASS_DEPTH = 16;

  /** A word is a dotted name. Quotes and backslashes are Lua's business. */
  static final Parser PARSER =
      new DefaultParser() {
        @Override
        public boolean isDelimiterChar(CharSequence line, int at) {
          char c = line.charAt(at);
          return !Character.isLetterOrDigit(c) && "_.:".indexOf(c) < 0;
        }
      }.quoteChars(new char[0]).escapeChars(new char[0]);

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    for (String name : lookUp.apply(line.word().substring(0, line.wordCursor()))) {
      candidates.add(new Candidate(name, name, null, null, null, null, false));
    }
  }

  /** The whole names that {@code typed} could become. */
  static Set<String> names(LuaTable globals, String typed) {
    String[] parts = typed.split("[.:]", -1);
    LuaValue owner = globals;
    for (int i = 0; i < parts.length - 1; i++) {
      owner = owner.istable() ? owner.rawget(parts[i]) : LuaValue.NIL;
    }
    String start = parts[parts.length - 1];
    String before = typed.substring(0, typed.length() - start.length());
    Set<String> names = new TreeSet<>();
    for (int depth = 0; depth < MAX_CLASS_DEPTH && owner.istable(); depth++) {
      for (LuaValue key : owner.checktable().keys()) {
        String name = key instanceof LuaString ? key.tojstring() : "";
        if (name.startsWith(start) && PathSyntax.isIdentifier(name)) {
          names.add(before + name);
        }
      }
      owner = owner.metatag(LuaValue.INDEX);
    }
    return names;
  }
}
