package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Variables.Unset;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs one test's statements, and explains those that fail. */
public final class StatementRunner {
  private static final Pattern WHERE = Pattern.compile("(?i)\\bwhere\\b");
  private static final Pattern COMPARED_LITERAL =
      Pattern.compile("(?i)(?:[=<>]|\\bbetween\\b|\\bin\\s*+\\()\\s*+'++");

  private final Sandbox sandbox;
  private final StatementListener listener;
  private volatile @Nullable String suspicion;

  public StatementRunner(Sandbox sandbox, StatementListener listener) {
    this.sandbox = sandbox;
    this.listener = listener;
  }

  /**
   * Runs a statement.
   *
   * @throws ScriptException if it fails, or filters on a variable that is not set
   */
  public Result run(Statement statement) {
    HiveStatement classified = classify(statement);
    // A command stores a variable for later, when it may well be set.
    List<Unset> unset =
        classified instanceof HiveStatement.Command
            ? List.of()
            : new Variables(statement.text(), sandbox::substitute).unset();
    if (!unset.isEmpty()) {
      refuseFilterOn(unset, statement);
    }
    Result result;
    try {
      result = listener.run(statement, classified, () -> sandbox.execute(classified));
    } catch (StatementException e) {
      throw new ScriptException(explain(statement, classified, e), e);
    }
    if (!unset.isEmpty() && suspicion == null) {
      suspicion = unset.get(0).at(statement).describe(Hint.Audience.JAVA);
    }
    return result;
  }

  /** The first unset variable that Hive took for plain text, which may be why a test fails. */
  public Optional<String> suspicion() {
    return Optional.ofNullable(suspicion);
  }

  private HiveStatement classify(Statement statement) {
    try {
      HiveStatement classified = sandbox.classify(statement.text());
      if (classified instanceof HiveStatement.SetValue set && set.value() != null) {
        Setting.checkAfterStart(set.key(), set.value());
      }
      return classified;
    } catch (IllegalArgumentException e) {
      throw new ScriptException(
          Failure.reading(statement.placeOf(0), String.valueOf(e.getMessage())), e);
    }
  }

  private Failure explain(
      Statement statement, HiveStatement classified, StatementException failure) {
    try {
      return new Diagnosis(statement, classified, failure, sandbox).failure();
    } catch (IllegalStateException e) {
      // Substitution itself is what failed, or the test has ended meanwhile.
      return new Failure(
          failure.phase(), statement.placeOf(0), failure.reason(), null, failure.hints());
    }
  }

  /**
   * Hive leaves an unset variable in a literal as it is, and a filter on it quietly matches the
   * wrong rows. Without Hive's prefix, or elsewhere, the same characters may be meant as data.
   */
  private static void refuseFilterOn(List<Unset> unset, Statement statement) {
    String code = new SqlText(statement.text()).code();
    Matcher where = WHERE.matcher(code);
    if (!where.find()) {
      return;
    }
    Matcher literal = COMPARED_LITERAL.matcher(code).region(where.end(), code.length());
    boolean more = literal.find();
    for (Unset one : unset) {
      while (more && literal.end() <= one.index()) {
        more = literal.find();
      }
      if (more
          && literal.start() < one.index()
          && one.variable().matches("\\$\\{hive(conf|var):.*")) {
        throw new ScriptException(one.at(statement), null);
      }
    }
  }
}
