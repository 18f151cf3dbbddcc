package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Evaluation.Event;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.ParsedSql;
import java.util.Set;

/** Something that the rows of some test should do. */
public final class Goal {

  /** What the rows must do. */
  sealed interface Aim {}

  /** They cause an event. */
  record Cause(Event event) implements Aim {}

  /** They give other results if a statement is replaced by its mutant. */
  record Kill(CompiledStatement original, CompiledStatement mutant) implements Aim {}

  /** They give a value other than NULL to a column of an output. */
  record Fill(String output, int column) implements Aim {}

  final Aim aim;
  private final String kind;
  private final ParsedSql sql;
  private final SqlNode node;
  private final Set<Slot> slots;

  Goal(Aim aim, String kind, ParsedSql sql, SqlNode node, Set<Slot> slots) {
    this.aim = aim;
    this.kind = kind;
    this.sql = sql;
    this.node = node;
    this.slots = slots;
  }

  /**
   * The name of a mistake, such as "bound"; "value" for a column that is not NULL; "passes" for a
   * filter; or "step" for an outcome inside an expression.
   */
  public String kind() {
    return kind;
  }

  public ParsedSql sql() {
    return sql;
  }

  /** The part of the statement that it is about. */
  public SqlNode node() {
    return node;
  }

  /** The made-up values that are most likely to matter. */
  public Set<Slot> slots() {
    return slots;
  }

  /** Whether the two are about the same values. */
  public boolean isNear(Goal other) {
    return !slots.isEmpty() && other.slots.containsAll(slots);
  }

  public boolean isMutant() {
    return aim instanceof Kill;
  }
}
