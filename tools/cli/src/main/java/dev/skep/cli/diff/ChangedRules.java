package dev.skep.cli.diff;

import dev.skep.coverage.rules.Rule;
import dev.skep.coverage.rules.RuleListener;
import dev.skep.sql.internal.text.ScriptText;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Adds up which of the coverage rules on a script's changed lines the compared rows have met. */
final class ChangedRules {
  private static final int GAPS_SHOWN = 5;

  private final String file;
  private final ScriptText text;
  private final BitSet changedLines;
  private final Map<Rule.Id, Rule> rules = new LinkedHashMap<>();
  private final Set<Rule.Id> met = new HashSet<>();

  /** Takes the script's real path, and its present text. */
  ChangedRules(String file, String text, BitSet changedLines) {
    this.file = file;
    this.text = new ScriptText(text);
    this.changedLines = changedLines;
  }

  /** Returns a listener for one run of the new version. Give it to {@link #add} afterwards. */
  RuleListener listener() {
    return new RuleListener(id -> isChanged(id) && !met.contains(id));
  }

  void add(RuleListener listener) {
    listener.rules().stream()
        .filter(rule -> isChanged(rule.id()))
        .forEach(rule -> rules.put(rule.id(), rule));
    met.addAll(listener.met());
  }

  private boolean isChanged(Rule.Id id) {
    return id.file().equals(file)
        && !changedLines
            .get(text.line(id.span().start()), text.line(id.span().end()) + 1)
            .isEmpty();
  }

  List<String> describe() {
    List<Rule> gaps = rules.values().stream().filter(rule -> !met.contains(rule.id())).toList();
    String sum =
        rules.isEmpty()
            ? "No coverage rule lies on the changed lines."
            : "The rows meet %d of the %d coverage rules on the changed lines."
                .formatted(rules.size() - gaps.size(), rules.size());
    return Stream.concat(
            Stream.of(sum),
            gaps.stream()
                .limit(GAPS_SHOWN)
                .map(
                    gap ->
                        "  %s:%d: no set of rows %s"
                            .formatted(gap.script().name(), gap.line(), gap.wish())))
        .toList();
  }
}
