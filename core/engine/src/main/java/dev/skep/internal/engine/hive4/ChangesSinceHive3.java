package dev.skep.internal.engine.hive4;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Hint;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Tells someone who comes from Hive 3 that a statement has failed for a change in Hive 4. */
final class ChangesSinceHive3 {
  /** The words that the parser of 3.1.3 takes for a column's name, and that of 4.0.1 does not. */
  private static final List<String> RESERVED =
      List.of(
          "compactionid",
          "connector",
          "connectors",
          "convert",
          "ddl",
          "force",
          "leading",
          "older",
          "pkfk_join",
          "prepare",
          "qualify",
          "real",
          "some",
          "than",
          "trailing");

  private ChangesSinceHive3() {}

  static Optional<Hint> explain(HiveStatement failed, Function<String, HiveStatement> classify) {
    if (failed instanceof HiveStatement.SetValue set
        && removedSettings().contains(set.key().replaceFirst("^hiveconf:", ""))) {
      return Optional.of(Hint.of("Hive 4 has removed this setting of Hive 3. Take the SET out."));
    }
    return failed instanceof HiveStatement.Unparsed unparsed
        ? reservedWords(unparsed.sql(), classify)
        : Optional.empty();
  }

  /** Blames words only if the statement parses with them in back-ticks, and not without. */
  private static Optional<Hint> reservedWords(
      String sql, Function<String, HiveStatement> classify) {
    List<String> words = RESERVED.stream().filter(word -> bare(word).matcher(sql).find()).toList();
    List<List<String>> candidates = new ArrayList<>(words.stream().map(List::of).toList());
    candidates.add(words);
    return candidates.stream()
        .filter(
            blamed ->
                !blamed.isEmpty()
                    && classify.apply(quote(blamed, sql)) instanceof HiveStatement.Sql)
        .findFirst()
        .map(
            blamed ->
                Hint.of(
                    "Hive 4 has made %s of %s, unlike Hive 3. As a name, write %s."
                        .formatted(
                            blamed.size() == 1 ? "a reserved word" : "reserved words",
                            blamed.stream().collect(joining("' and '", "'", "'")),
                            blamed.stream()
                                .map(word -> "`" + word + "`")
                                .collect(joining(" and ")))));
  }

  private static String quote(List<String> words, String sql) {
    return bare(String.join("|", words)).matcher(sql).replaceAll("`$0`");
  }

  private static Pattern bare(String words) {
    return Pattern.compile("(?i)(?<![\\w`])(" + words + ")(?![\\w`])");
  }

  /** The keys in HiveConf of 3.1.3 that are not in that of 4.0.1. */
  private static List<String> removedSettings() {
    try (InputStream list = ChangesSinceHive3.class.getResourceAsStream("removed-settings.txt")) {
      return new String(requireNonNull(list).readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
