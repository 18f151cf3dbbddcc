package dev.skep.pig.internal.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a test changes in a script.
 *
 * @param replacements by alias, or by one of the keywords {@link #STORE} and {@link #DUMP}
 * @param aliases each alias that the test has named, which the script must therefore have
 */
public record Overrides(Map<String, Replacement> replacements, Set<String> aliases) {
  public static final String STORE = "STORE";
  public static final String DUMP = "DUMP";

  private static final Replacement NOTHING = new Replacement.Latin("");

  /** Nothing is stored or printed. */
  public static final Overrides DEFAULT =
      new Overrides(Map.of(STORE, NOTHING, DUMP, NOTHING), Set.of());

  /** Returns these overrides with one more or, given null, one less. */
  public Overrides with(String name, @Nullable Replacement replacement) {
    Map<String, Replacement> changed = new HashMap<>(replacements);
    Set<String> named = new HashSet<>(aliases);
    String key = name.toUpperCase(Locale.ROOT);
    if (!key.equals(STORE) && !key.equals(DUMP)) {
      key = name;
      named.add(name);
    }
    changed.compute(key, (unused, old) -> replacement);
    return new Overrides(Map.copyOf(changed), Set.copyOf(named));
  }

  public Overrides withoutStoreAndDump() {
    return with(STORE, NOTHING).with(DUMP, NOTHING);
  }

  public boolean stores() {
    return !replacements.containsKey(STORE);
  }

  public boolean dumps() {
    return !replacements.containsKey(DUMP);
  }
}
