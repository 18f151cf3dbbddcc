package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.ValueType;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the variables that are not set and the template tags that were not rendered. Inside a
 * string Hive takes them for text, and the statement quietly gives other rows than in production.
 */
final class Placeholders {
  /** A string or a number with an operator after it, as in {@code '%02d' % hour}. */
  private static final String OPERAND =
      "(?:'[^']{0,100}+'|\"[^\"]{0,100}+\"|\\d[\\d.]*+)\\s*+[~|+*/%.-][\\s(]*+";

  /** A Jinja expression, up to its first name. Nested lists such as {{a,b},{c}} do not match. */
  private static final String EXPRESSION =
      "\\{\\{[-+]?+[\\s(]*+(?:\\[[^\\]{}]{0,200}+]\\s*+\\|\\s*+)?+(?:"
          + OPERAND
          + "){0,9}+"
          + "(?<name>[\\p{L}_][\\w.]*+)(?!\\s*+[,:]|}[^}]).{0,500}?}}";

  /** A Jinja tag. It must begin with a keyword of Jinja, so that LIKE '{%id%}' is no match. */
  private static final String TAG =
      "\\{%[-+]?+\\s*+(?<tag>el(?:if|se)|extends|from|import|include|do"
          + "|(?:end)?(?:if|for|set|macro|call|raw|with|block|filter))(?=[\\s(]|-?%})"
          + ".{0,500}?%}";

  /** A Jinja comment. A number format such as {#,##0.0#} does not match. */
  private static final String COMMENT = "\\{(?<comment>#)(?![#0,.]*+}).{0,2000}?#}";

  private static final Pattern JINJA =
      Pattern.compile(EXPRESSION + "|" + TAG + "|" + COMMENT, Pattern.DOTALL);

  /** The table property in which Athena and Trino put a partition's value for each ${column}. */
  private static final Pattern LOCATION_TEMPLATE =
      Pattern.compile("storage\\.location\\.template['\"]\\s*+=\\s*+['\"][^'\"]*+");

  /**
   * One placeholder.
   *
   * @param name what lists it in {@link Setting#AS_TEXT}
   * @param certain false if a Java string holds it, where it may well be data
   */
  record Found(String name, Failure failure, boolean certain) {}

  private final Statement statement;
  private final SqlText text;
  private final boolean strict;
  private final List<Found> found = new ArrayList<>();

  private Placeholders(Statement statement) {
    this.statement = statement;
    this.text = new SqlText(statement.text());
    this.strict = statement.script().kind() != Script.Kind.STRING;
  }

  /** Returns the placeholders of a statement, less those that the test means as text. */
  static List<Found> in(Statement statement, HiveStatement classified, Sandbox sandbox) {
    if (statement.text().indexOf('{') < 0) {
      return List.of();
    }
    Placeholders search = new Placeholders(statement);
    // Tags in a template's output are text, since production does not render that output again.
    if (!statement.script().isRendered()) {
      search.findTemplateTags(sandbox);
    }
    // A variable may hold another that is set later. It is looked at where it is used.
    if (!(classified instanceof HiveStatement.SetValue set) || set.key().startsWith("hive.")) {
      new Variables(statement.text(), sandbox::substitute).unset().forEach(search::add);
    }
    return search.found.stream().filter(one -> !isListedAsText(one.name(), sandbox)).toList();
  }

  static boolean isListedAsText(String name, Sandbox sandbox) {
    List<String> listed = ValueType.items(SessionValues.get(sandbox, Setting.AS_TEXT.key()));
    return listed.contains("*") || listed.contains(name);
  }

  /** A tag may also come in with a variable's value. */
  private void findTemplateTags(Sandbox sandbox) {
    String sql = sandbox.substitute(statement.text());
    SqlText sent = new SqlText(sql);
    for (Matcher tag = JINJA.matcher(sql); tag.find(); ) {
      if (!sent.isInCommentClause(tag.start())) {
        String name =
            Stream.of("name", "tag", "comment")
                .map(tag::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        String shown = tag.group().replaceAll("\\s+", " ");
        Hint render =
            statement.script().importedBy() != null
                ? Hint.of(
                    "Airflow renders no file that a script imports. Bring it in with {% include %}.")
                : new Hint(
                    "To render the script, set skep.template to airflow or jinja.",
                    "To render the script, add 'template: airflow' to the test, or --template airflow.");
        Failure failure =
            Failure.reading(
                statement.placeOf(
                    new Variables(statement.text(), sandbox::substitute).indexBefore(tag.start())),
                "%s is part of a template, which has not been rendered".formatted(shown),
                render,
                asText(shown, name));
        found.add(new Found(name, failure, strict));
      }
    }
  }

  private void add(Variables.Unset unset) {
    String name = unset.name();
    boolean hives = name.startsWith("hivevar:") || name.startsWith("hiveconf:");
    if (!hives
        && (text.isInCommentClause(unset.index())
            || isInRegularExpression(unset)
            || isInLocationTemplate(unset))) {
      return;
    }
    Failure failure = unset.at(statement).with(List.of(asText(unset.variable(), name)));
    found.add(new Found(name, failure, strict || hives));
  }

  private boolean isInLocationTemplate(Variables.Unset unset) {
    return LOCATION_TEMPLATE
        .matcher(statement.text())
        .results()
        .anyMatch(value -> value.start() < unset.index() && unset.index() < value.end());
  }

  private boolean isInRegularExpression(Variables.Unset unset) {
    String name = unset.name();
    String sql = statement.text();
    if (name.matches("\\d+")) {
      // In a regular expression such as \\${2}, the braces say how often the dollar sign repeats.
      return unset.index() > 0 && "\\)]+*?".indexOf(sql.charAt(unset.index() - 1)) >= 0;
    }
    boolean isName = name.matches("(?s)([\\p{L}_]|\\d++(?!,)).*");
    // A replacement may refer to a group of the pattern by its name.
    return text.isInLiteral(unset.index()) && (!isName || sql.contains("(?<" + name + ">"));
  }

  /**
   * Advises a backslash after the first character. It hides the placeholder from Hive and Jinja,
   * and Hive then drops it from the string.
   */
  private static Hint asText(String written, String name) {
    return Hint.of(
        "If it is meant as text, write %s in the string, or list %s in the setting %s."
            .formatted(written.charAt(0) + "\\" + written.substring(1), name, Setting.AS_TEXT));
  }
}
