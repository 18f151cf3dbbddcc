package dev.skep.cli.init;

import static java.util.Objects.requireNonNull;

import dev.skep.cli.init.RowGroup.MadeUpRow;
import dev.skep.cli.options.ShellOptions;
import dev.skep.sql.internal.text.Printing;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import dev.skep.table.internal.value.ValueText;
import java.io.File;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** The test that {@code skep init} writes to {@code file}. */
record FirstTest(
    Survey survey,
    ShellOptions options,
    Path file,
    List<RowGroup> groups,
    RecordedOutput expected) {

  String toYaml() {
    Map<String, Node> root = new LinkedHashMap<>();
    if (options.hive != null) {
      root.put("hive", value(options.hive));
    }
    if (options.emulator != null) {
      root.put("emulator", text(options.emulator));
    }
    if (options.template != null) {
      root.put("template", text(options.template));
    }
    if (survey.imports()) {
      root.put("cwd", path(Path.of("")));
    }
    putIfAny(root, "variables", nodes(options.variables, FirstTest::variable));
    Map<String, String> settings = new LinkedHashMap<>(options.settings);
    root.put("clock", text(requireNonNull(settings.remove(Setting.CLOCK.key()))));
    if (!expected.variableNames().isEmpty()) {
      String names = String.join(",", expected.variableNames());
      settings.merge(Setting.AS_TEXT.key(), names, (given, more) -> given + "," + more);
    }
    putIfAny(root, "settings", nodes(settings, FirstTest::text));
    if (!options.jars.isEmpty()) {
      root.put("jars", list(options.jars.stream().map(this::path).toList(), FlowStyle.FLOW));
    }
    List<Node> setup = new ArrayList<>(sql(survey.databases()));
    survey.setup().forEach(script -> setup.add(path(script)));
    setup.addAll(sql(survey.guessedTables()));
    if (!setup.isEmpty()) {
      root.put("setup", list(setup, FlowStyle.BLOCK));
    }
    return "# Written by 'skep init'. The rows under 'given' are made up.\n"
        + emit(map(root, FlowStyle.BLOCK))
        + test();
  }

  /** The emitter cannot be trusted to place comments, so the lines are put together here. */
  private String test() {
    List<String> lines = new ArrayList<>(List.of("tests:"));
    String name = "what " + requireNonNull(survey.script().file()).getFileName() + " does";
    lines.add("  - name: " + inline(text(name)));
    List<String> tables =
        groups.stream()
            .flatMap(group -> group.rows().stream())
            .map(MadeUpRow::table)
            .distinct()
            .toList();
    lines.addAll(tables.isEmpty() ? List.of() : List.of("    given:"));
    for (String table : tables) {
      lines.add("      " + inline(text(table)) + ":");
      for (RowGroup group : groups) {
        List<MadeUpRow> rows =
            group.rows().stream().filter(row -> row.table().equals(table)).toList();
        if (!rows.isEmpty()) {
          lines.add("        # " + Printing.printable(group.reason()).replaceAll("\\R", " "));
          rows.forEach(row -> lines.add("        - " + inline(value(row.values()))));
        }
      }
    }
    lines.add("    run: " + inline(path(survey.script())));
    lines.add("    # This is what the script gave, right or wrong. A person must review it.");
    lines.add("    expect:");
    expected.checks().forEach(check -> lines.addAll(check(check)));
    return String.join("\n", lines) + "\n";
  }

  private static List<String> check(RecordedOutput.Recorded check) {
    List<String> lines = new ArrayList<>();
    check.subject().forEach((key, subject) -> lines.add(key + ": " + inline(text(subject))));
    if (check.hasFloats()) {
      lines.add("tolerance: 0.000001");
    }
    lines.add(check.rows().isEmpty() ? "rows: []" : "rows:");
    check.rows().forEach(row -> lines.add("  - " + inline(value(row))));
    return IntStream.range(0, lines.size())
        .mapToObj(i -> (i == 0 ? "      - " : "        ") + lines.get(i))
        .toList();
  }

  /** One inline script, or none for no statements. */
  private static List<Node> sql(List<String> statements) {
    Node text = text(String.join(";\n", statements) + ";\n");
    return statements.isEmpty() ? List.of() : List.of(map(Map.of("sql", text), FlowStyle.BLOCK));
  }

  /**
   * A value is read by its column's type, so only text that would be taken for NULL needs quotes.
   */
  private static Node value(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return list(items.stream().map(FirstTest::value).toList(), FlowStyle.FLOW);
    } else if (value instanceof Map<?, ?> members) {
      Map<String, Node> nodes = new LinkedHashMap<>();
      members.forEach((key, member) -> nodes.put(ValueText.plain(key), value(member)));
      return map(nodes, FlowStyle.FLOW);
    } else if (value == null) {
      return node(Tag.NULL, "null");
    }
    String text = ValueText.plain(value);
    Tag tag = new Resolver().resolve(NodeId.scalar, text, true);
    return text.matches("[-+.\\w]+") && !tag.equals(Tag.NULL)
        ? node(tag, text)
        : new ScalarNode(
            Tag.STR,
            text,
            null,
            null,
            text.matches("[ -~]*") ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
  }

  private static String inline(Node node) {
    String line = emit(list(List.of(node), FlowStyle.FLOW)).strip();
    return line.substring(1, line.length() - 1);
  }

  private Node path(Script script) {
    return path(requireNonNull(script.file()));
  }

  private Node path(Path target) {
    Path folder = file.toAbsolutePath().normalize().resolveSibling("");
    String relative = folder.relativize(target.toAbsolutePath().normalize()).toString();
    return text(relative.isEmpty() ? "." : relative.replace(File.separatorChar, '/'));
  }

  private static void putIfAny(Map<String, Node> parent, String key, Map<String, Node> members) {
    if (!members.isEmpty()) {
      parent.put(key, map(members, FlowStyle.BLOCK));
    }
  }

  /** Quotes would make a string of what a template has taken for a number or a boolean. */
  private static Node variable(String value) {
    return value.matches("[Tt]rue|[Ff]alse|0|-?[1-9]\\d{0,17}") ? value(value) : text(value);
  }

  private static Map<String, Node> nodes(Map<String, String> values, Function<String, Node> node) {
    Map<String, Node> nodes = new LinkedHashMap<>();
    values.forEach((key, value) -> nodes.put(key, node.apply(value)));
    return nodes;
  }

  private static Node text(String value) {
    return node(Tag.STR, value);
  }

  /** The emitter adds quotes where the text would not read back as it is. */
  private static Node node(Tag tag, String value) {
    ScalarStyle style = value.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
    return tag.equals(Tag.TIMESTAMP) && value.contains(":")
        ? text(value)
        : new ScalarNode(tag, value, null, null, style);
  }

  private static Node list(List<Node> items, FlowStyle style) {
    return new SequenceNode(Tag.SEQ, items, style);
  }

  private static Node map(Map<String, Node> members, FlowStyle style) {
    List<NodeTuple> entries = new ArrayList<>();
    members.forEach((key, value) -> entries.add(new NodeTuple(text(key), value)));
    return new MappingNode(Tag.MAP, entries, style);
  }

  private static String emit(Node document) {
    DumperOptions layout = new DumperOptions();
    layout.setIndicatorIndent(2);
    layout.setIndentWithIndicator(true);
    layout.setWidth(Integer.MAX_VALUE);
    layout.setSplitLines(false);
    StringWriter text = new StringWriter();
    new Yaml(layout).serialize(document, text);
    return text.toString();
  }
}
