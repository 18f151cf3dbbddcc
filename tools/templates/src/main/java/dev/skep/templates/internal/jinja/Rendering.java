package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.python.Python.isTrue;
import static java.util.Objects.requireNonNull;

import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.templates.internal.jinja.Output.Piece;
import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Undefined;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One rendering of a template, with all the files that it includes, imports and extends. */
public final class Rendering {
  /**
   * What the program that renders the template adds to Jinja. In both maps, a {@link Supplier}
   * stands for a name that is an error to look at.
   *
   * @param names what the template and the files that it includes can see
   * @param globals what imported files can see as well
   * @param remedies says how to define a name
   * @param onSurprise is told what Jinja allows but few authors mean
   * @param cachesImports whether two imports of a file share its lists and maps
   */
  public record Host(
      Map<String, Object> names,
      Map<String, Object> globals,
      Map<String, BiFunction<Object, Arguments, Object>> filters,
      IncludedFiles files,
      Function<String, Hint> remedies,
      Consumer<Failure> onSurprise,
      boolean cachesImports) {}

  private static final int MAX_DEPTH = 100;

  private final Host host;
  private final Filters filters;
  private final Map<String, Object> globals = new HashMap<>(BuiltIns.FUNCTIONS);
  private final Map<List<String>, Template> templates = new HashMap<>();
  private final Map<String, Map<String, Object>> imported = new HashMap<>();
  private final Map<Place, Supplier<Optional<String>>> surprises = new LinkedHashMap<>();
  private @Nullable Place presentTag;
  private int depth;

  /** What macros have rendered for the present tag. */
  private List<Piece> fromMacros = new ArrayList<>();

  public Rendering(Host host) {
    this.host = host;
    this.filters = new Filters(host.filters());
    globals.putAll(host.globals());
  }

  /**
   * Returns the rendered script.
   *
   * @throws ScriptException if Jinja would fail, or the template needs what Skep does not have
   */
  public Script render(Script template) {
    Map<String, Object> names = new HashMap<>(globals);
    names.putAll(host.names());
    Output output = new Output();
    try {
      var unused = run(TagParser.parse(template, filters), names, output);
    } catch (StackOverflowError e) {
      throw new ScriptException(
          Failure.reading(
              template.placeOf(0), "An expression or a value in this template nests too deeply"),
          null);
    }
    surprises.forEach(
        (place, text) ->
            text.get().ifPresent(it -> host.onSurprise().accept(Failure.reading(place, it))));
    return output.asScript(template);
  }

  /** Tests a condition. */
  boolean holds(Object value) {
    if (value instanceof String text && text.equalsIgnoreCase("false")) {
      surprises.putIfAbsent(
          requireNonNull(presentTag),
          () ->
              Optional.of(
                  "This condition takes the text '%s' as true, as it does any text that is not empty. Airflow's var.value is always text"
                      .formatted(text)));
    }
    return isTrue(value);
  }

  /** Renders the first of these files that exists. Without a scope, it sees only the globals. */
  void include(List<String> names, @Nullable Scope from, Output output) {
    var unused = run(load(names), visibleFrom(from), output);
    // Only the whole text shows whether a comment at the file's end swallows what follows it.
    int end = output.length();
    surprises.putIfAbsent(
        requireNonNull(presentTag),
        () ->
            output.isTextInCommentAfter(end)
                ? Optional.of(
                    "Jinja drops the last line break of this file, so the comment at its end swallows the rest of the line")
                : Optional.empty());
  }

  /** Reads the first of these files that exists. */
  Template load(List<String> names) {
    return templates.computeIfAbsent(
        names, any -> TagParser.parse(host.files().readFirst(names), filters));
  }

  boolean hasAny(List<String> names) {
    return host.files().find(names).isPresent();
  }

  private Map<String, Object> visibleFrom(@Nullable Scope scope) {
    return scope == null ? new HashMap<>(globals) : scope.visible();
  }

