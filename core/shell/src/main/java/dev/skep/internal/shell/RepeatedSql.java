package dev.skep.internal.shell;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Failure.Phase;
import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the parts of Hive's reason that only repeat the statement. */
final class RepeatedSql {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]++");

  /** Hive puts a token in quotes without escaping it, so a string literal comes in two pairs. */
  private static final Pattern IN_QUOTES = Pattern.compile("(?s)(?<!\\w)'.*?(?:'(?![\\w'])|\\z)");

  /** While rows flow, this is where Hive prints an expression of the statement. */
  private static final Pattern EXPRESSION =
      Pattern.compile("Error evaluating .*?(?=: (?:\\w+\\.)+\\w+(?:Exception|Error)|\\n|\\z)");

  /** If the fault is in a view, Hive prints the view's whole text. */
  private static final Pattern VIEW =
      Pattern.compile("(?s)(?<=in definition of ).*\\](?= used as)");

  private RepeatedSql() {}

  /** Returns the indexes of the characters in {@code reason} that repeat the statement. */
  static BitSet in(String reason, Phase phase, HiveStatement statement, String sent) {
    BitSet quoted = new BitSet();
    Stream<MatchResult> parts;
    if (!(statement instanceof HiveStatement.Sql sql)) {
      parts =
          statement instanceof HiveStatement.Command
              ? wordsAmong(words(sent), WORD.matcher(reason).results())
              : inQuotes(reason, sent);
    } else if (phase == Phase.RUNNING && readsRows(sql.root())) {
      // What a function throws is never a quotation, even if it names the function or an argument.
      parts = EXPRESSION.matcher(reason).results();
    } else {
      Set<String> names =
          sql.root().find("Identifier", "StringLiteral").stream()
              .flatMap(node -> words(node.token()).stream())
              .collect(toSet());
      parts =
          Stream.concat(inQuotes(reason, sent), wordsAmong(names, WORD.matcher(reason).results()));
    }
    Stream.concat(parts, VIEW.matcher(reason).results())
        .forEach(part -> quoted.set(part.start(), part.end()));
    return quoted;
  }

  private static boolean readsRows(SqlNode root) {
    return !root.find("TOK_QUERY", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM", "TOK_MERGE").isEmpty();
  }

  /** Hive also puts words of its own in quotes, such as the names of settings. */
  private static Stream<MatchResult> inQuotes(String reason, String sent) {
    return wordsAmong(
        words(sent),
        IN_QUOTES
            .matcher(reason)
            .results()
            .flatMap(part -> WORD.matcher(reason).region(part.start(), part.end()).results()));
  }

  private static Stream<MatchResult> wordsAmong(Set<String> words, Stream<MatchResult> found) {
    return found.filter(word -> words.contains(word.group().toLowerCase(Locale.ROOT)));
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(toSet());
  }
}
