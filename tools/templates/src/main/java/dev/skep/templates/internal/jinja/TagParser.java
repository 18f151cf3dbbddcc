package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.python.Python.isTrue;
import static dev.skep.templates.internal.python.Python.str;
import static dev.skep.templates.internal.python.Python.text;

import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.templates.internal.jinja.Output.Piece;
import dev.skep.templates.internal.jinja.Tokens.Kind;
import dev.skep.templates.internal.jinja.Tokens.Token;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.PythonObject;
import dev.skep.templates.internal.python.Undefined;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Parses a whole template, so that a syntax error counts even in a branch that is not taken. */
final class TagParser {
  /** Python, into which Jinja compiles a template, allows 20 loops, and an include takes two. */
  private static final int MAX_DEPTH = 18;

  private static final Set<String> RESERVED =
      Set.of(
          "true", "false", "none", "True", "False", "None", "loop", "caller", "varargs", "kwargs",
          "self", "super");

  /** The left side of an assignment. */
  private interface Target {
    void assign(Scope scope, Object value);
  }

  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final Map<String, Template.Body> blocks = new HashMap<>();

  /** The names of the tags around the present one, the innermost first. */
  private final Deque<Token> open = new ArrayDeque<>();

  private TagParser(Script script, Filters filters) {
    tokens = new Tokens(script);
    expressions = new ExpressionParser(tokens, filters);
  }

  static Template parse(Script script, Filters filters) {
    TagParser parser = new TagParser(script, filters);
    return new Template(parser.body(parser::nodes), parser.blocks);
  }

  private Template.Body body(Supplier<Template.Node> parser) {
    expressions.beginBody();
    return expressions.endBody(parser.get());
  }

  /** Parses the end of an opening tag, the nodes after it, and the start of one of these tags. */
  private Template.Node nodesUpTo(String... ends) {
    var unused = tokens.skip(":");
    tokens.expect("%}");
    Template.Node nodes = nodes(ends);
    if (!tokens.skip("{%")) {
      throw tokens.error(
          open.element().start(), "This has no closing {%% %s %%}".formatted(ends[0]));
    }
    return nodes;
  }

  private Template.Node nodesAndEnd() {
    String end = "end" + open.element().text();
    Template.Node nodes = nodesUpTo(end);
    tokens.expect(end);
    return nodes;
  }

  private Template.Node nodes(String... ends) {
    List<Template.Node> nodes = new ArrayList<>();
    while (tokens.peek().kind() != Kind.END
        && Stream.of(ends).noneMatch(end -> tokens.at("{%", end))) {
      nodes.add(node(tokens.take()));
    }
    return (scope, output) -> nodes.forEach(node -> node.render(scope, output));
  }

  private Template.Node node(Token first) {
    Place place = tokens.script().placeOf(first.start());
    Template.Node node;
    if (first.kind() == Kind.TEXT) {
      Piece text = new Piece(first.text(), new Place(tokens.script(), first.start()), true);
      node = unlessSilent((scope, output) -> output.add(text));
    } else if (first.text().equals("{{")) {
      Expression value = expressions.tuple(true);
      tokens.expect("}}");
      node =
          unlessSilent(
              (scope, output) ->
                  scope.rendering().print(str(value.evaluate(scope)), place, output));
    } else {
      open.push(tokens.peek());
      node = tag(tokens.name(), place);
      tokens.expect("%}");
      open.pop();
    }
    return placed(place, node);
  }

  /** Makes a failure of the node point to this place. */
  private static Template.Node placed(Place place, Template.Node node) {
    return (scope, output) -> scope.rendering().at(place, () -> node.render(scope, output));
  }

  private boolean isInside(String tags) {
    return open.stream().anyMatch(tag -> tag.text().matches(tags));
  }

  private boolean isOnlyInside(String tags) {
    return open.stream().skip(1).allMatch(tag -> tag.text().matches(tags));
  }

  /** After {@code extends}, Jinja drops what this node prints outside a block. */
  private Template.Node unlessSilent(Template.Node node) {
    return isInside("macro|set")
        ? node
        : (scope, output) -> {
          if (!scope.isSilent()) {
            node.render(scope, output);
          }
        };
  }

