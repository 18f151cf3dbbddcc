package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.HiveLibrary;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.HiveReason;
import dev.skep.script.Statement;
import dev.skep.table.internal.SqlNames;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Turns a sandbox's failure into one that points into the script. */
final class Diagnosis {
  private static final Pattern POSITION =
      Pattern.compile("(?:[Ll]ine|SemanticException) ([1-9]\\d{0,8}):(\\d{1,9})");
  private static final Pattern PREAMBLE =
      Pattern.compile("^FAILED: (?:(?:Semantic|Parse)Exception (?:\\[Error \\d+]: )?)?");
  private static final Pattern CLOSING_NAME = Pattern.compile("'(\\w+)'(?::|$)");

  private final Statement statement;
  private final HiveStatement classified;
  private final StatementException failure;
  private final String reason;
  private final Sandbox sandbox;
  private final Variables variables;
  private final String sent;
  private final SqlText sentText;

  Diagnosis(
      Statement statement, HiveStatement classified, StatementException failure, Sandbox sandbox) {
    this.statement = statement;
    this.classified = classified;
    this.failure = failure;
    this.reason = failure.reason();
    this.sandbox = sandbox;
    this.variables = new Variables(statement.text(), sandbox::substitute);
    this.sent = sandbox.substitute(statement.text());
    this.sentText = new SqlText(sent);
  }

  Failure failure() {
    if (!failure.isFromHive()) {
      return at(0, reason);
    }
    if (classified instanceof HiveStatement.Sql sql) {
      Optional<FunctionFailure> thrown = FunctionFailure.in(failure, sql.root(), sandbox);
      if (thrown.isPresent()) {
        return at(variables.indexBefore(Math.max(0, thrown.get().index())), thrown.get().summary());
      }
    }
    Optional<UnknownName> unknown = UnknownName.in(reason).or(this::unknownTableFunction);
    int index =
        variables.indexBefore(culprit(unknown.map(UnknownName::name).or(this::closingName)));
    return at(
            index,
            unknown
                .flatMap(name -> name.describe(reason, sentText, sandbox))
                .orElseGet(this::brief))
        .with(
            HiveLibrary.installed().explainChange(classified, sandbox::classify).stream().toList());
  }

  /** Finds an unknown function in a LATERAL VIEW. Hive only says that columns are missing. */
  private Optional<UnknownName> unknownTableFunction() {
    if (!(classified instanceof HiveStatement.Sql sql)) {
      return Optional.empty();
    }
    return sql.root().find("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER").stream()
        .flatMap(view -> view.child(0).find("TOK_FUNCTION").stream().limit(1))
        .map(call -> call.child(0).name())
        .filter(
            name ->
                UnknownName.list("DESCRIBE FUNCTION " + SqlNames.quote(name), sandbox).stream()
                    .anyMatch(line -> line.endsWith("does not exist.")))
        .findFirst()
        .map(name -> new UnknownName(UnknownName.Kind.FUNCTION, "", name));
  }

  private Failure at(int index, String summary) {
    HiveReason said =
        failure.isFromHive()
            ? new HiveReason(reason, RepeatedSql.in(reason, failure.phase(), classified, sent))
            : null;
    return new Failure(failure.phase(), statement.placeOf(index), summary, said, failure.hints());
  }

  /**
   * Hive's reason without its opening and its position. Hive counts lines within the statement,
   * which would contradict the line in the file.
   */
  private String brief() {
    return PREAMBLE.matcher(reason).replaceFirst("").replaceFirst("^([Ll]ine )?\\d+:-?\\d+ ", "");
  }

  private Optional<String> closingName() {
    return CLOSING_NAME.matcher(reason).results().findFirst().map(name -> name.group(1));
  }

  /**
   * The index of the fault in the text that Hive saw. Hive's own position is often missing, and for
   * UPDATE, MERGE and views it counts in other text, so a name that it quotes is trusted first.
   */
  private int culprit(Optional<String> name) {
    OptionalInt stated = statedIndex();
    if (name.isEmpty() || reason.contains("ParseException")) {
      return stated.orElse(0);
    }
    int from = stated.orElse(0);
    return sentText
        .find(name.get(), from)
        .orElseGet(() -> sentText.find(name.get(), 0).orElse(from));
  }

  private OptionalInt statedIndex() {
    List<MatchResult> positions = POSITION.matcher(reason).results().toList();
    if (positions.isEmpty()) {
      return OptionalInt.empty();
    }
    // If the fault is inside a view, Hive's last position is where the statement uses that view.
    MatchResult position =
        positions.get(reason.contains("in definition of") ? positions.size() - 1 : 0);
    int lineStart = 0;
    for (int line = Integer.parseInt(position.group(1)); line > 1; line--) {
      lineStart = sent.indexOf('\n', lineStart) + 1;
      if (lineStart == 0) {
        return OptionalInt.empty();
      }
    }
    return OptionalInt.of(Math.min(lineStart + Integer.parseInt(position.group(2)), sent.length()));
  }
}
