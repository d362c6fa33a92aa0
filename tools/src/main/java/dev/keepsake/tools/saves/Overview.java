package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.tools.common.TextTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A save's header and its variables, at a glance. */
final class Overview {
  private static final int MOST_ROWS = 50;
  private static final int PREVIEWED_ENTRIES = 6;
  private static final int PREVIEW_LENGTH = 80;

  private Overview() {}

  static void print(
      SaveView view, List<SaveView.Variable> variables, boolean sizes, PrintWriter out) {
    SaveHeader header = view.file().header();
    TextTable facts = new TextTable().add(List.of("Name", header.displayName()));
    if (view.isProfile()) {
      facts
          .add(List.of("Saved", Descriptions.time(header)))
          .add(List.of("Version", header.savegameVersion()));
    } else {
      facts
          .add(
              List.of(
                  "Saved",
                  Descriptions.time(header) + " (" + Descriptions.word(header.kind()) + ")"))
          .add(List.of("Played", Descriptions.played(header)))
          .add(List.of("Map", Descriptions.map(header)))
          .add(List.of("Version", header.savegameVersion()))
          .add(List.of("Playthrough", header.playthrough()));
    }
    facts
        .add(List.of("Size", Descriptions.size(view.file().summary().size())))
        .add(List.of("Tables", view.tableCount()));
    for (SaveHeader.Mod mod : header.mods()) {
      String missed =
          mod.missedFixups().isEmpty()
              ? ""
              : ", absent for the fixups " + String.join(", ", mod.missedFixups());
      facts.add(List.of("Mod", Descriptions.mod(mod) + missed));
    }
    view.file()
        .thumbnail()
        .ifPresent(png -> facts.add(List.of("Thumbnail", Descriptions.size(png.length))));
    header
        .metadata()
        .forEach((name, value) -> facts.add(List.of("Metadata", name + " = " + metadata(value))));
    view.fixups().forEach(name -> facts.add(List.of("Fixup", name)));
    for (SaveView.Section section : view.sections()) {
      facts.add(
          List.of(
              "Section",
              section.name()
                  + ", version "
                  + section.version()
                  + ", "
                  + Descriptions.size(section.bytes())));
    }
    facts.print(out);
    out.write('\n');

    TextTable table = new TextTable().add(row(sizes, "VARIABLE", "LIFETIME", "BYTES", "VALUE"));
    for (SaveView.Variable variable : variables) {
      table.add(
          row(
              sizes,
              variable.name(),
              lifetime(variable, view),
              variable.bytes(),
              preview(variable.value())));
    }
    table.print(out);
    printKeptMaps(view, out);
    List<SaveView.Change> changes = view.changes();
    if (!changes.isEmpty()) {
      out.write('\n');
      TextTable changed = new TextTable().add(List.of("CHANGED IN PLAY", "FROM", "TO"));
      changes.forEach(
          each -> changed.add(List.of(each.path(), preview(each.before()), preview(each.after()))));
      changed.print(out);
    }
    printThreads(view, out);
  }

  private static String lifetime(SaveView.Variable variable, SaveView view) {
    return variable.lifetime() == SaveView.Lifetime.NONE && view.isProfile()
        ? "profile"
        : Descriptions.word(variable.lifetime());
  }

  private static void printKeptMaps(SaveView view, PrintWriter out) {
    List<SaveView.KeptVariable> kept = view.keptVariables();
    if (!kept.isEmpty()) {
      TextTable table = new TextTable().add(List.of("IN A KEPT MAP", "VALUE"));
      kept.stream()
          .limit(MOST_ROWS)
          .forEach(each -> table.add(List.of(each.path(), preview(each.value()))));
      out.write('\n');
      table.print(out);
      out.write(
          kept.size() > MOST_ROWS
              ? "And " + (kept.size() - MOST_ROWS) + " more, in " + OwnCodecs.MAPS + ".\n"
              : "");
    }
  }

