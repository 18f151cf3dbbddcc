package dev.skep.templates.internal.jinja;

import static java.util.Objects.requireNonNull;

import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.interpret.TagCycleException;
import com.hubspot.jinjava.interpret.TemplateError;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.TextNode;
import com.hubspot.jinjava.tree.parse.TextToken;
import com.hubspot.jinjava.tree.parse.Token;
import com.hubspot.jinjava.tree.parse.TokenScanner;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.templates.internal.jinja.Origins.Piece;
import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Python;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One rendering of a template. It follows Jinjava, to know the place of each fault and piece. */
public final class Rendering {
  /** The tags whose bodies are rendered, but not into the output. */
  private static final Set<String> SILENT_TAGS = Set.of("set", "import", "from", "do");

  private final Function<String, Script> files;
  private final Filters filters;
  private final Function<String, Hint> remedies;
  private final Origins origins = new Origins();
  private final IdentityHashMap<Node, Place> places = new IdentityHashMap<>();
  private final Deque<Place> entered = new ArrayDeque<>();

  /** The file that was read last, which is the one that Jinjava parses next. */
  private Script unparsed = Script.of("", "");

  private boolean parsing;
  private List<Piece> lastEvaluated = List.of();

  /** Jinjava wraps and reports a fault many times on its way out, and the first is the true one. */
  private @Nullable ScriptException failure;

  /**
   * Takes what the template's host adds to Jinja.
   *
   * @param files reads a file that the template includes or imports
   * @param remedies says how to define a name
   */
  public Rendering(
      Function<String, Script> files,
      Map<String, BiFunction<Object, Arguments, Object>> moreFilters,
      Function<String, Hint> remedies) {
    this.files = files;
    this.filters = new Filters(moreFilters);
    this.remedies = remedies;
  }

  /**
   * Returns the rendered script.
   *
   * @throws ScriptException if Jinja would fail, or the template needs what Skep does not have
   */
  public Script render(Script template, Map<String, Object> names) {
    unparsed = template;
    entered.push(template.placeOf(0));
    String output;
    try {
      output = new StrictJinjava(this).output(template.text(), names);
    } catch (RuntimeException e) {
      throw failure(e);
    } catch (StackOverflowError e) {
      throw fail(entered.element(), "The template nests too deeply here", null);
    }
    if (failure != null) {
      throw failure;
    }
    return template.renderedAs(output, origins.placesIn(output, template.placeOf(0)));
  }

  Filters filters() {
    return filters;
  }

  String include(String name) {
    try {
      unparsed = files.apply(name);
      return unparsed.text();
    } catch (RuntimeException e) {
      throw failure(e);
    }
  }

  /** Parses the file that was read last. Jinjava's own positions are not exact, so this counts. */
  Node parse(String text, JinjavaConfig config, Supplier<Node> parser) {
    parsing = true;
    Node root = parser.get();
    parsing = false;

    Iterator<Token> tokens = new TokenScanner(text, config);
    int offset = 0;
    Deque<Node> waiting = new ArrayDeque<>(root.getChildren());
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      node.getChildren().descendingIterator().forEachRemaining(waiting::push);
      String image = node.getMaster().getImage();
      // Comments and closing tags have no node.
      for (String next = tokens.next().getImage();
          !next.equals(image);
          next = tokens.next().getImage()) {
        offset += next.length();
      }
      places.put(node, unparsed.placeOf(offset));
      offset += image.length();
    }
    return root;
  }

  void enter(Node node) {
    Place place = places.getOrDefault(node, entered.element());
    entered.push(place);
    if (node instanceof TextNode) {
      TextToken token = (TextToken) node.getMaster();
      int trimmed = token.getImage().indexOf(token.output());
      origins.add(
          new Piece(
              token.output(), place.script().placeOf(place.offset() + trimmed), true, List.of()));
    } else if (node.getName().equals("raw")) {
      for (Node part : node.getChildren()) {
        origins.add(
            new Piece(
                part.getMaster().getImage(), requireNonNull(places.get(part)), true, List.of()));
      }
    } else if (SILENT_TAGS.contains(node.getName())) {
      origins.hold();
    }
  }

  void leave(Node node) {
    entered.pop();
    if (SILENT_TAGS.contains(node.getName())) {
      origins.release();
    }
  }

  Object evaluate(Supplier<@Nullable Object> expression) {
    origins.hold();
    try {
      Object value = expression.get();
      return value == null ? "" : value;
    } finally {
      lastEvaluated = origins.release();
    }
  }

  /** Returns the text of {@code {{ expression }}}. */
  String print(Supplier<Object> expression) {
    try {
      String text = Python.str(expression.get());
      origins.add(new Piece(text, entered.element(), false, lastEvaluated));
      return text;
    } catch (RuntimeException e) {
      throw failure(e);
    }
  }

  /** Tests the condition of an {@code if} or an {@code elif}, which Jinjava does not enter. */
  boolean holds(TagNode branch, Supplier<Object> condition) {
    enter(branch);
    try {
      return Python.isTrue(condition.get());
    } finally {
      leave(branch);
    }
  }

  ScriptException failure(TemplateError error) {
    if (!parsing
        && error.getException() != null
        && !(error.getException() instanceof TagCycleException)) {
      return failure(error.getException());
    }
    String message = error.getMessage().replaceFirst("^\\w+Exception: ", "");
    return fail(
        parsing ? lineOf(error.getLineno()) : entered.element(), message, error.getException());
  }

  ScriptException failure(Throwable thrown) {
    Throwable cause = thrown;
    while (!(cause instanceof IllegalArgumentException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    Hint[] hints =
        cause instanceof UndefinedException undefined && undefined.isVariable()
            ? new Hint[] {remedies.apply(undefined.name())}
            : new Hint[0];
    return fail(entered.element(), String.valueOf(cause.getMessage()), cause, hints);
  }

  private ScriptException fail(
      Place place, String summary, @Nullable Throwable cause, Hint... hints) {
    if (failure == null) {
      failure = new ScriptException(Failure.reading(place, summary, hints), cause);
    }
    return failure;
  }

  /** Returns the place of the first tag on a line of the file that is being parsed. */
  private Place lineOf(int line) {
    String text = unparsed.text();
    int start = text.lines().limit(Math.max(0, line - 1)).mapToInt(one -> one.length() + 1).sum();
    int tag = text.indexOf('{', start);
    return unparsed.placeOf(tag < 0 ? Math.max(0, text.lastIndexOf('{')) : tag);
  }
}
