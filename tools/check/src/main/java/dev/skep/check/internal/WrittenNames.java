package dev.skep.check.internal;

import dev.skep.internal.schema.ObjectNames;
import dev.skep.internal.schema.ObjectNames.Kind;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names in any statement, as far as they can be told even if Hive cannot parse it. */
final class WrittenNames {

  /** Stands for a part of a name that holds a variable or a template's tag. */
  static final String UNKNOWN = "?";

  private static final String NAME = "((?:\\$\\{[^}]*+}|\\{\\{[^}]*+}}|[\\w.`])++)";
  private static final Pattern USE = Pattern.compile("(?i)use\\s++" + NAME);
  private static final Pattern TEMPORARY = Pattern.compile("(?i)create\\s++temporary\\b");
  private static final Pattern USE_OR_DEFINITION =
      Pattern.compile(
          "(?i)\\b(?:(use)|(?:create|alter)\\s++(?:\\w++\\s++){0,3}?"
              + "(table|view|database|schema|function|macro))\\s++(?:if\\s++not\\s++exists\\s++)?"
              + NAME);

  private WrittenNames() {}

  /** Classifies a statement that has failed, perhaps because it could not be classified. */
  static HiveStatement classify(Statement statement, TestSession session) {
    try {
      return session.classify(statement);
    } catch (IllegalArgumentException e) {
      return new HiveStatement.Unparsed(statement.text(), statement.text(), "");
    }
  }

  static ObjectNames of(HiveStatement statement, String database) {
    ObjectNames names =
        statement instanceof HiveStatement.Sql sql
            ? ObjectNames.of(sql.root(), database)
            : ObjectNames.none();
    if (statement instanceof HiveStatement.Unparsed unparsed) {
      names.creates().addAll(definedIn(unparsed.sql(), database));
    }
    usedDatabase(statement).ifPresent(used -> names.reads().add(new Name(Kind.DATABASE, used)));
    return names;
  }

  /** What a statement creates, or gives other columns. */
  static Set<Name> defined(HiveStatement statement, ObjectNames names) {
    Set<Name> defined = new HashSet<>(names.creates());
    if (statement instanceof HiveStatement.Sql sql && changesColumns(sql.root())) {
      defined.addAll(names.changes());
    }
    return defined;
  }

  private static boolean changesColumns(SqlNode root) {
    return root.children().stream()
        .anyMatch(
            action ->
                action.kind().matches("TOK_ALTERTABLE_(ADDCOLS|REPLACECOLS|RENAMECOL|DROPCOL)")
                    || (root.is("TOK_ALTERVIEW") && !action.find("TOK_QUERY").isEmpty()));
  }

  /** What any text seems to create or alter. */
  static Set<Name> definedIn(String text, String firstDatabase) {
    Set<Name> names = new HashSet<>();
    String database = firstDatabase;
    for (Matcher found = USE_OR_DEFINITION.matcher(text); found.find(); ) {
      List<String> parts = parts(found.group(3));
      String last = parts.get(parts.size() - 1);
      if (found.group(1) != null) {
        database = last;
      } else {
        names.add(
            switch (found.group(2).toLowerCase(Locale.ROOT)) {
              case "database", "schema" -> new Name(Kind.DATABASE, last);
              case "function", "macro" -> new Name(Kind.FUNCTION, last);
              default ->
                  new Name(Kind.TABLE, (parts.size() > 1 ? parts.get(0) : database) + "." + last);
            });
      }
    }
    return names;
  }

  private static List<String> parts(String name) {
    String marked = name.replaceAll("\\$\\{[^}]*}|\\{\\{[^}]*}}", UNKNOWN).replace("`", "");
    return List.of(marked.toLowerCase(Locale.ROOT).split("\\.", -1)).stream()
        .map(part -> part.contains(UNKNOWN) ? UNKNOWN : part)
        .toList();
  }

  /** The database that a {@code USE} names. */
  static Optional<String> usedDatabase(HiveStatement statement) {
    if (statement instanceof HiveStatement.Sql sql && sql.root().is("TOK_SWITCHDATABASE")) {
      return Optional.of(sql.root().child(0).name());
    }
    Matcher use = USE.matcher(statement.text());
    return statement instanceof HiveStatement.Unparsed && use.lookingAt()
        ? Optional.of(parts(use.group(1)).get(0))
        : Optional.empty();
  }

  static boolean isTemporary(HiveStatement statement) {
    return statement instanceof HiveStatement.Sql sql
        ? sql.root().is("TOK_CREATEMACRO")
            || !sql.root().find("KW_TEMPORARY", "TOK_TEMPORARY").isEmpty()
        : TEMPORARY.matcher(statement.text()).lookingAt();
  }

  /** A name, and the names with an unknown part that could stand for it. */
  static List<Name> spellings(Name name) {
    String[] parts = name.text().split("\\.", 2);
    return name.kind() != Kind.TABLE || parts.length < 2
        ? List.of(name)
        : List.of(name, new Name(Kind.TABLE, UNKNOWN + "." + parts[1]));
  }
}
