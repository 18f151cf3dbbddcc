package dev.skep.coverage.report;

import dev.skep.coverage.internal.UnrunScript;
import dev.skep.coverage.rules.Goal;
import dev.skep.coverage.rules.Meter;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Counts the rules of what no test runs, so that a script's first test never lowers the total. */
final class UnrunRules {

  private static final List<Goal> OUTCOMES = List.of(Goal.TRUE, Goal.FALSE, Goal.NULL);

  /** For text that cannot be parsed without a test's values: the rules that a word may bring. */
  private static final Map<String, List<Goal>> KEYWORDS =
      Map.of(
          "where|on|having|qualify|and|or", OUTCOMES,
          "case|when", List.of(Goal.ARM),
          "(if|nvl|coalesce)(?=\\s*\\()", List.of(Goal.ARM, Goal.ARM),
          "union", List.of(Goal.BRANCH, Goal.BRANCH),
          "join",
              List.of(Goal.MATCH, Goal.UNMATCHED_LEFT, Goal.UNMATCHED_RIGHT, Goal.SEVERAL_MATCHES),
          "group|over", List.of(Goal.SEVERAL_GROUPS, Goal.SEVERAL_ROWS),
          "order", List.of(Goal.TIE));

  private UnrunRules() {}

  /** The gaps that are missing among what the tests have found in a script. */
  static List<Finding> besides(Collection<Finding> found, String file, ScriptText script) {
    List<Finding> statements = found.stream().filter(Finding::isStatement).toList();
    boolean isNeverRun = statements.isEmpty();
    if (!isNeverRun && statements.stream().allMatch(statement -> statement.hits() > 0)) {
      return List.of();
    }
    BitSet unrun = new BitSet();
    statements.stream()
        .filter(statement -> statement.hits() == 0)
        .forEach(statement -> unrun.set(statement.span().start(), statement.span().end()));
    List<Finding> gaps = new ArrayList<>();
    String code = script.withoutComments();
    for (UnrunScript.Part part : UnrunScript.statementsOf(file, script.text())) {
      if (isNeverRun) {
        gaps.add(Finding.ofStatement(part.span(), 0));
      }
      if (!part.isCommand() && (isNeverRun || unrun.get(part.span().start()))) {
        gaps.addAll(rulesOf(part, code));
      }
    }
    if (isNeverRun) {
      TemplateBranch.in(script.text(), new BitSet())
          .forEach(branch -> gaps.add(Finding.ofBranch(branch, script.text())));
    }
    return gaps;
  }

  private static List<Finding> rulesOf(UnrunScript.Part part, String code) {
    ParsedSql sql = part.sql();
    try {
      if (sql != null) {
        return Stream.concat(
                Meter.rulesOfUnrun(sql).stream().map(Finding::of), Finding.inMacro(sql).stream())
            .toList();
      }
    } catch (RuntimeException | StackOverflowError e) {
      // Hive's parser accepts statements that its compiler does not. Their words are counted.
    }
    List<Finding> gaps = new ArrayList<>();
    KEYWORDS.forEach(
        (words, goals) -> {
          Matcher word = Pattern.compile("(?i)\\b(" + words + ")\\b").matcher(code);
          for (word.region(part.span().start(), part.span().end()); word.find(); ) {
            TextRange span = new TextRange(word.start(), word.end());
            for (int i = 0; i < goals.size(); i++) {
              gaps.add(new Finding(span, goals.get(i), i, "comes here", 0, null));
            }
          }
        });
    return gaps;
  }
}
