package dev.skep.yaml.internal.format;

import java.io.Serializable;
import java.util.Set;

/**
 * What a command line gives. It wins over a project's defaults, and a test file wins over both.
 *
 * @param variables the names of the variables
 * @param settings the keys of the settings
 */
public record Overrides(boolean hive, boolean emulator, Set<String> variables, Set<String> settings)
    implements Serializable {
  public static final Overrides NONE = new Overrides(false, false, Set.of(), Set.of());
}
