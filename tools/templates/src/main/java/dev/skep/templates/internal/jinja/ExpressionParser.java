package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.python.Python.isTrue;
import static java.util.Objects.requireNonNull;

import dev.skep.templates.internal.jinja.Tokens.Kind;
import dev.skep.templates.internal.jinja.Tokens.Token;
import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Members;
import dev.skep.templates.internal.python.Operators;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.Strings;
import dev.skep.templates.internal.python.Tuple;
import dev.skep.templates.internal.python.Undefined;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses expressions. Its methods go from the operators that bind least to those that bind most.
 */
final class ExpressionParser {
  private static final int MAX_DEPTH = 50;

  private static final List<List<String>> ARITHMETIC =
      List.of(List.of("+", "-"), List.of("~"), List.of("*", "/", "//", "%"));

  private static final Map<String, Object> CONSTANTS =
      Map.of(
          "true",
          true,
          "True",
          true,
          "false",
          false,
          "False",
          false,
          "none",
          Python.NONE,
          "None",
          Python.NONE);

  /** A filter with its arguments. */
  interface Step {
    Object apply(Object value, Scope scope);
  }

  record Call(Expression function, Function<Scope, Arguments> arguments) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return with(Map.of(), scope);
    }

    Object with(Map<String, Object> moreKeywords, Scope scope) {
      Object value = function.evaluate(scope);
      if (!(value instanceof Callable callable)) {
        throw Python.wrongType("a function", value);
      }
      Arguments given = arguments.apply(scope);
      given.keywords().putAll(moreKeywords);
      return Python.checked(callable.call(given));
    }
  }

  private final Tokens tokens;
  private final Filters filters;
  private NameUses uses = new NameUses();
  private final Deque<NameUses> outerUses = new ArrayDeque<>();
  private int depth;

  ExpressionParser(Tokens tokens, Filters filters) {
    this.tokens = tokens;
    this.filters = filters;
  }

  NameUses uses() {
    return uses;
  }

  /** Begins a part of the template that has names of its own. */
  void beginBody() {
    outerUses.push(uses);
    uses = new NameUses();
  }

  /** Ends the part that began last, which consists of this node. */
  Template.Body endBody(Template.Node node) {
    if (!uses.unknown.isEmpty()) {
      Token name = uses.unknown.get(0);
      throw tokens.error(name.start(), "Skep does not have the filter or test " + name.text());
    }
    Template.Body body = new Template.Body(node, uses.names, uses.mentioned);
    uses = outerUses.pop();
    uses.mentioned.addAll(body.mentioned());
    return body;
  }

  /** Parses an expression, or several with commas between them, which need no brackets. */
  Expression tuple(boolean allowsIf) {
    Supplier<Expression> item = allowsIf ? this::expression : this::or;
    List<Expression> items = new ArrayList<>(List.of(item.get()));
    if (!tokens.at(",")) {
      return items.get(0);
    }
    while (tokens.skip(",") && !tokens.atAny("}}", "%}", ")")) {
      items.add(item.get());
    }
    return scope -> new Tuple(evaluate(items, scope));
  }

  private static List<Object> evaluate(List<Expression> items, Scope scope) {
    List<Object> values = new ArrayList<>();
    items.forEach(item -> values.add(item.evaluate(scope)));
    return values;
  }

  Expression expression() {
    if (++depth > MAX_DEPTH) {
      throw tokens.error(
          tokens.peek().start(), "Brackets nest more than %s deep here".formatted(MAX_DEPTH));
    }
    int unknown = uses.unknown.size();
    Expression result = or();
    while (tokens.skip("if")) {
      Expression then = result;
      Expression test = or();
      Expression otherwise = tokens.skip("else") ? expression() : scope -> Undefined.EMPTY;
      result = scope -> (test.holds(scope) ? then : otherwise).evaluate(scope);
      uses.unknown.subList(unknown, uses.unknown.size()).clear();
    }
    depth--;
    return result;
  }

  private Expression or() {
    return logical("or", () -> logical("and", this::not));
  }

  private Expression logical(String operator, Supplier<Expression> operand) {
    Expression result = operand.get();
    while (tokens.skip(operator)) {
      Expression left = result;
      Expression right = operand.get();
      result =
          scope -> {
            Object value = left.evaluate(scope);
            return scope.rendering().holds(value) == operator.equals("or")
                ? value
                : right.evaluate(scope);
          };
    }
    return result;
  }

  private Expression not() {
    if (!tokens.skip("not")) {
      return comparison();
    }
    Expression operand = not();
    return scope -> !operand.holds(scope);
  }

  private Expression comparison() {
    Expression first = arithmetic(0);
    List<Map.Entry<String, Expression>> others = new ArrayList<>();
    while (tokens.atAny("==", "!=", "<", "<=", ">", ">=", "in") || tokens.at("not", "in")) {
      others.add(
          Map.entry(tokens.skip("not", "in") ? "not in" : tokens.take().text(), arithmetic(0)));
    }
    return others.isEmpty()
        ? first
        : scope -> {
          Object left = first.evaluate(scope);
          for (Map.Entry<String, Expression> other : others) {
            Object right = other.getValue().evaluate(scope);
            if (!isTrue(Operators.apply(other.getKey(), left, right))) {
              return false;
            }
            left = right;
          }
          return true;
        };
  }

  private Expression arithmetic(int level) {
    if (level == ARITHMETIC.size()) {
      return filtered(signed());
    }
    Expression result = arithmetic(level + 1);
    while (ARITHMETIC.get(level).contains(tokens.peek().text())) {
      String operator = tokens.take().text();
      Expression left = result;
      Expression right = arithmetic(level + 1);
      result =
          scope ->
              Python.checked(
                  Operators.apply(operator, left.evaluate(scope), right.evaluate(scope)));
    }
    return result;
  }

  private Expression filtered(Expression operand) {
    Expression result = operand;
    while (tokens.atAny("|", "is")) {
      Expression value = result;
      Step step = tokens.take().text().equals("|") ? filter() : test();
      result = scope -> step.apply(value.evaluate(scope), scope);
    }
    return result;
  }

  Step filter() {
    String name = nameOf(filters::exists);
    Function<Scope, Arguments> arguments = tokens.at("(") ? arguments() : scope -> Arguments.of();
    return (value, scope) -> Python.checked(filters.apply(name, value, arguments.apply(scope)));
  }

  private Step test() {
    boolean negated = tokens.skip("not");
    String name = nameOf(Predicates::exists);
    Function<Scope, Arguments> arguments;
    if (tokens.at("(")) {
      arguments = arguments();
    } else if (tokens.at("is")) {
      throw tokens.unexpected("brackets around the first test");
    } else if (tokens.atAny("[", "{")
        || (tokens.peek().kind() != Kind.SYMBOL && !tokens.atAny("else", "or", "and"))) {
      Expression only = members();
      arguments = scope -> Arguments.of(only.evaluate(scope));
    } else {
      arguments = scope -> Arguments.of();
    }
    return (value, scope) -> Predicates.test(name, value, arguments.apply(scope)) != negated;
  }

  private String nameOf(Predicate<String> exists) {
    if (!exists.test(tokens.peek().text()) && uses.openConditions == 0) {
      uses.unknown.add(tokens.peek());
    }
    return tokens.name();
  }

  private Expression signed() {
    if (!tokens.atAny("-", "+")) {
      return members();
    }
    long factor = tokens.take().text().equals("-") ? -1 : 1;
    Expression operand = signed();
    return scope -> Operators.signed(operand.evaluate(scope), factor);
  }

  private Expression members() {
    Token first = tokens.peek();
    Expression result = primary();
    while (tokens.atAny(".", "[", "(")) {
      Expression owner = result;
      if (tokens.at("(")) {
        result = new Call(owner, arguments());
      } else {
        Step member = tokens.take().text().equals(".") ? attribute(first) : subscript(first);
        result = scope -> member.apply(owner.evaluate(scope), scope);
      }
    }
    return result;
  }

  private Step attribute(Token first) {
    if (tokens.peek().kind() == Kind.NUMBER) {
      Object index = numeral(tokens.take());
      return member(first, (owner, scope) -> Members.item(owner, index));
    }
    String name = tokens.name();
    return member(first, (owner, scope) -> Members.attribute(owner, name));
  }

  private Step subscript(Token first) {
    Expression from = tokens.at(":") ? scope -> Python.NONE : expression();
    if (!tokens.skip(":")) {
      tokens.expect("]");
      return member(first, (owner, scope) -> Members.item(owner, from.evaluate(scope)));
    }
    Expression to = tokens.atAny("]", ":") ? scope -> Python.NONE : expression();
    if (tokens.at(":")) {
      throw tokens.error(tokens.peek().start(), "Skep does not have a slice's step");
    }
    tokens.expect("]");
    return (owner, scope) -> Members.slice(owner, from.evaluate(scope), to.evaluate(scope));
  }

  private Step member(Token first, BiFunction<Object, Scope, @Nullable Object> lookUp) {
    String written = tokens.textSince(first);
    return (owner, scope) -> {
      Object found = lookUp.apply(owner, scope);
      return found == null ? scope.rendering().undefined(written) : found;
    };
  }

  private Function<Scope, Arguments> arguments() {
    List<Expression> positional = new ArrayList<>();
    Map<String, Expression> keywords = new LinkedHashMap<>();
    tokens.expect("(");
    itemsUpTo(
        ")",
        () -> {
          if (keywords.isEmpty() && !tokens.at("", "=")) {
            positional.add(expression());
          } else if (!tokens.at("", "=")
              || tokens.at("caller")
              || keywords.containsKey(tokens.peek().text())) {
            throw tokens.unexpected("the name of another argument");
          } else {
            String name = tokens.name();
            tokens.expect("=");
            keywords.put(name, expression());
          }
        });
    return scope -> {
      Arguments given = new Arguments(evaluate(positional, scope), new LinkedHashMap<>());
      keywords.forEach((name, value) -> given.keywords().put(name, value.evaluate(scope)));
      return given;
    };
  }

  private void itemsUpTo(String closing, Runnable item) {
    for (boolean more = true; more && !tokens.at(closing); more = tokens.skip(",")) {
      item.run();
    }
    tokens.expect(closing);
  }

  private Expression primary() {
    List<Expression> items = new ArrayList<>();
    if (tokens.skip("(")) {
      Expression inner = tokens.at(")") ? scope -> new Tuple(List.of()) : tuple(true);
      tokens.expect(")");
      return inner;
    }
    if (tokens.skip("[")) {
      itemsUpTo("]", () -> items.add(expression()));
      return scope -> evaluate(items, scope);
    }
    if (tokens.skip("{")) {
      itemsUpTo(
          "}",
          () -> {
            Expression key = expression();
            tokens.expect(":");
            List<Expression> pair = List.of(key, expression());
            items.add(scope -> evaluate(pair, scope));
          });
      return scope -> Members.dict(Arguments.of(evaluate(items, scope)));
    }
    if (tokens.peek().kind() == Kind.NAME && !CONSTANTS.containsKey(tokens.peek().text())) {
      String name = tokens.name();
      uses.read(name);
      return scope -> scope.get(name);
    }
    Object constant =
        switch (tokens.peek().kind()) {
          case NAME -> requireNonNull(CONSTANTS.get(tokens.name()));
          case NUMBER -> numeral(tokens.take());
          case STRING -> strings();
          default -> throw tokens.unexpected("a value");
        };
    return scope -> constant;
  }

  private Object numeral(Token token) {
    String digits = token.text().replace("_", "");
    try {
      return Python.checked(
          digits.matches("\\d+") ? (Object) Long.valueOf(digits) : (Object) Double.valueOf(digits));
    } catch (NumberFormatException | ArithmeticException e) {
      throw tokens.error(token.start(), "This number is too large for Skep");
    }
  }

  /** Strings that follow each other are one. */
  private String strings() {
    StringBuilder text = new StringBuilder();
    while (tokens.peek().kind() == Kind.STRING) {
      Token token = tokens.take();
      try {
        text.append(Strings.unescape(token.text().substring(1, token.text().length() - 1)));
      } catch (IllegalArgumentException e) {
        throw tokens.error(token.start(), String.valueOf(e.getMessage()));
      }
    }
    return text.toString();
  }
}
