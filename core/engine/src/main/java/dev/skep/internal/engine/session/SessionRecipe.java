package dev.skep.internal.engine.session;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * How to open a session like an earlier one. Hive cannot copy a session.
 *
 * @param steps what changed the session and nothing else, such as {@code SET}, in order
 * @param transactional whether it had moved to the transactional manager
 */
public record SessionRecipe(
    Map<String, String> settings,
    Map<String, String> variables,
    List<Consumer<Session>> steps,
    boolean transactional) {

  public static final SessionRecipe NONE = new SessionRecipe(Map.of(), Map.of(), List.of(), false);

  /** This recipe with more settings and variables, which win over its own and over its steps. */
  public SessionRecipe with(Map<String, String> moreSettings, Map<String, String> moreVariables) {
    Set<String> overwritten = steps.isEmpty() ? Set.of() : moreSettings.keySet();
    List<Consumer<Session>> more = new ArrayList<>(steps);
    more.add(session -> session.give(overwritten, moreVariables));
    return new SessionRecipe(
        merge(settings, moreSettings), merge(variables, moreVariables), more, transactional);
  }

  /** The same steps, taken by a session that starts with other settings and variables. */
  public SessionRecipe startingWith(
      Map<String, String> otherSettings, Map<String, String> otherVariables) {
    List<Consumer<Session>> all = new ArrayList<>(NONE.with(otherSettings, otherVariables).steps);
    // The first step gave the recorded session its own variables.
    all.addAll(steps.subList(1, steps.size()));
    return new SessionRecipe(otherSettings, otherVariables, all, transactional);
  }

  /** A session with the same settings and variables, in which no script has run. */
  public SessionRecipe withoutSteps() {
    return NONE.with(settings, variables);
  }

  private static Map<String, String> merge(Map<String, String> under, Map<String, String> over) {
    Map<String, String> merged = new HashMap<>(under);
    merged.putAll(over);
    return merged;
  }
}
