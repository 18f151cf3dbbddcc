package dev.skep.internal.engine.metastore.memory;

import dev.skep.internal.jdbc.ThriftFields;
import dev.skep.internal.sql.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/**
 * One column's part in a constraint. Hive has a Thrift struct for each kind of constraint, with
 * much the same fields and no common interface.
 */
public record Constraint(Kind kind, ThriftFields fields) {
  /** The kinds of constraint, as Hive's methods and structs name them. */
  enum Kind {
    PRIMARY_KEY("PrimaryKey", "pk"),
    FOREIGN_KEY("ForeignKey", "fk"),
    UNIQUE("UniqueConstraint", "uk"),
    NOT_NULL("NotNullConstraint", "nn"),
    DEFAULT("DefaultConstraint", "dc"),
    CHECK("CheckConstraint", "dc");

    final String noun;
    final String prefix;

    Kind(String noun, String prefix) {
      this.noun = noun;
      this.prefix = prefix;
    }

    /** The kind that the name of a method, struct or field mentions. */
    static Optional<Kind> namedIn(String name) {
      return Stream.of(values())
          .filter(kind -> StringUtils.containsIgnoreCase(name, kind.noun))
          .findFirst();
    }
  }

  /** The constraints that a call adds. Changing them changes the call's arguments. */
  public static List<Constraint> addedBy(StoreCall call) {
    return call.name().matches("createTableWithConstraints|add\\w+(Keys|Constraints)")
        ? within(call.arguments()).toList()
        : List.of();
  }

  private static Stream<Constraint> within(@Nullable Object argument) {
    if (argument instanceof Collection<?> list) {
      return list.stream().flatMap(Constraint::within);
    }
    if (!(argument instanceof TBase<?, ?> struct) || argument instanceof Table) {
      return Stream.empty();
    }
    // Hive 4 wraps the lists of all kinds in one struct.
    ThriftFields fields = new ThriftFields(struct);
    return Kind.namedIn(struct.getClass().getSimpleName())
        .map(kind -> Stream.of(new Constraint(kind, fields)))
        .orElseGet(() -> within(fields.all().values()));
  }

  /** The table that has this constraint. */
  public TableName table() {
    return tableIn(isForeignKey() ? "fktable" : "table");
  }

  /** The table that a foreign key refers to. */
  public Optional<TableName> parent() {
    return isForeignKey() ? Optional.of(tableIn("pktable")) : Optional.empty();
  }

  private TableName tableIn(String prefix) {
    return new TableName(
        String.valueOf(lowerCase(prefix + "_db")), String.valueOf(lowerCase(prefix + "_name")));
  }

  /** The constraint's name, or null if the statement gave it none and no store has yet. */
  public @Nullable String name() {
    return lowerCase(kind.prefix + "_name");
  }

  /** The column, or null for a check on the whole row. */
  @Nullable String column() {
    return lowerCase(isForeignKey() ? "fkcolumn_name" : "column_name");
  }

  /** Whether this is the first column of its constraint. */
  boolean isFirst() {
    return !(fields.get("key_seq") instanceof Integer position) || position == 1;
  }

  boolean isForeignKey() {
    return kind == Kind.FOREIGN_KEY;
  }

  @Nullable String lowerCase(String field) {
    return fields.get(field) instanceof String text ? text.toLowerCase(Locale.ROOT) : null;
  }
}
