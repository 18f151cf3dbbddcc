package dev.skep.cli.init;

import static java.util.Objects.requireNonNull;

import dev.skep.cli.options.ShellOptions;
import dev.skep.internal.settings.Secrets;
import dev.skep.script.Script;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import dev.skep.yaml.internal.sql.TableName;
import java.io.File;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

/** The test that {@code skep init} writes to {@code file}: one made-up row for each table. */
record FirstTest(Survey survey, ShellOptions options, Path file) {

  String toYaml() {
    Map<String, Node> root = new LinkedHashMap<>();
    if (options.emulator != null) {
      root.put("emulator", text(options.emulator));
    }
    if (options.template != null) {
      root.put("template", text(options.template));
    }
    if (survey.imports()) {
      root.put("cwd", path(Path.of("")));
    }
    putIfAny(root, "variables", texts(withoutLogins(options.variables)));
    putIfAny(root, "settings", texts(withoutLogins(options.settings)));
    if (!options.jars.isEmpty()) {
      root.put("jars", list(options.jars.stream().map(this::path).toList(), FlowStyle.FLOW));
    }
    List<Node> setup = new ArrayList<>(sql(survey.databases()));
    survey.setup().forEach(script -> setup.add(path(script)));
    setup.addAll(sql(survey.guessedTables()));
    if (!setup.isEmpty()) {
      root.put("setup", list(setup, FlowStyle.BLOCK));
    }
    root.put("tests", list(List.of(test()), FlowStyle.BLOCK));
    return "# The rows are made up. Write those that show one thing that the script must do.\n"
        + emit(map(root, FlowStyle.BLOCK));
  }

  private Node test() {
    Map<String, Node> test = new LinkedHashMap<>();
    test.put(
        "name", text("what " + requireNonNull(survey.script().file()).getFileName() + " does"));
    putIfAny(test, "given", tables(survey.inputs()));
    test.put("run", path(survey.script()));
    test.put(
        "expect",
        map(
            survey.outputs().isEmpty()
                ? Map.of("rows", rows(survey.result()))
                : tables(survey.outputs()),
            FlowStyle.BLOCK));
    return map(test, FlowStyle.BLOCK);
  }

  /** One inline script, or none for no statements. */
  private static List<Node> sql(List<String> statements) {
    Node text = text(String.join(";\n", statements) + ";\n");
    return statements.isEmpty() ? List.of() : List.of(map(Map.of("sql", text), FlowStyle.BLOCK));
  }

  private static Map<String, Node> tables(Map<TableName, List<Column>> tables) {
    Map<String, Node> nodes = new LinkedHashMap<>();
    tables.forEach((table, columns) -> nodes.put(table.toString(), rows(columns)));
    return nodes;
  }

  private static Node rows(List<Column> columns) {
    return list(List.of(example(new StructType(columns))), FlowStyle.BLOCK);
  }

  private static Node example(ColumnType type) {
    Map<String, Node> members = new LinkedHashMap<>();
    if (type instanceof ArrayType array) {
      return list(List.of(example(array.element())), FlowStyle.FLOW);
    } else if (type instanceof StructType struct) {
      struct.fields().forEach(field -> members.put(field.name(), example(field.type())));
    } else if (type instanceof MapType map) {
      members.put(scalar(map.key()), example(map.value()));
    } else if (type instanceof UnionType union) {
      members.put("0", example(union.alternatives().get(0)));
    } else {
      String value = scalar(type);
      return node(new Resolver().resolve(NodeId.scalar, value, true), value);
    }
    return map(members, FlowStyle.FLOW);
  }

  private static String scalar(ColumnType type) {
    if (!(type instanceof Primitive primitive)) {
      return type instanceof DecimalType ? "0.0" : "a";
    }
    return switch (primitive) {
      case STRING, BINARY -> "a";
      case BOOLEAN -> "true";
      case TINYINT, SMALLINT, INT, BIGINT -> "1";
      case FLOAT, DOUBLE -> "1.5";
      case DATE -> "2024-01-31";
      case TIMESTAMP -> "2024-01-31 10:00:00";
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "2024-01-31 10:00:00 UTC";
      case INTERVAL_YEAR_MONTH -> "1-6";
      case INTERVAL_DAY_TIME -> "1 10:00:00";
      case VOID -> "null";
    };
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

  private static Map<String, Node> texts(Map<String, String> values) {
    Map<String, Node> nodes = new LinkedHashMap<>();
    values.forEach((key, value) -> nodes.put(key, text(value)));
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
    layout.setWidth(100);
    StringWriter text = new StringWriter();
    new Yaml(layout).serialize(document, text);
    return text.toString();
  }

  /** The file is meant to be committed, and to run on any machine. */
  private static Map<String, String> withoutLogins(Map<String, String> given) {
    Map<String, String> kept = new LinkedHashMap<>(given);
    kept.entrySet()
        .removeIf(
            one ->
                one.getKey().startsWith("skep.jdbc") || Secrets.isIn(one.getKey(), one.getValue()));
    return kept;
  }
}
