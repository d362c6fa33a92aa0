package org.luaj.vm2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * A Lua table whose order is part of its state, and whose storage an image can share.
 *
 * <p>The <i>sequence</i> holds keys 1 to {@code length}. It may have holes, but never ends in one,
 * and key {@code length + 1} is always absent, so {@code length} is {@code #t}. All other keys are
 * <i>fields</i>, in insertion order. Which of the two holds a key follows from those contents
 * alone, never from capacity, so a table rebuilt from a save behaves as the original would have.
 * {@link TableSequence} and {@link TableFields} do the writing.
 */
@NullMarked
public class LuaTable extends LuaValue implements Metatable {
  /** The next write is to be reported. See {@link Tables#watchNextWrite}. */
  static final int WATCHED = 1;

  /** A lasting image holds the storage. */
  static final int PINNED = 2;

  static final int READ_ONLY = 4;
  static final int WEAK_KEYS = 8;
  static final int WEAK_VALUES = 16;

  /** A key or value is, or once was, a table, function, userdata or coroutine. */
  static final int REFERENCES = 32;

  /** See {@link Tables#tag}. */
  static final int TAGGED = 64;

  /** A script has called {@code next} on it, and may keep the key. */
  static final int STEPPED = 128;

  static final int WEAK = WEAK_KEYS | WEAK_VALUES;

  /** The flags with which a write needs more than a store. */
  static final int GUARDED = WATCHED | PINNED | READ_ONLY | WEAK;

  /** See {@link Tables#unshared}. */
  static final byte UNSHARED = 1;

  /** A game's script has given it a moment's number, and so left no copy for any other game. */
  static final byte SCRIPTED = 2;

  /** Traversal positions from here on are fields; those below are in the sequence. */
  static final int FIRST_FIELD = 1 << 30;

  private static final LuaValue[] NO_VALUES = {};

  @Nullable LuaValue[] array = NO_VALUES;
  int length;
  TableLayout layout = TableLayout.EMPTY;
  @Nullable LuaValue[] values = NO_VALUES;

  /** How many of {@code values} are in use. */
  int fields;

  @Nullable LuaValue metatable;
  @Nullable TableExtras extras;

  byte flags;

  /** The latest {@link Moment} when the table was made or last written. */
  int moment = Moment.latest;

  /** The position of its latest copy in a {@link LeftImages}, counted from 1, or 0. */
  int placeInMoment;

  /** 0, {@link #UNSHARED} or {@link #SCRIPTED}. */
  byte use;

  /** The 48 bits of {@link Tables#mark}, in the room that alignment would waste. */
  int markLow;

  char markHigh;

  public LuaTable() {}

  /** Makes an empty table with room for so many items and fields. */
  public LuaTable(int items, int fields) {
    if (items > 0) {
      array = new LuaValue[items];
    }
    if (fields > 0) {
      layout = TableLayout.owned(fields);
      values = new LuaValue[fields];
    }
  }

  /** Makes an empty table that shares its keys with the others grown from {@code root}. */
  LuaTable(TableLayout root, int items, int fields) {
    layout = root;
    if (items > 0) {
      array = new LuaValue[items];
    }
    if (fields > 0) {
      values = new LuaValue[fields];
    }
  }

  /** Makes a table of alternating keys and values, then list items, then further list items. */
  public LuaTable(
      LuaValue @Nullable [] named, LuaValue @Nullable [] items, @Nullable Varargs more) {
    TableSequence.setList(
        this, 1, varargsOf(items == null ? NO_VALUES : items, more == null ? NONE : more));
    for (int i = 0; named != null && i + 1 < named.length; i += 2) {
      if (!named[i + 1].isnil()) {
        put(named[i], named[i + 1]);
      }
    }
  }

  /** Makes a list of the arguments, with their count in {@code n}. */
  public LuaTable(Varargs arguments) {
    this(arguments, 1);
  }

  /** Makes a list of the arguments from {@code first} on, with their count in {@code n}. */
  public LuaTable(Varargs arguments, int first) {
    Varargs items = arguments.subargs(first);
    TableSequence.setList(this, 1, items);
    put(valueOf("n"), valueOf(items.narg()));
  }

  @Override
  public int type() {
    return TTABLE;
  }

  @Override
  public String typename() {
    return "table";
  }

  @Override
  public boolean istable() {
    return true;
  }

  @Override
  public LuaTable checktable() {
    return this;
  }

  @Override
  public LuaTable opttable(LuaTable otherwise) {
    return this;
  }

  @Override
  public void presize(int items) {
    if (items > array.length) {
      leaveMoment();
      array = Arrays.copyOf(array, items);
    }
  }

  /** Makes room for so many items. Fields grow as they come. */
  public void presize(int items, int unusedFields) {
    presize(items);
  }

  @Override
  public @Nullable LuaValue getmetatable() {
    return metatable;
  }

  @Override
  public LuaValue setmetatable(@Nullable LuaValue replacement) {
    leaveMoment();
    int mode = WeakEntries.modeOf(replacement);
    if (mode != (flags & WEAK) || (flags & READ_ONLY) != 0) {
      prepareWrite(METATABLE);
      WeakEntries.changeMode(this, mode);
    }
    metatable = replacement == null || replacement.isnil() ? null : replacement;
    if (mode == 0
        && replacement instanceof LuaTable table
        && (table.flags & READ_ONLY) == 0
        && (table.fields == 0 || table == this)) {
      WeakEntries.awaitMode(this, table);
    }
    return this;
  }

  /** Whether the metatable's {@code __mode} made the keys weak. */
  public boolean useWeakKeys() {
    return (flags & WEAK_KEYS) != 0;
  }

  /** Whether the metatable's {@code __mode} made the values weak. */
  public boolean useWeakValues() {
    return (flags & WEAK_VALUES) != 0;
  }

  public LuaValue toLuaValue() {
    return this;
  }

  @Override
  public LuaValue get(int key) {
    LuaValue value = rawget(key);
    return value != NIL || metatable == null ? value : gettable(this, valueOf(key));
  }

  @Override
  public LuaValue get(LuaValue key) {
    LuaValue value = rawget(key);
    if (value != NIL) {
      return value;
    }
    if (metatable != null) {
      value = gettable(this, key);
    }
    if (extras != null && extras.watcher != null && value.isnil()) {
      extras.watcher.missed(key, false);
    }
    return value;
  }

  @Override
  public LuaValue rawget(int key) {
    if (key > 0 && key <= length) {
      return opened(array[key - 1]);
    }
    int at = layout.find(key);
    return at < 0 ? NIL : opened(values[at]);
  }

  @Override
  public LuaValue rawget(LuaValue key) {
    if (key instanceof LuaInteger integer) {
      return rawget(integer.v);
    }
    int at = layout.find(key);
    return at < 0 ? NIL : opened(values[at]);
  }

  /** This table's {@code __index}, if it is at the position where it was last found. Else nil. */
  final LuaValue indexHandler() {
    int at = layout.indexHint;
    LuaValue handler = at < layout.size && layout.keys[at] == INDEX ? values[at] : null;
    return handler == null ? NIL : handler;
  }

  /** The value that a cell of the storage stands for: nil if it is empty, or weak and collected. */
  final LuaValue opened(@Nullable LuaValue stored) {
    LuaValue value = (flags & WEAK) == 0 ? stored : WeakSlot.open(stored);
    return value == null ? NIL : value;
  }

  @Override
  public void set(int key, LuaValue value) {
    if (metatable == null || rawget(key) != NIL || !settable(this, valueOf(key), value)) {
      rawset(key, value);
    }
  }

  @Override
  public void set(LuaValue key, LuaValue value) {
    if (extras != null && extras.watcher != null && !value.isnil() && rawget(key) == NIL) {
      extras.watcher.missed(key, true);
    }
    if (metatable == null || rawget(key) != NIL || !settable(this, key, value)) {
      rawset(key, value);
    }
  }

  @Override
  public void rawset(int key, LuaValue value) {
    if (key > 0
        && key <= length
        && !isGuarded()
        && array[key - 1] != null
        && !(value instanceof LuaNil)) {
      array[key - 1] = noted(value);
    } else {
      TableSequence.putItem(this, key, value);
    }
  }

  @Override
  public void rawset(LuaValue key, LuaValue value) {
    if (key instanceof LuaInteger integer) {
      rawset(integer.v, value);
    } else {
      TableFields.putField(this, key, value);
    }
  }

  /** The same as {@link #rawset(LuaValue, LuaValue)}. */
  public void hashset(LuaValue key, LuaValue value) {
    put(key, value);
  }

  private void put(LuaValue key, LuaValue value) {
    if (key instanceof LuaInteger integer) {
      TableSequence.putItem(this, integer.v, value);
    } else {
      TableFields.putField(this, key, value);
    }
  }

  /** Records that the table is about to hold {@code value}, and returns it. */
  final LuaValue noted(LuaValue value) {
    if ((flags & REFERENCES) == 0 && Tables.isReference(value)) {
      flags |= REFERENCES;
    }
    return value;
  }

  /** Refuses a write to a read-only table, and takes back storage that an image holds. */
  final void prepareWrite(LuaValue key) {
    if ((flags & READ_ONLY) != 0 && extras != null && extras.refusal != null) {
      throw new LuaError(extras.refusal.apply(key));
    }
    TableImage.reclaim(this);
  }

  /** Whether a write needs more than a store. */
  final boolean isGuarded() {
    return ((flags & GUARDED) | (moment ^ Moment.latest)) != 0;
  }

  /**
   * The write barrier for a change that leaves the arrays' contents alone, such as a new metatable.
   */
  private void leaveMoment() {
    if (moment != Moment.latest || (flags & WATCHED) != 0) {
      TableImage.reclaim(this);
    }
  }

  final TableExtras extras() {
    if (extras == null) {
      extras = new TableExtras();
    }
    return extras;
  }

  final int holes() {
    return extras == null ? 0 : extras.holes;
  }

  @Override
  public int length() {
    return metatable == null ? rawlen() : len().checkint();
  }

  @Override
  public LuaValue len() {
    LuaValue handler = metatag(LEN);
    return handler.isnil() ? valueOf(rawlen()) : handler.call(this);
  }

  @Override
  public int rawlen() {
    if (useWeakValues()) {
      leaveMoment();
      TableSequence.trim(this);
    }
    return length;
  }

  /** Removes and returns the item at {@code position}, 0 for the last, and closes the gap. */
  public LuaValue remove(int position) {
    int end = rawlen();
    int at = position == 0 ? end : position;
    return at < 1 || at > end ? NONE : Lists.remove(this, at, end);
  }

  /** Inserts an item at {@code position}, 0 for the end, and moves the later ones up. */
  public void insert(int position, LuaValue value) {
    int end = rawlen();
    Lists.insert(this, position == 0 ? end + 1 : position, end, value);
  }

  /** Joins the items from {@code first} to {@code last}, as {@code table.concat} does. */
  public LuaValue concat(LuaString separator, int first, int last) {
    return Lists.concat(this, separator, first, last);
  }

  /** Sorts the sequence, stably, by a Lua function or, given nil, by {@code <}. */
  public void sort(LuaValue less) {
    Lists.sort(this, length(), (a, b) -> less.isnil() ? a.lt_b(b) : less.call(a, b).toboolean());
  }

  public Varargs unpack() {
    return unpack(1, length());
  }

  public Varargs unpack(int first) {
    return unpack(first, length());
  }

  /** Returns the items from {@code first} to {@code last}, as {@code table.unpack} does. */
  public Varargs unpack(int first, int last) {
    return Lists.unpack(this, first, last);
  }

  @Override
  public Varargs next(LuaValue key) {
    for (int at = seek(positionAfter(key)); at >= 0; at = seek(at + 1)) {
      LuaValue found = keyAt(at);
      LuaValue value = valueAt(at);
      if (found != NIL && value != NIL) {
        return varargsOf(found, value);
      }
    }
    return NIL;
  }

  final int positionAfter(LuaValue key) {
    if (key.isnil()) {
      return 0;
    }
    int item = key instanceof LuaInteger integer ? integer.v : 0;
    if (item > 0 && item <= length) {
      return item;
    }
    int at = layout.find(key);
    if (at >= 0) {
      return FIRST_FIELD + at + 1;
    } else if (item > 0 && item <= array.length) {
      return FIRST_FIELD; // The traversal removed the end of the sequence.
    }
    throw new LuaError("invalid key to 'next'");
  }

  /**
   * Returns the first position in use from {@code position} on, or -1. In a weak table its key or
   * value may still turn out to be nil.
   */
  final int seek(int position) {
    for (int at = position; at < length; at++) {
      if (array[at] != null) {
        return at;
      }
    }
    boolean fromStart = position <= FIRST_FIELD;
    for (int at = fromStart ? layout.firstLive : position - FIRST_FIELD; at < layout.size; at++) {
      if (values[at] != null) {
        if (fromStart && !layout.isShared()) {
          layout.firstLive = at;
        }
        return FIRST_FIELD + at;
      }
    }
    if (fromStart && !layout.isShared()) {
      layout.firstLive = layout.size;
    }
    return -1;
  }

  final LuaValue keyAt(int position) {
    return position < FIRST_FIELD
        ? valueOf(position + 1)
        : opened(layout.keys[position - FIRST_FIELD]);
  }

  final LuaValue valueAt(int position) {
    return opened(position < FIRST_FIELD ? array[position] : values[position - FIRST_FIELD]);
  }

  @Override
  public Varargs inext(LuaValue key) {
    int next = key.checkint() + 1;
    LuaValue value = rawget(next);
    return value.isnil() ? NONE : varargsOf(valueOf(next), value);
  }

  /** The number of entries. */
  public int keyCount() {
    return (flags & WEAK) == 0 ? length - holes() + fields : keys().length;
  }

  /** The keys, in {@code pairs} order. */
  public LuaValue[] keys() {
    List<LuaValue> keys = new ArrayList<>();
    Tables.forEach(this, (key, value) -> keys.add(key));
    return keys.toArray(NO_VALUES);
  }

  @Override
  public LuaValue eq(LuaValue other) {
    return valueOf(eq_b(other));
  }

  @Override
  public boolean eq_b(LuaValue other) {
    return this == other
        || (metatable != null
            && other instanceof LuaTable table
            && table.metatable != null
            && eqmtcall(this, metatable, table, table.metatable));
  }
}