  /**
   * After {@code extends}, Jinja would print the text of these tags ahead of the whole template.
   */
  private Template.Node neverSilent(Template.Node node) {
    return isInside("macro|set")
        ? node
        : (scope, output) -> {
          if (scope.isSilent()) {
            throw new IllegalArgumentException("After extends, this tag must stand inside a block");
          }
          node.render(scope, output);
        };
  }

  private ScriptException error(String summary) {
    return tokens.error(open.element().start(), summary);
  }

  private Template.Node tag(String name, Place place) {
    if (open.size() > MAX_DEPTH) {
      throw error("Tags nest more than %s deep here".formatted(MAX_DEPTH));
    }
    return switch (name) {
      case "if" -> condition();
      case "for" -> loop();
      case "set" -> assignment();
      case "with" -> with();
      case "macro" -> macro();
      case "call" -> neverSilent(call(place));
      case "filter" -> {
        Expression text = filteredBody(true);
        yield neverSilent(
            (scope, output) -> scope.rendering().print(text(text.evaluate(scope)), place, output));
      }
      case "do" -> {
        Expression action = expressions.tuple(true);
        yield (scope, output) -> action.evaluate(scope);
      }
      case "include" -> neverSilent(include());
      case "import", "from" -> importFile(name.equals("from"));
      case "extends" -> extend();
      case "block" -> block();
      default ->
          throw error(
              name.matches("end.*|else|elif")
                  ? "This %s belongs to no tag that is open here".formatted(name)
                  : "Skep does not have the tag " + name);
    };
  }

  private Template.Node condition() {
    NameUses uses = expressions.uses();
    uses.openConditions++;
    Expression test = expressions.tuple(false);
    Template.Node then = nodesUpTo("endif", "elif", "else");
    Template.Node otherwise;
    if (tokens.at("elif")) {
      int start = tokens.script().text().lastIndexOf("{%", tokens.take().start());
      otherwise = placed(tokens.script().placeOf(start), condition());
    } else if (tokens.at("else", "if")) {
      throw tokens.error(
          tokens.peek().start(),
          "The template has a syntax error. Jinja has no 'else if'; write 'elif'");
    } else {
      otherwise = elseBranch();
    }
    uses.openConditions--;
    return (scope, output) -> (test.holds(scope) ? then : otherwise).render(scope, output);
  }

  /** Parses an {@code else} with its nodes and the closing tag, or the closing tag alone. */
  private Template.Node elseBranch() {
    return tokens.take().text().equals("else") ? nodesAndEnd() : Template.Node.EMPTY;
  }

  private Template.Node loop() {
    Target target = target(new ArrayList<>());
    tokens.expect("in");
    Expression items = expressions.tuple(false);
    expressions.beginBody();
    Expression condition = tokens.skip("if") ? expressions.expression() : null;
    Template.Body head = expressions.endBody(Template.Node.EMPTY);
    Template.Body body = body(() -> nodesUpTo("endfor", "else"));
    Template.Body otherwise = body(this::elseBranch);

    return (scope, output) -> {
      Object source = items.evaluate(scope);
      int size = source instanceof Collection<?> all ? all.size() : 0;
      Predicate<Object> isKept =
          item -> {
            if (condition == null) {
              return true;
            }
            Scope inner = scope.enter(head);
            target.assign(inner, item);
            return isTrue(condition.evaluate(inner));
          };
      Loop loop = new Loop(Python.stream(source).filter(isKept).iterator());
      while (loop.hasNext()) {
        Scope round = scope.enter(body);
        target.assign(round, loop.next());
        // An included file sees loop only if the body itself mentions it.
        if (body.mentioned().contains("loop")) {
          round.set("loop", loop);
        }
        round.render(output);
      }
      if (source instanceof Collection<?> all && all.size() != size) {
        throw new ConcurrentModificationException();
      }
      if (!loop.hasBegun()) {
        scope.enter(otherwise).render(output);
      }
    };
  }

  private String newName() {
    if (RESERVED.contains(tokens.peek().text())) {
      throw tokens.error(
          tokens.peek().start(),
          "The name %s has a meaning in Jinja. Choose another".formatted(tokens.peek().text()));
    }
    return tokens.name();
  }

