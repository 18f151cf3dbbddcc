package dev.skep.pig.internal.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;

/**
 * What a test changes in a script.
 *
 * @param replacements by alias, or by one of the keywords {@link #STORE}, {@link #DUMP} and {@link
 *     #SH}
 * @param aliases each alias that the test has named, which the script must therefore have
 */
public record Overrides(Map<String, Replacement> replacements, Set<String> aliases) {
  public static final String STORE = "STORE";
  public static final String DUMP = "DUMP";
  public static final String SH = "SH";

  private static final Replacement NOTHING = new Replacement.Latin("");

  /** Nothing is stored or printed, and no shell command runs. */
  public static final Overrides DEFAULT =
      new Overrides(Map.of(STORE, NOTHING, DUMP, NOTHING, SH, new Replacement.Refused()), Set.of());

  /** Returns these overrides with one more or, given null, one less. */
  public Overrides with(String name, @Nullable Replacement replacement) {
    Map<String, Replacement> changed = new HashMap<>(replacements);
    Set<String> named = new HashSet<>(aliases);
    String key = name.toUpperCase(Locale.ROOT);
    if (!DEFAULT.replacements.containsKey(key)) {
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

  /** Fails unless the test lets the script act on this machine, in the way described. */
  public void requireShell(String action, String otherWay) throws FrontendException {
    if (replacements.containsKey(SH)) {
      throw new FrontendException(
          "%s would act on this machine, outside the test's folder. %s, or allow it with unoverride(\"sh\")."
              .formatted(action, otherWay));
    }
  }
}
