package dev.skep.internal.engine.session;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How to open a session like an earlier one. Hive cannot copy a session.
 *
 * @param statements those that changed the session and nothing else, such as {@code SET}
 * @param transactional whether it had moved to the transactional manager
 */
public record SessionRecipe(
    Map<String, String> settings,
    Map<String, String> variables,
    List<String> statements,
    boolean transactional) {

  public static final SessionRecipe NONE = new SessionRecipe(Map.of(), Map.of(), List.of(), false);

  /** This recipe with more settings and variables, which win over its own. */
  public SessionRecipe with(Map<String, String> moreSettings, Map<String, String> moreVariables) {
    return new SessionRecipe(
        merge(settings, moreSettings), merge(variables, moreVariables), statements, transactional);
  }

  private static Map<String, String> merge(Map<String, String> under, Map<String, String> over) {
    Map<String, String> merged = new HashMap<>(under);
    merged.putAll(over);
    return merged;
  }
}
