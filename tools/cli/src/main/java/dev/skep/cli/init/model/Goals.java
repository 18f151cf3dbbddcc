package dev.skep.cli.init.model;

import dev.skep.coverage.mutation.SqlEdit;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.Relation.Join;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the goals of a statement that a probe has just run. */
record Goals(ParsedSql sql, Probe probe, Sandbox sandbox) {

  /** Each mutant of a statement is parsed, so a very long one gets only a sample of its mutants. */
  private static final int MAX_PARSED_CHARACTERS = 3_000_000;

  private static final int MAX_GROUP_KEYS = 4;

  /** A change at one place, which gives the text of a mutant. */
  private record Edit(String kind, TextRange span, Supplier<String> mutant) {}

  /** The filters that rows must pass, and the conditions that some row should make true. */
  List<Goal> conditions() {
    Set<SqlNode> own = new HashSet<>(sql.root().all());
    return Stream.concat(
            probe.filters.stream().map(node -> goal(Goal.PASSES, node, null)),
            probe.conditions.stream().map(node -> goal(Goal.HOLDS, node, null)))
        .filter(goal -> own.contains(goal.node()))
        .toList();
  }

  /** The mutants of {@code skep mutate}, and some more that only a row worth having kills. */
  List<Goal> mutants() {
    List<Edit> edits = new ArrayList<>();
    for (SqlEdit edit : SqlEdit.allOf(sql)) {
      edits.add(
          new Edit(edit.mistake().word(), edit.span(), () -> SqlEdit.apply(List.of(edit), sql)));
    }
    Map<SqlNode, TextRange> spans = new LinkedHashMap<>();
    sql.root().all().stream().filter(sql::isWritten).forEach(one -> spans.put(one, sql.span(one)));
    spans.forEach((node, span) -> further(node, span).ifPresent(edits::add));
    spans.forEach((node, span) -> edits.addAll(openRanges(node, span)));
    int stride = 1 + (int) ((long) edits.size() * sql.sql().length() / MAX_PARSED_CHARACTERS);
    List<Goal> goals = new ArrayList<>();
    for (int i = 0; i < edits.size(); i += stride) {
      Edit edit = edits.get(i);
      SqlNode innermost =
          spans.entrySet().stream()
              .filter(one -> one.getValue().contains(edit.span))
              .reduce((one, next) -> one.getValue().contains(next.getValue()) ? next : one)
              .map(Map.Entry::getKey)
              .orElse(sql.root());
      if (sandbox.classify(edit.mutant.get()) instanceof HiveStatement.Sql mutant) {
        goals.add(goal(edit.kind, innermost, mutant.root()));
      }
    }
    return goals;
  }

  /** A mutant that asks for a row in an arm, a row in another group, or a NULL in a filter. */
  private Optional<Edit> further(SqlNode node, TextRange span) {
    SqlNode parent = node.parent().orElse(node);
    if (Expressions.arms(parent).stream().anyMatch(arm -> node.equals(arm.value()))
        && !node.is("TOK_NULL")
        && !Expressions.isLiteral(node)) {
      return Optional.of(replacing("arm", span, "NULL"));
    } else if (parent.is("TOK_GROUPBY") && parent.children().indexOf(node) < MAX_GROUP_KEYS) {
      return Optional.of(replacing("group", span, "''"));
    }
    boolean isFilter =
        probe.conditions.contains(node)
            && !node.is("KW_AND", "KW_OR")
            && !Expressions.calls(node, "isnull", "isnotnull")
            && Expressions.above(node).anyMatch(up -> up.is("TOK_WHERE"));
    return isFilter
        ? Optional.of(replacing("null", span, "coalesce(" + sql.text(node) + ", TRUE)"))
        : Optional.empty();
  }

  /** The mutants of a {@code BETWEEN} that ask for a row below it, and for one above it. */
  private List<Edit> openRanges(SqlNode node, TextRange span) {
    if (!Expressions.calls(node, "between") || node.parent().orElse(node).is("KW_NOT")) {
      return List.of();
    }
    Object[] parts = Expressions.operands(node).stream().map(sql::text).toArray();
    return Stream.of("((%1$s) <= (%3$s))", "((%1$s) >= (%2$s))")
        .map(half -> replacing("bound", span, half.formatted(parts)))
        .toList();
  }

  private Edit replacing(String kind, TextRange span, String text) {
    return new Edit(
        kind,
        span,
        () -> new StringBuilder(sql.sql()).replace(span.start(), span.end(), text).toString());
  }

  /** Takes the slots of the nearest expression or clause around the node that has any. */
  private Goal goal(String kind, SqlNode node, @Nullable SqlNode mutant) {
    Set<Slot> slots = new LinkedHashSet<>();
    SqlNode around = Join.of(node).isPresent() ? node.child(node.children().size() - 1) : node;
    for (; slots.isEmpty() && around != null; around = around.parent().orElse(null)) {
      around.all().forEach(part -> slots.addAll(probe.slots.getOrDefault(part, Set.of())));
    }
    return new Goal(kind, sql, node, slots, mutant, null);
  }
}
