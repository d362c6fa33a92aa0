package dev.keepsake.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keepsake.tools.common.Terminal;
import dev.keepsake.tools.common.TextTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "values",
    description = "Read and set the named values of a running game.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ValuesCommand.ListAll.class,
      ValuesCommand.Describe.class,
      ValuesCommand.SetOne.class
    },
    footer = {
      "",
      "Examples:",
      "  keepsake run mygame --serve       in another terminal",
      "  keepsake values list",
      "  keepsake values describe car",
      "  keepsake values set car brake true"
    })
final class ValuesCommand {
  private static final String ENTITY = "An entity's name or id.";

  /** Asks the game once, and prints its answer as JSON or for people. */
  @SuppressWarnings("NullAway.Init") // Picocli sets the fields.
  abstract static class Query implements Runnable {
    @Option(
        names = "--game",
        paramLabel = "GAME",
        description = "Which of several games: its folder, process id or port.")
    @Nullable String game;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Spec CommandSpec spec;

    abstract JsonNode ask(GameClient client);

    abstract String show(JsonNode answer);

    @Override
    public void run() {
      JsonNode answer = ask(GameClient.find(game));
      String text = json ? answer.toPrettyString() : Terminal.lines(show(answer));
      spec.commandLine().getOut().println(text);
    }
  }

  @Command(name = "list", description = "List the entities that hold values, with those values.")
  static final class ListAll extends Query {
    @Override
    JsonNode ask(GameClient client) {
      return client.all();
    }

    @Override
    String show(JsonNode answer) {
      List<List<String>> rows = new ArrayList<>();
      for (JsonNode entity : answer.path("entities")) {
        for (var value : entity.path("values").properties()) {
          if (value.getValue().hasNonNull("value")) {
            rows.add(
                List.of(
                    cell(entity, "name"),
                    cell(entity, "id"),
                    value.getKey(),
                    cell(value.getValue(), "text")));
          }
        }
      }
      return rows.isEmpty()
          ? "No entity holds a value."
          : columns(List.of("ENTITY", "ID", "NAME", "VALUE"), rows);
    }
  }

  @Command(
      name = "describe",
      description = "Show an entity's values with kind, writer, revision and rate.")
  static final class Describe extends Query {
    @Parameters(paramLabel = "ENTITY", description = ENTITY)
    String entity = "";

    @Override
    JsonNode ask(GameClient client) {
      return client.entity(entity);
    }

    @Override
    String show(JsonNode answer) {
      List<List<String>> rows = new ArrayList<>();
      for (var value : answer.path("values").properties()) {
        List<String> row = new ArrayList<>(List.of(value.getKey()));
        for (String field : List.of("text", "type", "writer", "revision", "replicate")) {
          row.add(cell(value.getValue(), field));
        }
        rows.add(row);
      }
      return rows.isEmpty()
          ? Terminal.line(entity) + " holds no value."
          : columns(List.of("NAME", "VALUE", "TYPE", "WRITER", "REVISION", "RATE"), rows);
    }
  }

  @Command(
      name = "set",
      description = "Set a value, or remove it with nil.",
      preprocessor = Signed.class)
  static final class SetOne extends Query {
    @Parameters(index = "0", paramLabel = "ENTITY", description = ENTITY)
    String entity = "";

    @Parameters(index = "1", paramLabel = "NAME", description = "The value's name.")
    String name = "";

    @Parameters(
        index = "2",
        paramLabel = "VALUE",
        description = "A number, true, false, X,Y,Z, text, or nil.")
    String value = "";

    @Override
    JsonNode ask(GameClient client) {
      return client.set(entity, name, value);
    }

    @Override
    String show(JsonNode answer) {
      String stands = answer.path("values").path(name).path("text").asText("nil");
      return Terminal.line(cell(answer, "name") + "." + name + " = " + stands);
    }
  }

  /** Keeps a value such as {@code -1,0,0} from being taken for an option. */
  static final class Signed implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> args, CommandSpec spec, ArgSpec unused, Map<String, Object> info) {
      spec.parser().unmatchedOptionsArePositionalParams(true);
      return false;
    }
  }

  private static String cell(JsonNode object, String field) {
    return object.path(field).asText("-");
  }

  private static String columns(List<String> titles, List<List<String>> rows) {
    TextTable table = new TextTable().add(titles);
    rows.forEach(table::add);
    StringWriter text = new StringWriter();
    table.print(new PrintWriter(text));
    return text.toString();
  }
}