  /** Renders a file, and returns the names that it exports. */
  Map<String, Object> importFile(String name, @Nullable Scope from) {
    boolean cached = from == null && host.cachesImports();
    Map<String, Object> exported = cached ? imported.get(name) : null;
    if (exported == null) {
      exported = run(load(List.of(name)), visibleFrom(from), new Output());
      if (cached) {
        imported.put(name, exported);
      }
    }
    return exported;
  }

  private Map<String, Object> run(Template template, Map<String, Object> names, Output output) {
    Scope.Shared shared = new Scope.Shared(this, names, new HashMap<>(), new HashMap<>());
    shared.addBlocks(template);
    run(template, shared, output);
    return shared.exported();
  }

  private void run(Template template, Scope.Shared shared, Output output) {
    nested(
        () -> {
          Scope scope = new Scope(shared, template.body(), null, true);
          scope.render(output);
          if (scope.parent != null) {
            run(scope.parent, shared, output);
          }
        });
  }

  /** Renders a block. Only a scoped one sees the names of the tags around it. */
  void block(String name, boolean scoped, Scope around, Output output) {
    Scope.Shared shared = around.shared();
    block(
        requireNonNull(shared.blocks().get(name)),
        scoped ? new Scope.Shared(this, around.visible(), Map.of(), shared.blocks()) : shared,
        output);
  }

  /** Renders the first version of a block, in which {@code super()} gives the second. */
  private void block(List<Template.Body> versions, Scope.Shared shared, Output output) {
    Scope scope = new Scope(shared, versions.get(0), null, false);
    if (versions.get(0).mentioned().contains("super")) {
      List<Template.Body> rest = versions.subList(1, versions.size());
      Callable next = Callable.of(() -> capture(inner -> block(rest, shared, inner)));
      scope.set("super", rest.isEmpty() ? Undefined.named("super") : next);
    }
    nested(() -> scope.render(output));
  }

  /** Renders into a string, which the present tag may print. */
  String capture(Consumer<Output> body) {
    Output output = new Output();
    nested(() -> body.accept(output));
    fromMacros.addAll(output.pieces());
    return output.toString();
  }

  private void nested(Runnable step) {
    if (depth++ > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "Macros and files nest more than 100 deep here. Does one of them use itself?");
    }
    step.run();
    depth--;
  }

  void print(String value, Place place, Output output) {
    output.add(value, place, fromMacros);
  }

  /** Runs the work of one tag, and gives a failure the tag's place. */
  void at(Place place, Runnable work) {
    List<Piece> outer = fromMacros;
    Place outerTag = presentTag;
    fromMacros = new ArrayList<>();
    presentTag = place;
    try {
      work.run();
    } catch (ScriptException e) {
      Failure failure = e.failure();
      throw failure.place() != null
          ? e
          : new ScriptException(Failure.reading(place, failure.summary()).with(failure.hints()), e);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new ScriptException(Failure.reading(place, String.valueOf(e.getMessage())), e);
    } catch (ArithmeticException e) {
      throw new ScriptException(Failure.reading(place, "A number here is too large for Skep"), e);
    } catch (ConcurrentModificationException e) {
      throw new ScriptException(
          Failure.reading(place, "This changes a list or a map while it goes through it"), e);
    } finally {
      fromMacros = outer;
      presentTag = outerTag;
    }
  }

  /** Returns the value of a name or a member that does not exist, given as it is written. */
  Undefined undefined(String written) {
    return new Undefined(
        () -> {
          String name = written.replaceAll("\\[['\"](\\w+)['\"]]", ".$1");
          String root = name.replaceFirst("(?s)\\W.*", "");
          boolean given = host.names().containsKey(root) || host.globals().containsKey(root);
          if (root.equals(name) && given) {
            return Undefined.error(
                name,
                Hint.of(
                    "A file sees this name only if it is imported 'with context', and a later 'set' of the name hides it."));
          }
          return name.matches("[\\w.]+") && (given || root.equals(name))
              ? Undefined.error(name, host.remedies().apply(name))
              : Undefined.error(name);
        });
  }
}
