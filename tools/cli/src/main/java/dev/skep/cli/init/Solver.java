package dev.skep.cli.init;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.ScriptException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for values that make conditions true. It changes one cell at a time, and lets Hive work out
 * each try, so it needs to understand no function.
 */
final class Solver {
  private static final int EXPRESSIONS_IN_A_QUERY = 200;

  private record Move(Cell cell, @Nullable String value) {}

  private final HiveShell shell;
  private final MadeUpValues values;
  private final Map<String, Optional<String>> results;

  /** Takes the values of expressions that are known already, and adds to them. */
  Solver(HiveShell shell, MadeUpValues values, Map<String, Optional<String>> results) {
    this.shell = shell;
    this.values = values;
    this.results = results;
  }

  /** Makes as many true as it can. Where they contradict each other, the earlier ones win. */
  void solve(List<Term> conditions) {
    evaluate(
        conditions.stream()
            .flatMap(term -> Stream.concat(Stream.of(term.sql()), term.constants().stream()))
            .toList());
    Set<Term> hopeless = new HashSet<>();
    Set<Move> made = new HashSet<>();
    for (int step = 0; step < 4 * conditions.size(); step++) {
      evaluate(conditions.stream().map(Term::sql).toList());
      Optional<Term> open =
          conditions.stream().filter(term -> !hopeless.contains(term) && !isTrue(term)).findFirst();
      if (open.isEmpty()) {
        return;
      }
      Optional<Move> move = bestMove(open.get(), conditions, made);
      move.ifPresentOrElse(
          chosen -> {
            made.add(chosen);
            chosen.cell.set(chosen.value);
          },
          () -> hopeless.add(open.get()));
    }
  }

  /** Whether one of these is false with its cells' present values, and not just unknown. */
  boolean failsAny(List<Term> conditions) {
    List<String> expressions = conditions.stream().map(Term::sql).toList();
    evaluate(expressions);
    return expressions.stream().anyMatch(sql -> gives(sql, "false"));
  }

  /** Of the new moves that make {@code open} true, the one that leaves the fewest others untrue. */
  private Optional<Move> bestMove(Term open, List<Term> conditions, Set<Move> made) {
    List<Move> moves = new ArrayList<>(moves(open, conditions));
    moves.removeAll(made);
    evaluate(moves.stream().map(move -> with(move, open::sql)).toList());
    moves.removeIf(move -> !with(move, () -> isTrue(open)));
    evaluate(
        moves.stream()
            .flatMap(move -> with(move, () -> conditions.stream().map(Term::sql).toList()).stream())
            .toList());
    Term first = conditions.get(0);
    if (isTrue(first)) {
      moves.removeIf(move -> !with(move, () -> isTrue(first)));
    }
    return moves.stream()
        .min(
            comparing(
                move ->
                    with(move, () -> conditions.stream().filter(term -> !isTrue(term)).count())));
  }

  private Set<Move> moves(Term open, List<Term> conditions) {
    Set<Move> moves = new LinkedHashSet<>();
    for (Cell cell : open.cells()) {
      List<String> constants =
          Stream.concat(
                  Stream.of(open),
                  conditions.stream()
                      .filter(term -> !Collections.disjoint(term.cells(), cell.tied())))
              .flatMap(term -> term.constants().stream())
              .flatMap(sql -> results.getOrDefault(sql, Optional.empty()).stream())
              .distinct()
              .toList();
      List<String> others =
          open.cells().stream()
              .filter(other -> !cell.tied().contains(other))
              .flatMap(other -> Stream.ofNullable(other.value()))
              .toList();
      for (String value :
          Candidates.of(cell, values.kind(cell.slot(), cell.type()), constants, others)) {
        moves.add(new Move(cell.tied().get(0), value));
      }
    }
    return moves;
  }

  private static <T> T with(Move move, Supplier<T> work) {
    String before = move.cell.value();
    move.cell.set(move.value);
    T result = work.get();
    move.cell.set(before);
    return result;
  }

  private boolean isTrue(Term condition) {
    return gives(condition.sql(), "true");
  }

  private boolean gives(String expression, String value) {
    return results
        .getOrDefault(expression, Optional.empty())
        .filter(value::equalsIgnoreCase)
        .isPresent();
  }

  private void evaluate(List<String> expressions) {
    List<String> unknown =
        expressions.stream().distinct().filter(sql -> !results.containsKey(sql)).toList();
    for (int first = 0; first < unknown.size(); first += EXPRESSIONS_IN_A_QUERY) {
      ask(unknown.subList(first, Math.min(unknown.size(), first + EXPRESSIONS_IN_A_QUERY)));
    }
  }

  /** An expression that Hive refuses, or that fails, has no value. */
  private void ask(List<String> expressions) {
    try {
      String query =
          expressions.stream()
              .map(sql -> "CAST((" + sql + ") AS STRING)")
              .collect(joining(",\n", "SELECT ", ""));
      List<@Nullable Object> row = shell.query(query).rows().get(0);
      for (int i = 0; i < expressions.size(); i++) {
        results.put(expressions.get(i), Optional.ofNullable((String) row.get(i)));
      }
    } catch (ScriptException e) {
      if (expressions.size() == 1) {
        results.put(expressions.get(0), Optional.empty());
      } else {
        ask(expressions.subList(0, expressions.size() / 2));
        ask(expressions.subList(expressions.size() / 2, expressions.size()));
      }
    }
  }
}
