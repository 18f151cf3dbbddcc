package dev.skep.internal.engine.metastore.memory;

import static dev.skep.internal.engine.metastore.memory.NeedsDatabase.required;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/**
 * A filter on partitions that Hive's store turns into SQL. That SQL compares the stored text, or a
 * cast of it by the database, while the store in memory has Hive evaluate the filter. The two are
 * sure to agree only where a column is compared with constants of its own type, and both these and
 * the stored values are written plainly.
 *
 * @param text the filter as Hive prints it for its store
 * @param defaultName the name of the partition that holds NULL
 */
record PartitionFilter(String text, String defaultName) {

  /** The types that may be compared, with the form of a constant and that of a stored value. */
  private enum Kind {
    TEXT("string", "'[\\w.-]*'", "[A-Za-z0-9][\\w.-]*"),
    TINY("tinyint", "\\d{1,2}Y?", "0|[1-9]\\d?"),
    SMALL("smallint", "\\d{1,4}S?", "0|[1-9]\\d{0,3}"),
    INT("int", "\\d{1,9}", "0|[1-9]\\d{0,8}"),
    BIG("bigint", "\\d{1,18}L?", "0|[1-9]\\d{0,17}"),
    DATE("date", "DATE'[2-9]\\d{3}-\\d\\d-\\d\\d'", "[2-9]\\d{3}-\\d\\d-\\d\\d");

    private final String type;
    private final Pattern constant;
    private final Pattern stored;

    Kind(String type, String constant, String stored) {
      this.type = type;
      this.constant = Pattern.compile(constant);
      this.stored = Pattern.compile(stored);
    }

    static Optional<Kind> of(FieldSchema column) {
      return Stream.of(values()).filter(kind -> kind.type.equals(column.getType())).findFirst();
    }

    boolean isPlain(String value) {
      return stored.matcher(value).matches() && (this != DATE || isDate(value));
    }

    private static boolean isDate(String value) {
      try {
        return LocalDate.parse(value).toString().equals(value);
      } catch (DateTimeException e) {
        return false;
      }
    }
  }

  private static final Pattern TOKEN = Pattern.compile("\\w*'[^']*'|\\w+|[^\\s(),<>=]");

  /** Hive prints the AND of a BETWEEN in capitals, so that one does not end a comparison. */
  private static final Set<String> CONNECTIVES = Set.of("and", "or");

  private static final Set<String> KEYWORDS =
      Set.of("not", "!", "in", "between", "and", "is", "null", "true", "false");

  private static final Pattern NEGATION = Pattern.compile("(?i)<>|!|\\bnot\\b");

  /** Whether the database is sure to pick the same partitions as Hive's evaluation does. */
  boolean isCertain(List<FieldSchema> keys, List<List<String>> storedValues) {
    Set<Integer> compared = new HashSet<>();
    for (List<String> comparison : comparisons()) {
      int[] columns =
          IntStream.range(0, keys.size())
              .filter(i -> comparison.contains(keys.get(i).getName()))
              .toArray();
      if (columns.length != 1 || !hasPlainConstants(comparison, keys.get(columns[0]))) {
        return false;
      }
      compared.add(columns[0]);
    }
    for (int i = 0; i < keys.size(); i++) {
      // Hive converts the values of every column, and must not fail on one.
      Kind kind = Kind.of(keys.get(i)).orElse(Kind.TEXT);
      for (List<String> values : storedValues) {
        String value = values.get(i);
        // Hive 4's SQL tests IS NOT NULL with NOT LIKE, which only a value of this length can fool.
        if (!kind.isPlain(value)
            || (compared.contains(i) && value.length() == defaultName.length())) {
          return false;
        }
      }
    }
    return true;
  }

  /** The names and constants of each comparison. */
  private List<List<String>> comparisons() {
    List<List<String>> all = new ArrayList<>(List.of(new ArrayList<>()));
    for (String token : TOKEN.matcher(text).results().map(MatchResult::group).toList()) {
      if (CONNECTIVES.contains(token)) {
        all.add(new ArrayList<>());
      } else if (!KEYWORDS.contains(token.toLowerCase(Locale.ROOT))
          && !token.equals("'" + defaultName + "'")) {
        all.get(all.size() - 1).add(token);
      }
    }
    return all;
  }

  /** Hive 4's SQL tests "not equal" with NOT LIKE, in which an underscore is a wildcard. */
  private boolean hasPlainConstants(List<String> comparison, FieldSchema column) {
    Optional<Kind> kind = Kind.of(column);
    boolean negates = NEGATION.matcher(text).find();
    return kind.isPresent()
        && comparison.stream()
            .filter(token -> !token.equals(required(column.getName())))
            .allMatch(
                constant ->
                    kind.get().constant.matcher(constant).matches()
                        && !(negates && constant.contains("_")));
  }
}
