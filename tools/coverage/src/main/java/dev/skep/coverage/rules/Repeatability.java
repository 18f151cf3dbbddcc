package dev.skep.coverage.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which parts of a statement must not run once more for a probe: those that may do something
 * besides giving a value, and those that would give another.
 */
final class Repeatability {
  private final Definitions definitions;
  private final Set<String> unrepeatableClasses = new HashSet<>();
  private final Set<String> unrepeatableMacros = new HashSet<>();
  private final Map<QueryBlock, Optional<String>> ofBlocks = new HashMap<>();
  private final Map<SqlNode, Optional<String>> ofParts = new HashMap<>();

  Repeatability(Definitions definitions) {
    this.definitions = definitions;
  }

  /** Learns what the class of a user's function says about itself. */
  void addFunction(String className, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(className, false, loader);
      for (Class<?> up = type; up != null; up = up.getSuperclass()) {
        if (Stream.concat(Stream.of(up), Stream.of(up.getInterfaces()))
            .anyMatch(one -> one.getSimpleName().matches("UDAF|GenericUDAFResolver2?"))) {
          definitions.addAggregate(className);
        }
      }
      for (Annotation annotation : type.getAnnotations()) {
        if (annotation.annotationType().getSimpleName().equals("UDFType")
            && (says(annotation, "stateful") || !says(annotation, "deterministic"))) {
          unrepeatableClasses.add(className);
        }
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      // The class is only on the cluster, so nothing is known of it.
      unrepeatableClasses.add(className);
    }
  }

  /** A macro is no more repeatable than the functions that it calls. */
  void addMacro(SqlNode definition) {
    String name = definition.child(0).name();
    if (definition.all().stream().anyMatch(node -> obstacle(node).isPresent())) {
      unrepeatableMacros.add(name);
    } else {
      unrepeatableMacros.remove(name);
    }
  }

  void inherit(Repeatability other) {
    unrepeatableMacros.addAll(other.unrepeatableMacros);
    unrepeatableClasses.addAll(other.unrepeatableClasses);
  }

  private static boolean says(Annotation type, String property)
      throws ReflectiveOperationException {
    return (Boolean) type.annotationType().getMethod(property).invoke(type);
  }

  /** A copy that remembers its answers, which hold only until the next definition. */
  Repeatability forOneStatement() {
    Repeatability copy = new Repeatability(definitions);
    copy.inherit(this);
    return copy;
  }

  /** Why an expression cannot be worked out again on the rows of its block, if it cannot. */
  Optional<String> obstacle(QueryBlock block, @Nullable SqlNode expression) {
    return Optional.ofNullable(expression)
        .flatMap(this::obstacleIn)
        .or(() -> ofBlocks.computeIfAbsent(block, this::obstacleToRows));
  }

  private Optional<String> obstacleToRows(QueryBlock block) {
    // A position in GROUP BY, and an alias in a later clause, stand for a part of the SELECT.
    List<SqlNode> parts = new ArrayList<>(block.groupKeys());
    Expressions.nodes(block.clauses()).forEach(node -> block.aliased(node).ifPresent(parts::add));
    for (QueryBlock user = block; user != null; user = user.outer().orElse(null)) {
      for (QueryBlock input : user.withInputs()) {
        input.relations().forEach(relation -> parts.add(relation.node()));
        input.relations().forEach(relation -> parts.addAll(input.conditions().ofJoin(relation)));
        for (SqlNode clause : input.clauses().children()) {
          if (!input.equals(user) || !(clause.is("TOK_SELECT", "TOK_SELECTDI") || isSort(clause))) {
            parts.add(clause);
          }
        }
      }
    }
    return parts.stream().flatMap(part -> obstacleIn(part).stream()).findFirst();
  }

  private Optional<String> obstacleIn(SqlNode part) {
    return ofParts.computeIfAbsent(
        part,
        any ->
            Expressions.nodes(part).stream().flatMap(node -> obstacle(node).stream()).findFirst());
  }

  private Optional<String> obstacle(SqlNode node) {
    if (node.is("TOK_TRANSFORM")) {
      return Optional.of("it would run the script of a TRANSFORM again");
    }
    boolean isRandom =
        Expressions.calls(node, "rand")
            && Expressions.above(node).noneMatch(Repeatability::onlyOrders);
    return isRandom
            || Expressions.calls(node, "reflect", "reflect2", "java_method")
            || unrepeatableMacros.contains(Expressions.function(node))
            || definitions.functionClass(node).filter(unrepeatableClasses::contains).isPresent()
        ? Optional.of("a second call of " + Expressions.function(node) + " may not do the same")
        : Optional.empty();
  }

  /** A sort decides which rows there are, if a window or a limit depends on it. */
  private static boolean onlyOrders(SqlNode clause) {
    return isSort(clause)
        && clause
            .parent()
            .filter(up -> up.is("TOK_INSERT") && !up.hasChild("TOK_LIMIT"))
            .isPresent();
  }

  private static boolean isSort(SqlNode clause) {
    return clause.is("TOK_ORDERBY", "TOK_SORTBY", "TOK_DISTRIBUTEBY", "TOK_CLUSTERBY");
  }
}