  private static void printThreads(SaveView view, PrintWriter out) {
    if (view.variables().stream().noneMatch(each -> each.name().equals(OwnCodecs.THREADS))
        || !(view.get(OwnCodecs.THREADS + ".threads") instanceof SavedValue.Table threads)
        || threads.length() == 0) {
      return;
    }
    TextTable table = new TextTable().add(List.of("THREAD", "DUE", "MESSAGE", "WHERE"));
    for (int i = 0; i < Math.min(threads.length(), MOST_ROWS); i++) {
      if (threads.items().get(i) instanceof SavedValue.Table thread) {
        table.add(
            List.of(
                OwnCodecs.THREADS + ".threads[" + (i + 1) + "]",
                thread.get(SavedValue.Text.of("left")) instanceof SavedValue.Num left
                    ? "paused, " + left + " left"
                    : thread.get(SavedValue.Text.of("due")),
                thread.get(SavedValue.Text.of("message")),
                thread));
      }
    }
    out.write('\n');
    table.print(out);
    out.write(
        threads.length() > MOST_ROWS
            ? "And " + (threads.length() - MOST_ROWS) + " more threads.\n"
            : "");
  }

  private static List<Object> row(
      boolean sizes, String name, String lifetime, Object bytes, String value) {
    return sizes ? List.of(name, lifetime, bytes, value) : List.of(name, lifetime, value);
  }

  /** A small list or record in full, and any other table by its counts. */
  private static String preview(SavedValue value) {
    if (value instanceof SavedValue.Table table
        && (table.type().equals("table") || table.javaClass().isPresent())
        && table.length() + table.keys().size() <= PREVIEWED_ENTRIES) {
      List<String> parts = new ArrayList<>(table.items().stream().map(table::textOf).toList());
      for (int i = 0; i < table.keys().size(); i++) {
        parts.add(
            ValuePrinter.key(table.keys().get(i).toString())
                + " = "
                + table.textOf(table.values().get(i)));
      }
      String preview = ValuePrinter.opening(table) + String.join(", ", parts) + "}";
      return preview.length() <= PREVIEW_LENGTH ? preview : table.toString();
    }
    return value.toString();
  }

  private static String metadata(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(Overview::metadata).collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof Map<?, ?> fields) {
      return fields.entrySet().stream()
          .map(field -> field.getKey() + " = " + metadata(field.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof String text) {
      return SavedValue.Text.of(text).literal();
    } else if (value instanceof byte[] bytes) {
      return SavedValue.Text.of(bytes).literal();
    }
    return (value instanceof Double number ? new SavedValue.Num(number) : value).toString();
  }

  static Map<String, Object> facts(SaveView view, List<SaveView.Variable> variables) {
    Map<String, Object> described = new LinkedHashMap<>();
    for (SaveView.Variable variable : variables) {
      Map<String, @Nullable Object> facts = new LinkedHashMap<>();
      facts.put("lifetime", lifetime(variable, view));
      facts.put("type", variable.value().type());
      facts.put("bytes", variable.bytes());
      facts.put("value", Descriptions.scalar(variable.value()));
      facts.put("preview", preview(variable.value()));
      described.put(variable.name(), facts);
    }
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("header", Descriptions.facts(view.file().summary()));
    facts.put("variables", described);
    Map<String, String> kept = new LinkedHashMap<>();
    view.keptVariables().forEach(each -> kept.put(each.path(), preview(each.value())));
    facts.put("keptMaps", kept);
    facts.put(
        "changes",
        view.changes().stream()
            .map(
                each ->
                    new TreeMap<>(
                        Map.of(
                            "path",
                            each.path(),
                            "before",
                            preview(each.before()),
                            "after",
                            preview(each.after()))))
            .toList());
    facts.put("fixups", view.fixups());
    facts.put(
        "sections",
        view.sections().stream()
            .map(
                s ->
                    new TreeMap<>(
                        Map.of("name", s.name(), "version", s.version(), "bytes", s.bytes())))
            .toList());
    return facts;
  }
}