  /** Parses a name, or several that a value is unpacked into, and adds them to the list. */
  private Target target(List<String> names) {
    List<Target> parts = new ArrayList<>();
    do {
      if (tokens.skip("(")) {
        parts.add(target(names));
        tokens.expect(")");
      } else {
        String name = newName();
        names.add(name);
        parts.add((scope, value) -> scope.set(name, value));
      }
    } while (tokens.skip(","));
    return parts.size() == 1
        ? parts.get(0)
        : (scope, value) -> {
          List<Object> values = Python.items(value);
          if (values.size() != parts.size()) {
            throw new IllegalArgumentException(
                "This has %s names, but %s values".formatted(parts.size(), values.size()));
          }
          for (int i = 0; i < parts.size(); i++) {
            parts.get(i).assign(scope, values.get(i));
          }
        };
  }

  private Template.Node assignment() {
    List<String> names = new ArrayList<>();
    Target target = tokens.at("", ".") ? attributeTarget() : target(names);
    Expression value = tokens.skip("=") ? expressions.tuple(true) : filteredBody(false);
    names.forEach(expressions.uses()::write);
    return (scope, output) -> target.assign(scope, value.evaluate(scope));
  }

  private Target attributeTarget() {
    String owner = newName();
    expressions.uses().read(owner);
    tokens.expect(".");
    String name = tokens.name();
    return (scope, value) -> {
      if (!(scope.get(owner) instanceof BuiltIns.Namespace namespace)) {
        throw Python.wrongType("a namespace", scope.get(owner));
      }
      namespace.values().put(name, value);
    };
  }

  /**
   * Parses the filters and the body of a {@code filter} tag, or of a {@code set} that has a body.
   */
  private Expression filteredBody(boolean isFilterTag) {
    List<ExpressionParser.Step> filters = new ArrayList<>();
    expressions.beginBody();
    while ((isFilterTag && filters.isEmpty()) || tokens.skip("|")) {
      filters.add(expressions.filter());
    }
    Template.Body head = expressions.endBody(Template.Node.EMPTY);
    if (!isFilterTag && !head.names().isEmpty()) {
      throw error(
          "Jinja may not find a name in this filter. Apply the filter where the text is used");
    }
    head.names().keySet().forEach(expressions.uses()::read);
    Template.Body body = body(this::nodesAndEnd);
    return scope -> {
      Scope inner = scope.enter(body);
      Object value = scope.rendering().capture(inner::render);
      for (ExpressionParser.Step filter : filters) {
        value = filter.apply(value, inner);
      }
      return value;
    };
  }

  private Template.Node with() {
    Map<Target, Expression> values = new LinkedHashMap<>();
    for (boolean more = !tokens.at("%}"); more; more = tokens.skip(",")) {
      Target target = target(new ArrayList<>());
      tokens.expect("=");
      values.put(target, expressions.expression());
    }
    if (!tokens.at("%}")) {
      throw tokens.unexpected("%}");
    }
    Template.Body body = body(this::nodesAndEnd);
    return (scope, output) -> {
      Scope inner = scope.enter(body);
      values.forEach((target, value) -> target.assign(inner, value.evaluate(scope)));
      inner.render(output);
    };
  }

  private Template.Node macro() {
    String name = newName();
    expressions.uses().write(name);
    Map<String, Expression> parameters = new LinkedHashMap<>();
    Template.Body body = macroBody(signature(parameters));
    return (scope, output) -> scope.set(name, new Macro(name, parameters, body, scope));
  }

  private Template.Node call(Place place) {
    Map<String, Expression> parameters = new LinkedHashMap<>();
    Set<String> inDefaults = tokens.at("(") ? signature(parameters) : Set.of();
    if (!(expressions.expression() instanceof ExpressionParser.Call call)) {
      throw error("This tag needs the call of a macro, as in {% call name() %}");
    }
    Template.Body body = macroBody(inDefaults);
    return (scope, output) -> {
      Object text =
          call.with(Map.of("caller", new Macro("caller", parameters, body, scope)), scope);
      scope.rendering().print(text(text), place, output);
    };
  }

