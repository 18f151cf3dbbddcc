package dev.skep.templates.internal.jinja;

import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.JinjavaInterpreter.InterpreterScopeClosable;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.util.ForLoop;
import com.hubspot.jinjava.util.LengthLimitingStringBuilder;
import dev.skep.templates.internal.python.Python;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Jinja's {@code for}. Jinjava's has no {@code if} and no {@code else}, and keeps names set. */
final class LoopTag implements Tag {
  private static final long serialVersionUID = 1L;

  private static final Pattern HEAD =
      Pattern.compile("(?s)\\s*+\\(?([\\w\\s,]+?)\\)?\\s+in\\b(.*)");
  private static final Pattern PART =
      Pattern.compile("(?s)'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|[(\\[{)\\]}]|\\bif\\b");

  @Override
  public String getName() {
    return "for";
  }

  @Override
  public String interpret(TagNode tag, JinjavaInterpreter interpreter) {
    try {
      return loop(tag, interpreter);
    } catch (RuntimeException e) {
      throw Renderer.current().rendering().failure(e);
    }
  }

  private static String loop(TagNode tag, JinjavaInterpreter interpreter) {
    Matcher head = HEAD.matcher(tag.getHelpers());
    if (!head.matches()) {
      throw new IllegalArgumentException("Write this loop as: for NAME in LIST");
    }
    List<String> names = List.of(head.group(1).strip().split("\\s*,\\s*", -1));
    String source = head.group(2);
    int filter = indexOfFilter(source);
    int line = tag.getLineNumber();
    List<Object> items =
        Python.items(
            interpreter.resolveELExpression(
                filter < 0 ? source : source.substring(0, filter), line));
    if (filter >= 0) {
      String condition = source.substring(filter + "if".length());
      items.removeIf(
          item ->
              !with(
                  names,
                  item,
                  interpreter,
                  () -> Python.isTrue(interpreter.resolveELExpression(condition, line))));
    }

    List<Node> children = tag.getChildren();
    List<Node> body = children.stream().takeWhile(node -> !node.getName().equals("else")).toList();
    LengthLimitingStringBuilder output =
        new LengthLimitingStringBuilder(interpreter.getConfig().getMaxOutputSize());
    ForLoop loop = new ForLoop(items.iterator(), items.size());
    while (loop.hasNext()) {
      output.append(
          with(
              names,
              loop.next(),
              interpreter,
              () -> {
                interpreter.getContext().put("loop", loop);
                return render(body, interpreter);
              }));
    }
    return items.isEmpty()
        ? render(children.subList(body.size(), children.size()), interpreter)
        : output.toString();
  }

  /** Finds an {@code if} outside all strings and brackets. */
  private static int indexOfFilter(String source) {
    int depth = 0;
    for (Matcher part = PART.matcher(source); part.find(); ) {
      depth += "([{".contains(part.group()) ? 1 : ")]}".contains(part.group()) ? -1 : 0;
      if (depth == 0 && part.group().equals("if")) {
        return part.start();
      }
    }
    return -1;
  }

  /** Each round has a scope of its own, so what it sets is gone in the next. */
  private static <T> T with(
      List<String> names, Object item, JinjavaInterpreter interpreter, Supplier<T> round) {
    List<Object> values = names.size() == 1 ? List.of(item) : Python.items(item);
    if (values.size() != names.size()) {
      throw new IllegalArgumentException(
          "This loop has %s names, but an item has %s values"
              .formatted(names.size(), values.size()));
    }
    try (InterpreterScopeClosable unused = interpreter.enterScope()) {
      for (int i = 0; i < names.size(); i++) {
        interpreter.getContext().put(names.get(i), values.get(i));
      }
      return round.get();
    }
  }

  private static String render(List<Node> nodes, JinjavaInterpreter interpreter) {
    StringBuilder output = new StringBuilder();
    nodes.forEach(node -> output.append(node.render(interpreter).getValue()));
    return output.toString();
  }
}
