package dev.skep.yaml.internal.format;

import static java.util.Objects.requireNonNull;

import dev.skep.script.Hint.Audience;
import dev.skep.script.ScriptException;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.table.internal.value.BareScalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A YAML node with its place. A method that needs another kind of node, such as {@link #text} on a
 * list, throws a {@link BadFileException} with the file and line.
 */
final class Value {
  private final Document file;
  private final Node node;
  private final String role;
  private final SourceLine place;

  /** Where messages point: the value's key if it has one, and otherwise the node itself. */
  private final Node blamed;

  private final boolean inFlow;

  /** Takes what messages call the value, such as {@code 'run'}. */
  Value(Document file, Node node, String role) {
    this(file, node, role, node, false);
  }

  private Value(Document file, Node node, String role, Node blamed, boolean inFlow) {
    this.file = file;
    this.node = node;
    this.role = role;
    this.blamed = blamed;
    this.inFlow = inFlow;
    this.place = new SourceLine(file.name(), blamed.getStartMark().getLine() + 1);
  }

  Document document() {
    return file;
  }

  /** Marks the value and all that it holds as having several uses. */
  Value shared() {
    file.share(node);
    parts().forEach(Value::shared);
    return this;
  }

  /** Whether the value, its key or a part of it has several uses. */
  boolean hasSharedPart() {
    return file.isShared(node)
        || file.isShared(blamed)
        || parts().stream().anyMatch(Value::hasSharedPart);
  }

  private List<Value> parts() {
    return isList() ? oneOrMore() : isMap() ? List.copyOf(entries().values()) : List.of();
  }

  /** Whether this is written in brackets or braces. */
  boolean isFlow() {
    return node instanceof CollectionNode<?> all && all.getFlowStyle() == FlowStyle.FLOW;
  }

  /** Whether this stands inside brackets or braces. */
  boolean isInFlow() {
    return inFlow;
  }

  /** Whether this is text under {@code |}. */
  boolean isLiteral() {
    return hasStyle(ScalarStyle.LITERAL);
  }

  /** The index in the file's text at which the value's key begins. */
  int keyStart() {
    return file.offsetOf(blamed.getStartMark());
  }

  int keyEnd() {
    return file.offsetOf(blamed.getEndMark());
  }

  int start() {
    return file.offsetOf(node.getStartMark());
  }

  /** The index after the value's last character. YAML's own end takes in the comments below. */
  int end() {
    if (!isFlow() && !parts().isEmpty()) {
      return parts().stream().mapToInt(Value::end).max().orElseThrow();
    }
    int end = file.offsetOf(node.getEndMark());
    while (end > start() && Character.isWhitespace(file.text().charAt(end - 1))) {
      end--;
    }
    return end;
  }

  /** Where the value begins, or its key if it has one. */
  SourceLine place() {
    return place;
  }

  /** Where the first character of a scalar stands. */
  SourceLine textPlace() {
    boolean block = hasStyle(ScalarStyle.LITERAL) || hasStyle(ScalarStyle.FOLDED);
    return new SourceLine(file.name(), node.getStartMark().getLine() + (block ? 2 : 1));
  }

  BadFileException error(String reason) {
    return new BadFileException(place + ": " + reason);
  }

  BadFileException mustBe(String wanted) {
    String found = isMap() ? "a map" : isList() ? "a list" : isNull() ? "empty or null" : "text";
    return error("%s is %s; it must be %s".formatted(role, found, wanted));
  }

  boolean isNull() {
    return node.getTag().equals(Tag.NULL);
  }

  boolean isText() {
    return node instanceof ScalarNode && !isNull();
  }

  /** Tells whether this is text on several lines, whose line breaks YAML turns into spaces. */
  boolean joinsLines() {
    return !hasStyle(ScalarStyle.LITERAL)
        && node.getEndMark().getLine() > node.getStartMark().getLine();
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  boolean isMap() {
    return node instanceof MappingNode;
  }

  String text() {
    if (!isText()) {
      throw mustBe("text");
    }
    return ((ScalarNode) node).getValue();
  }

  String filledText() {
    if (text().isBlank()) {
      throw error(role + " is blank");
    }
    return text();
  }

  /** The text on one line, as a name must be in a report. */
  String line() {
    return filledText().strip().replaceAll("\\s*\\R\\s*", " ");
  }

  /** Text that says why. A switch is refused, as 'skip: false' would skip the test. */
  String reason() {
    if (!isText() || line().matches("(?i)true|false|yes|no|on|off|0|1")) {
      throw error(role + " takes the reason, in words; remove the key if it does not apply");
    }
    return line();
  }

  boolean flag() {
    if (!isText() || !text().matches("(?i)true|false")) {
      throw mustBe("true or false");
    }
    return Boolean.parseBoolean(text());
  }

  /** Converts the text, and gives the converter's refusal this place. */
  <T> T as(Function<String, T> converter) {
    String text = text();
    try {
      return converter.apply(text);
    } catch (RuntimeException e) {
      throw error("%s cannot be '%s': %s".formatted(role, text, e.getMessage()));
    }
  }

  /** The items of a list, or else the value itself. */
  List<Value> oneOrMore() {
    if (!(node instanceof SequenceNode list)) {
      return List.of(this);
    }
    String itemRole = "an item of " + role;
    return list.getValue().stream()
        .map(item -> new Value(file, item, itemRole, item, isFlow()))
        .toList();
  }

  /** Reads each item of a list, or else the value itself. */
  <T> List<T> each(Function<Value, T> reader) {
    return oneOrMore().stream().map(reader).toList();
  }

  /** Reads each value of a map. */
  <T> Map<String, T> values(Function<Value, T> reader) {
    Map<String, T> values = new LinkedHashMap<>();
    entries().forEach((key, value) -> values.put(key, reader.apply(value)));
    return values;
  }

  /** A map's entries in their order, followed by those that {@code <<} merges in. */
  Map<String, Value> entries() {
    if (!(node instanceof MappingNode map)) {
      throw mustBe("a map of 'key: value'");
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (NodeTuple entry : map.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw new Value(file, entry.getKeyNode(), "a key")
            .mustBe("text, so put a value that begins with { or [ in quotes");
      }
      Value value =
          new Value(file, entry.getValueNode(), "'" + key.getValue() + "'", key, isFlow());
      if (lacksColon(entry) && !key.getValue().matches("[\\p{L}_][\\p{L}\\d_]*")) {
        throw value.error(
            "YAML takes %s for a key with no value; put a space after each colon, and quotes around text that holds a comma"
                .formatted(value.role));
      }
      Value earlier = entries.put(key.getValue(), value);
      if (earlier != null) {
        throw value.error(
            "the key %s comes twice; it is also on line %s"
                .formatted(value.role, earlier.place.line()));
      }
    }
    if (map.isMerged()) {
      for (Value merged : requireNonNull(entries.remove("<<")).oneOrMore()) {
        merged.entries().forEach(entries::putIfAbsent);
      }
    }
    return entries;
  }

  /** In {@code {a:1}} and {@code {a: 1,50}}, YAML finds the keys {@code a:1} and {@code 50}. */
  private static boolean lacksColon(NodeTuple entry) {
    Mark at = entry.getValueNode().getStartMark();
    return entry.getValueNode() instanceof ScalarNode value
        && value.isPlain()
        && value.getValue().isEmpty()
        && value.getAnchor() == null
        && at.getPointer() > 0
        && at.getBuffer()[at.getPointer() - 1] != ':';
  }

  /** As {@link #entries()}, of a map that may have only these keys. */
  Map<String, Value> entries(List<String> known) {
    Map<String, Value> entries = entries();
    entries.forEach(
        (key, value) -> {
          if (!known.contains(key)) {
            throw value.error("unknown key '" + key + "'" + Names.hint(key, known));
          }
        });
    return entries;
  }

  /** The value as null, text, a {@link BareScalar}, or lists and maps of these. */
  @Nullable Object plain(UnaryOperator<String> variables) {
    if (isList()) {
      return oneOrMore().stream().map(item -> item.plain(variables)).toList();
    }
    if (isText() && hasStyle(ScalarStyle.PLAIN)) {
      return BareScalar.of(resolved(text(), variables));
    }
    return isMap() ? plainMap(variables) : isNull() ? null : resolved(text(), variables);
  }

  /** Replaces the variables in a part of this value, and gives a refusal this place. */
  String resolved(String text, UnaryOperator<String> variables) {
    try {
      return variables.apply(text);
    } catch (ScriptException e) {
      throw error(e.failure().describe(Audience.YAML_OR_COMMAND));
    }
  }

  /**
   * The value for a template. Text is a number or a boolean only if it would print the same, so 007
   * stays text.
   */
  @Nullable Object typed() {
    if (isList()) {
      return oneOrMore().stream().map(Value::typed).toList();
    }
    if (isMap()) {
      Map<Object, @Nullable Object> members = new LinkedHashMap<>();
      entries()
          .forEach(
              (key, value) -> {
                // In a template, the key 1 and the key '1' are not the same.
                Object typedKey = new Value(file, value.blamed, "a key").typed();
                members.put(typedKey instanceof Long ? typedKey : key, value.typed());
              });
      return members;
    }
    if (isNull() || !hasStyle(ScalarStyle.PLAIN)) {
      return isNull() ? null : text();
    }
    if (text().matches("0|-?[1-9]\\d{0,17}")) {
      return Long.valueOf(text());
    }
    if (text().matches("-?(0|[1-9]\\d{0,8})\\.(0|\\d{0,5}[1-9])")) {
      return Double.valueOf(text());
    }
    return text().matches("[Tt]rue|[Ff]alse") ? Boolean.valueOf(text()) : text();
  }

  /** Whether any text in the value holds what may be a variable. */
  boolean holdsVariable() {
    return isText() ? text().contains("${") : parts().stream().anyMatch(Value::holdsVariable);
  }

  Map<String, @Nullable Object> plainMap(UnaryOperator<String> variables) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    entries().forEach((key, value) -> members.put(key, value.plain(variables)));
    return members;
  }

  private boolean hasStyle(ScalarStyle style) {
    return node instanceof ScalarNode scalar && scalar.getScalarStyle() == style;
  }
}