  /** Fills in the parameters, and returns the names that their defaults read. */
  private Set<String> signature(Map<String, Expression> parameters) {
    expressions.beginBody();
    tokens.expect("(");
    boolean needsDefault = false;
    for (boolean more = !tokens.at(")"); more; more = tokens.skip(",")) {
      String name = newName();
      needsDefault |= tokens.at("=");
      if (needsDefault) {
        tokens.expect("=");
      }
      Expression value = needsDefault ? expressions.expression() : scope -> Undefined.named(name);
      if (parameters.put(name, value) != null) {
        throw error("The parameter %s is listed twice".formatted(name));
      }
    }
    tokens.expect(")");
    return expressions.endBody(Template.Node.EMPTY).names().keySet();
  }

  private Template.Body macroBody(Set<String> inDefaults) {
    Template.Body body = body(this::nodesAndEnd);
    inDefaults.forEach(name -> body.names().put(name, true));
    return body;
  }

  private boolean hasContext(boolean byDefault) {
    return tokens.skip("with", "context") || (!tokens.skip("without", "context") && byDefault);
  }

  private Template.Node include() {
    Expression file = expressions.expression();
    boolean optional = tokens.skip("ignore", "missing");
    boolean hasContext = hasContext(true);
    if (!hasContext && isInside("macro|call|set|filter")) {
      throw error("Jinja loses the text of an include 'without context' inside this tag");
    }
    return (scope, output) -> {
      Object name = file.evaluate(scope);
      List<String> names =
          name instanceof List<?> all
              ? all.stream().map(Python::text).toList()
              : List.of(text(name));
      if (!optional || scope.rendering().hasAny(names)) {
        scope.rendering().include(names, hasContext ? scope : null, output);
      }
    };
  }

  private Template.Node importFile(boolean picksNames) {
    Expression file = expressions.expression();
    tokens.expect(picksNames ? "import" : "as");
    Map<String, String> namesByAlias = new LinkedHashMap<>();
    do {
      if (picksNames && (tokens.peek().text().startsWith("_") || tokens.at("", "context"))) {
        throw tokens.unexpected("a name that does not begin with _");
      }
      String name = newName();
      namesByAlias.put(picksNames && tokens.skip("as") ? newName() : name, name);
    } while (picksNames && tokens.skip(","));
    namesByAlias.keySet().forEach(expressions.uses()::write);
    boolean hasContext = hasContext(false);

    return (scope, output) -> {
      Map<String, Object> exported =
          scope.rendering().importFile(text(file.evaluate(scope)), hasContext ? scope : null);
      namesByAlias.forEach(
          (alias, name) ->
              scope.setImported(
                  alias,
                  picksNames
                      ? exported.getOrDefault(name, Undefined.named(name))
                      : (PythonObject) exported::get));
    };
  }

  private Template.Node extend() {
    if (!isOnlyInside("if")) {
      throw error("An extends may stand inside no other tag than an if");
    }
    Expression file = expressions.expression();
    return neverSilent(
        (scope, output) -> {
          Template parent = scope.rendering().load(List.of(text(file.evaluate(scope))));
          scope.shared().addBlocks(parent);
          scope.parent = parent;
        });
  }

  private Template.Node block() {
    if (!isOnlyInside("if|for|with|block")) {
      throw error("Skep takes a block only inside if, for, with and other blocks");
    }
    String name = tokens.name();
    boolean scoped = tokens.skip("scoped");
    // What a block mentions does not count for the tags around it.
    Set<String> mentioned = new HashSet<>(expressions.uses().mentioned);
    if (blocks.put(name, body(this::nodesAndEnd)) != null) {
      throw error("The block %s is defined twice".formatted(name));
    }
    expressions.uses().mentioned.retainAll(mentioned);
    if (scoped) {
      expressions.uses().mentioned.add("loop");
    }
    var unused = tokens.skip(name);

    Template.Node node = (scope, output) -> scope.rendering().block(name, scoped, scope, output);
    return isOnlyInside("if") ? unlessSilent(node) : neverSilent(node);
  }
}
