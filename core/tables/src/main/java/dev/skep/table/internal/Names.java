package dev.skep.table.internal;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Finds names as people write them, and helps a message to say what was probably meant. */
public final class Names {

  private static final int MAX_LISTED = 30;
  private static final Pattern SEPARATORS = Pattern.compile("[\\h\\v_-]");

  private Names() {}

  /**
   * Where {@code name} stands among the known names, or -1. Letter case counts only if it has to.
   * Failing that, so do spaces, underscores and hyphens: {@code Order ID} and {@code orderId} both
   * find {@code order_id}, unless they would find another name as well.
   */
  public static int indexOf(String name, List<String> known) {
    int index = known.indexOf(name);
    return index >= 0 ? index : index(known).applyAsInt(name);
  }

  /** {@link #indexOf}, prepared for many look-ups. */
  public static ToIntFunction<String> index(List<String> known) {
    return index(known, name -> name)
        .orElse(index(known, name -> name.strip().toLowerCase(Locale.ROOT)))
        .orElse(index(known, Names::squeeze));
  }

  private interface Index extends ToIntFunction<String> {
    default Index orElse(Index other) {
      return name -> applyAsInt(name) >= 0 ? applyAsInt(name) : other.applyAsInt(name);
    }
  }

  private static Index index(List<String> known, UnaryOperator<String> simplify) {
    Map<String, Integer> indexes = new HashMap<>();
    for (int i = 0; i < known.size(); i++) {
      indexes.merge(
          simplify.apply(known.get(i)),
          i,
          (first, next) -> first >= 0 && known.get(first).equals(known.get(next)) ? first : -1);
    }
    return name -> indexes.getOrDefault(simplify.apply(name), -1);
  }

  private static String squeeze(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    return SEPARATORS.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** The known name that {@code name} is most likely a misspelling of, if any is close. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    String wanted = name.toLowerCase(Locale.ROOT);
    String nearest = null;
    // A name of one letter is one edit away from every other, so it gets no such suggestion.
    int least = wanted.length() == 1 ? 1 : Math.max(1, wanted.length() / 3) + 1;
    for (String candidate : known) {
      if (Math.abs(candidate.length() - wanted.length()) < least) {
        int distance = distance(wanted, candidate.toLowerCase(Locale.ROOT));
        if (distance < least) {
          least = distance;
          nearest = candidate;
        }
      }
    }
    return Optional.ofNullable(nearest);
  }

  /**
   * What to put after an unknown name: {@code " (did you mean 'amount'?)"}, or, when none is close,
   * {@code " (known: id, amount)"}.
   */
  public static String hint(String name, Collection<String> known) {
    return nearest(name, known)
        .map(nearest -> " (did you mean '" + nearest + "'?)")
        .orElseGet(() -> known.isEmpty() ? "" : " (known: " + list(known) + ")");
  }

  /** The names with commas between them, cut short if there are many. */
  public static String list(Collection<String> names) {
    String listed = names.stream().limit(MAX_LISTED).collect(joining(", "));
    int more = names.size() - MAX_LISTED;
    return more > 0 ? listed + " and " + more + " more" : listed;
  }

  /** Edit distance, in which swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
