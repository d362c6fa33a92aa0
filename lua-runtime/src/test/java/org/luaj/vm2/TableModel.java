package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a table should hold, in which order, and with which length. Slow, and plainly right. */
final class TableModel {
  private final List<LuaValue> sequence = new ArrayList<>();
  private final Map<LuaValue, LuaValue> fields = new LinkedHashMap<>();

  int length() {
    return sequence.size();
  }

  LuaValue get(LuaValue key) {
    return inSequence(key) ? sequence.get(key.toint() - 1) : fields.getOrDefault(key, NIL);
  }

  private boolean inSequence(LuaValue key) {
    return key instanceof LuaInteger index && index.v >= 1 && index.v <= length();
  }

  void set(LuaValue key, LuaValue value) {
    if (inSequence(key)) {
      sequence.set(key.toint() - 1, value);
      while (length() > 0 && sequence.get(length() - 1).isnil()) {
        sequence.remove(length() - 1);
      }
    } else if (value.isnil()) {
      fields.remove(key);
    } else if (key instanceof LuaInteger index && index.v == length() + 1) {
      append(value);
    } else {
      fields.put(key, value);
    }
  }

  private void append(LuaValue value) {
    for (LuaValue next = value;
        next != null;
        next = fields.remove(LuaValue.valueOf(length() + 1))) {
      sequence.add(next);
    }
    int holes = Collections.frequency(sequence, NIL);
    if (holes > Math.max(32, 3 * (length() - holes))) {
      int kept = sequence.indexOf(NIL);
      for (int i = kept; i < length(); i++) {
        if (!sequence.get(i).isnil()) {
          fields.put(LuaValue.valueOf(i + 1), sequence.get(i));
        }
      }
      sequence.subList(kept, length()).clear();
    }
  }

  List<Map.Entry<LuaValue, LuaValue>> entries() {
    List<Map.Entry<LuaValue, LuaValue>> entries = new ArrayList<>();
    for (int i = 0; i < length(); i++) {
      if (!sequence.get(i).isnil()) {
        entries.add(Map.entry(LuaValue.valueOf(i + 1), sequence.get(i)));
      }
    }
    fields.forEach((key, value) -> entries.add(Map.entry(key, value)));
    return entries;
  }
}
