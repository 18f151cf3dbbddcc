package dev.skep.jobs.internal.client;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A command line, read as both clients read it: an option may have one dash or two. */
final class Options {
  private final List<Map.Entry<String, String>> given = new ArrayList<>();

  /**
   * Takes the known options' names in lower case, apart from those of one letter.
   *
   * @param withValue those that take the next argument, unless they have {@code =VALUE}
   * @param switches those that stand alone, or have {@code =VALUE}
   */
  Options(Call call, Set<String> withValue, Set<String> switches) {
    for (Iterator<String> args = call.args().iterator(); args.hasNext(); ) {
      String arg = args.next();
      if (!arg.matches("(?s)-.+")) {
        throw new JobRefusedException(
            "%s is given '%s', which belongs to no option".formatted(call.name(), arg),
            "Put quotes around a value that has spaces, and check that no variable is empty.");
      }
      String[] parts = arg.replaceFirst("^--?", "").split("=", 2);
      String name = parts[0].length() > 1 ? parts[0].toLowerCase(Locale.ROOT) : parts[0];
      if (switches.contains(name) || (withValue.contains(name) && parts.length == 2)) {
        given.add(Map.entry(name, parts.length == 2 ? parts[1] : "true"));
      } else if (withValue.contains(name) && args.hasNext()) {
        given.add(Map.entry(name, args.next()));
      } else if (withValue.contains(name)) {
        throw new JobRefusedException(
            call.name() + " is given no value for " + arg, "Check that no variable is empty.");
      } else if (withValue.contains(arg.substring(1, 2))) {
        given.add(Map.entry(arg.substring(1, 2), arg.substring(2)));
      } else {
        throw call.unsupported(arg);
      }
    }
  }

  List<String> all(String... names) {
    return given.stream()
        .filter(option -> List.of(names).contains(option.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  Optional<String> first(String... names) {
    return all(names).stream().findFirst();
  }

  boolean isOn(String... names) {
    return all(names).stream().anyMatch(Boolean::parseBoolean);
  }

  /** Reads values of the form {@code KEY=VALUE}. The last one for a key wins. */
  static Map<String, String> pairs(List<String> values) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String value : values) {
      String[] parts = value.split("=", 2);
      pairs.put(parts[0], parts.length == 2 ? parts[1] : "true");
    }
    return pairs;
  }
}
