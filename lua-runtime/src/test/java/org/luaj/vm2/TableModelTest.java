package org.luaj.vm2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.TRUE;

import dev.keepsake.runtime.Vm;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class TableModelTest {
  private static final int OBJECTS = 6;
  private static final List<String> MODES = List.of("", "k", "v", "kv");

  /** The same accesses as compiled code makes them, with its caches. */
  private static final LuaValue SCRIPT =
      Vm.create()
          .load(
              """
      return {
        new = function() return {} end,
        set = function(t, k, v)
          if k == "f0" then t.f0 = v elseif k == "f1" then t.f1 = v elseif k == "f2" then t.f2 = v else t[k] = v end
        end,
        get = function(t, k) if k == "f0" then return t.f0 elseif k == "f1" then return t.f1 end return t[k] end,
        each = function(t, visit) for k, v in pairs(t) do visit(k, v) end end,
      }"""
                  .getBytes(UTF_8),
              "access.lua")
          .call();

  enum Kind {
    SET,
    SCRIPT_SET,
    CLEAR,
    APPEND,
    FILL_FIELDS,
    INSERT,
    REMOVE,
    QUEUE,
    TRAVERSE,
    MODE,
    SHARE,
    MOMENT,
    PIN,
    REBUILD,
    COLLECT
  }

  record Step(Kind kind, int a, int b) {}

  private record Frozen(TableImage image, List<Map.Entry<LuaValue, LuaValue>> entries) {}

  private final LuaValue[] objects = new LuaValue[OBJECTS];
  private final List<Frozen> frozen = new ArrayList<>();
  private LuaTable table;
  private TableModel model;
  private Moment moment;
  private Frozen atMoment;

  @BeforeTry
  void start() {
    Arrays.setAll(objects, TableModelTest::newObject);
    frozen.clear();
    table = SCRIPT.get("new").call().checktable();
    model = new TableModel();
  }

  @AfterTry
  void finish() {
    if (moment != null) {
      moment.close();
      moment = null;
    }
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    return stepsOf(Arbitraries.of(Kind.class).filter(kind -> kind != Kind.COLLECT))
        .list()
        .ofMaxSize(80);
  }

  @Provide
  Arbitrary<List<Step>> weakSteps() {
    return stepsOf(
            Arbitraries.of(
                Kind.SET,
                Kind.SCRIPT_SET,
                Kind.APPEND,
                Kind.FILL_FIELDS,
                Kind.TRAVERSE,
                Kind.MODE,
                Kind.INSERT,
                Kind.COLLECT))
        .list()
        .ofSize(24);
  }

  private static Arbitrary<Step> stepsOf(Arbitrary<Kind> kinds) {
    Arbitrary<Integer> numbers =
        Arbitraries.integers()
            .between(0, 999)
            .withDistribution(net.jqwik.api.RandomDistribution.uniform());
    return Combinators.combine(kinds, numbers, numbers).as(Step::new);
  }

  /** A rebuilt table takes the original's place, so the model also shows that it plays on alike. */
  @Property(seed = "1", tries = 300)
  void aTableAgreesWithTheModelAndItsImagesStayFrozen(@ForAll("steps") List<Step> steps) {
    play(steps);
    frozen.forEach(then -> assertThat(entries(then.image())).isEqualTo(then.entries()));
  }

  @Property(seed = "2", tries = 15)
  void aWeakTableLosesExactlyWhatIsCollected(@ForAll("weakSteps") List<Step> steps) {
    setMode(MODES.get(1 + steps.get(0).a() % 3));
    play(steps);
  }

  private void play(List<Step> steps) {
    for (Step step : steps) {
      apply(step.kind(), step.a(), step.b());
      check(key(step.b()));
    }
  }

  private void apply(Kind kind, int a, int b) {
    int length = model.length();
    switch (kind) {
      case SET -> set(key(a), value(b));
      case SCRIPT_SET -> {
        SCRIPT.get("set").call(table, key(a), value(b));
        model.set(key(a), value(b));
      }
      case CLEAR -> set(key(a), NIL);
      case APPEND -> repeat(a % 20, i -> set(LuaValue.valueOf(model.length() + 1), value(b + i)));
      case FILL_FIELDS -> repeat(a % 70, i -> set(LuaValue.valueOf("f" + i), value(b + i)));
      case INSERT -> {
        int at = 1 + a % (length + 1);
        table.insert(at, value(b));
        repeat(
            length + 1 - at,
            i ->
                model.set(
                    LuaValue.valueOf(length + 1 - i), model.get(LuaValue.valueOf(length - i))));
        model.set(LuaValue.valueOf(at), value(b));
      }
      case REMOVE -> {
        int at = 1 + a % Math.max(1, length);
        table.remove(at);
        repeat(
            length - at,
            i -> model.set(LuaValue.valueOf(at + i), model.get(LuaValue.valueOf(at + i + 1))));
        repeat(Math.min(1, length), i -> model.set(LuaValue.valueOf(length), NIL));
      }
      case QUEUE ->
          repeat(
              a % 90,
              i -> {
                set(LuaValue.valueOf(length + i + 2), TRUE);
                set(LuaValue.valueOf(length + i + 1), TRUE);
                set(LuaValue.valueOf(length + i), NIL);
              });
      case TRAVERSE -> traverse(1 + a % 4, b % 2 == 0);
      case MODE -> setMode(MODES.get(a % 4));
      case SHARE -> frozen.add(new Frozen(shared(table, Moment.NOW), model.entries()));
      case MOMENT -> beginOrEndMoment();
      case PIN -> frozen.add(new Frozen(TableImage.pin(table), model.entries()));
      case REBUILD -> table = rebuilt(shared(table, Moment.NOW));
      case COLLECT -> collect(a % OBJECTS);
    }
  }

  private TableImage shared(LuaTable from, Moment when) {
    return when.lastingImageOf(from);
  }

  /** The image that a moment gives at its end must be that of its start, and stay so. */
  private void beginOrEndMoment() {
    if (moment == null) {
      moment = Moment.begin(VmState.of(new Globals()), () -> {});
      atMoment = new Frozen(new TableImage(table), model.entries());
    } else {
      TableImage image = shared(atMoment.image().table(), moment);
      assertThat(image.metatable()).isSameAs(atMoment.image().metatable());
      frozen.add(new Frozen(image, atMoment.entries()));
      moment.close();
      moment = null;
    }
  }

  private static void repeat(int times, java.util.function.IntConsumer action) {
    java.util.stream.IntStream.range(0, times).forEach(action);
  }

  private LuaValue key(int choice) {
    int n = choice / 10;
    return switch (choice % 10) {
      case 0, 1, 2 -> LuaValue.valueOf(n % 12 - 1);
      case 3 -> LuaValue.valueOf(model.length() + n % 4);
      case 4, 5, 6 -> LuaValue.valueOf("f" + n % 5);
      case 7 -> n % 2 == 0 ? LuaValue.valueOf(n % 3 + 0.5) : LuaValue.valueOf(n % 4 == 1);
      default -> objects[n % OBJECTS];
    };
  }

  private LuaValue value(int choice) {
    return switch (choice % 5) {
      case 0 -> LuaValue.valueOf(choice);
      case 1 -> LuaValue.valueOf("00" + choice);
      case 2 -> FALSE;
      default -> objects[choice / 5 % OBJECTS];
    };
  }

  private static LuaValue newObject(int index) {
    return index % 3 == 0 ? LuaValue.userdataOf(new Object()) : new LuaTable();
  }

  private void set(LuaValue key, LuaValue value) {
    table.set(key, value);
    model.set(key, value);
  }

  private void setMode(String mode) {
    table.setmetatable(
        mode.isEmpty()
            ? null
            : LuaValue.tableOf(new LuaValue[] {LuaValue.MODE, LuaValue.valueOf(mode)}));
  }

  /** Visits every entry once, though it clears every {@code nth} and overwrites the others. */
  private void traverse(int nth, boolean inScript) {
    List<Map.Entry<LuaValue, LuaValue>> expected = model.entries();
    List<Map.Entry<LuaValue, LuaValue>> seen = new ArrayList<>();
    Builtin visit =
        new Builtin(
            "visit",
            entry -> {
              seen.add(Map.entry(entry.arg1(), entry.arg(2)));
              set(entry.arg1(), seen.size() % nth == 0 ? NIL : value(seen.size()));
              return NONE;
            });
    if (inScript) {
      SCRIPT.get("each").call(table, visit);
    } else {
      for (Varargs entry = table.next(NIL); !entry.isnil(1); entry = table.next(entry.arg1())) {
        visit.invoke(entry);
      }
    }
    assertThat(seen).isEqualTo(expected);
  }

  /** Lets go of an object, after clearing the entries that would hold it strongly. */
  private void collect(int index) {
    forget(objects[index]);
    WeakReference<LuaValue> gone = new WeakReference<>(objects[index]);
    objects[index] = newObject(index);
    System.gc();
    assertThat(gone.get()).isNull();
  }

  private void forget(LuaValue object) {
    for (Map.Entry<LuaValue, LuaValue> entry : model.entries()) {
      boolean isKey = entry.getKey() == object;
      boolean isValue = entry.getValue() == object;
      boolean ephemeron = isKey && object.istable() && table.useWeakKeys();
      if ((isKey && !table.useWeakKeys()) || (isValue && !table.useWeakValues() && !ephemeron)) {
        set(entry.getKey(), NIL);
      } else if (isKey || isValue) {
        model.set(entry.getKey(), NIL);
      }
    }
  }

  private static LuaTable rebuilt(TableImage image) {
    LuaValue[] items = new LuaValue[image.length()];
    Arrays.setAll(items, image::item);
    int holes = Collections.frequency(Arrays.asList(items), null);
    List<Map.Entry<LuaValue, LuaValue>> all = entries(image);
    List<Map.Entry<LuaValue, LuaValue>> fields = all.subList(items.length - holes, all.size());
    assertThat(fields).hasSize(image.fields());
    LuaTable copy = new LuaTable();
    Tables.fill(
        copy,
        null,
        items,
        holes,
        TableLayout.of(fields.stream().map(Map.Entry::getKey).toArray(LuaValue[]::new), true),
        fields.stream().map(Map.Entry::getValue).toArray(LuaValue[]::new),
        true);
    copy.setmetatable(image.metatable());
    return copy;
  }

  private static List<Map.Entry<LuaValue, LuaValue>> entries(TableImage image) {
    List<Map.Entry<LuaValue, LuaValue>> entries = new ArrayList<>();
    image.forEach((key, value) -> entries.add(Map.entry(key, value)));
    return entries;
  }

  private void check(LuaValue probe) {
    List<Map.Entry<LuaValue, LuaValue>> actual = new ArrayList<>();
    Tables.forEach(table, (key, value) -> actual.add(Map.entry(key, table.get(key))));
    assertThat(actual).isEqualTo(model.entries());
    assertThat(table.length()).isEqualTo(model.length());
    assertThat(table.keyCount()).isEqualTo(actual.size());
    assertThat(SCRIPT.get("get").call(table, probe)).isEqualTo(model.get(probe));
    boolean references =
        actual.stream()
            .anyMatch(
                entry ->
                    Tables.isReference(entry.getKey()) || Tables.isReference(entry.getValue()));
    assertThat(Tables.mayHoldReferences(table) || !references).isTrue();
  }
}
