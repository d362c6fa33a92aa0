package dev.keepsake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The scripts of a small game. Each kind of unit counts its instances, and each item its uses.
 *
 * @param items the labels of a list whose ids the script counts out
 * @param balance a number that every class and every piece of gear has
 */
record GeneratedGame(List<Style> kinds, List<String> items, int balance) {
  static final List<String> GEAR = List.of("sword", "shield");

  /** How a kind of unit is written, and where it keeps its counter. */
  enum Style {
    GLOBAL_CLASS(
        "@ = { speed = #, made = 0 } @.__index = @ function @.new() @.made = @.made + 1 return setmetatable({ id = @.made }, @) end function @.count() return @.made end function @:m#() end"),
    LOCAL_CLASS(
        "local C, made = { speed = # }, 0 C.__index = C function C.new() made = made + 1 return setmetatable({ id = made }, C) end function C.count() return made end function C:m#() end return C"),
    LIBRARY_CLASS(
        "local C = require 'class' () C.speed = # C.static.made = 0 function C.static.new() C.static.made = C.made + 1 return C.make{ id = C.made } end function C.static.count() return C.made end function C:m#() end return C"),
    REQUIRED_IN_PLAY(LOCAL_CLASS.text);

    private final String text;

    Style(String text) {
      this.text = text;
    }
  }

  private static final String LIBRARY =
      """
      return function()
        local methods = {}
        methods.__index = methods
        local class = { methods = methods, static = setmetatable({}, { __index = methods }) }
        function class.make(fields) fields.class = class return setmetatable(fields, methods) end
        return setmetatable(class, { __index = class.static, __newindex = methods })
      end
      """;

  private static final String PLAY =
      """
      GameVar("Units", {}) GameVar("Bag", {})
      GameVar("Unsaved", function() if LoadsFail() then Units[#Units + 1] = 0 error("boom") end end)
      PersistableGlobals.Unsaved = false
      function Spawn(k) local unit = Kind[k]().new() unit.kind = k table.insert(Units, unit) end
      function Find(label) for _, each in ipairs(Items) do if each.label == label then return each end end return Gear[label] end
      function Take(label) table.insert(Bag, { item = Find(label), use = Find(label).use }) end
      function Use() local item = Bag[#Bag].item item.uses = item.uses + 1 end
      function Show()
        local shown = {}
        for _, u in ipairs(Units) do
          local class = Kind[u.kind]()
          assert((u.class or getmetatable(u)) == class and u["m" .. u.speed])
          shown[#shown + 1] = ("%d:%d:%d:%d"):format(u.kind, u.id, u.speed, class.count())
        end
        for _, each in ipairs(Bag) do
          assert(each.item == Find(each.use()) and each.use == each.item.use)
          shown[#shown + 1] = ("%s:%d:%d"):format(each.use(), each.item.uses, each.item.power or 0)
        end
        return table.concat(shown, " ")
      end
      """;

  GeneratedGame withItemAt(int place) {
    List<String> more = new ArrayList<>(items);
    more.add(place % (items.size() + 1), "item" + items.size());
    return new GeneratedGame(kinds, more, balance);
  }

  GeneratedGame rebalanced() {
    return new GeneratedGame(kinds, items, balance + 1);
  }

  Map<String, String> files() {
    Map<String, String> files = new HashMap<>(Map.of("class.lua", LIBRARY));
    StringBuilder main = new StringBuilder("Kind, Items, Gear = {}, {}, {}\n");
    for (int k = 0; k < kinds.size(); k++) {
      Style style = kinds.get(k);
      String text = style.text.replace("@", "Unit" + k).replace("#", "" + balance);
      String get = style == Style.GLOBAL_CLASS ? "Unit" + k : "require 'unit" + k + "'";
      files.put("unit" + k + ".lua", text);
      main.append(style == Style.REQUIRED_IN_PLAY ? "" : "require 'unit" + k + "'");
      main.append(" Kind[%d] = function() return %s end\n".formatted(k, get));
    }
    for (String label : items) {
      main.append(
          "Items[#Items + 1] = { id = #Items + 1, label = '%s', uses = 0, use = function() return '%s' end }\n"
              .formatted(label, label));
    }
    for (String label : GEAR) {
      main.append(
          "Gear.%s = { power = %d, uses = 0, use = function() return '%s' end }\n"
              .formatted(label, balance, label));
    }
    files.put("main.lua", main + PLAY);
    return files;
  }
}
