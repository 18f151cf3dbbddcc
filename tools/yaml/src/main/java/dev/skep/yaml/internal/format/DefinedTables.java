package dev.skep.yaml.internal.format;

import static java.util.stream.Collectors.toSet;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds in SQL text the tables and views that it defines, by their names without the database. */
final class DefinedTables {
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?i)\\bcreate\\s++(?:\\w++\\s++){0,3}?(?:table|view)\\s++(?:if\\s++not\\s++exists\\s++)?([^\\s(;]++)");

  private DefinedTables() {}

  static Set<String> in(Stream<String> texts) {
    return texts
        .flatMap(text -> DEFINITION.matcher(text).results())
        .map(found -> bare(found.group(1)))
        .collect(toSet());
  }

  static String bare(String name) {
    return name.substring(name.lastIndexOf('.') + 1).replace("`", "").toLowerCase(Locale.ROOT);
  }
}
