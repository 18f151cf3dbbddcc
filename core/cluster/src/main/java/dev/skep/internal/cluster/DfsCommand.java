package dev.skep.internal.cluster;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code dfs} command whose action, options and quoting Skep understands. */
record DfsCommand(String action, List<String> options, List<String> operands) {
  private static final Set<String> READING =
      Set.of(
          "-ls",
          "-lsr",
          "-cat",
          "-text",
          "-head",
          "-tail",
          "-du",
          "-dus",
          "-df",
          "-count",
          "-stat",
          "-test",
          "-checksum",
          "-getfacl");

  /** Each action that writes, with its options. None of those takes a value. */
  private static final Map<String, Set<String>> WRITING =
      Map.of(
          "-mkdir", Set.of("-p"),
          "-touchz", Set.of(),
          "-cp", Set.of("-f", "-p", "-d"),
          "-mv", Set.of(),
          "-rm", Set.of("-f", "-r", "-R", "-skipTrash"),
          "-rmr", Set.of("-skipTrash"),
          "-rmdir", Set.of());

  /** Hive drops what stands before a quote inside a word, so only a whole word may be quoted. */
  private static final Pattern WORD =
      Pattern.compile("\\G(?:([^\\s'\"\\\\]++)|(['\"])([^'\"\\\\\\p{Cntrl}]++)\\2)(?:\\s++|$)");

  /** Reads what follows {@code dfs}, or gives nothing if it is not understood. */
  static Optional<DfsCommand> read(String arguments) {
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(arguments.strip());
    int end = 0;
    while (word.find()) {
      words.add((word.group(1) == null ? word.group(3) : word.group(1)).trim());
      end = word.end();
    }
    // The server would replace a variable that is left with a value that Skep has not seen.
    if (words.isEmpty() || end < arguments.strip().length() || arguments.contains("${")) {
      return Optional.empty();
    }
    String action = words.remove(0);
    List<String> options = words.stream().takeWhile(one -> one.startsWith("-")).toList();
    boolean known =
        READING.contains(action)
            || (WRITING.containsKey(action) && WRITING.get(action).containsAll(options));
    return known
        ? Optional.of(new DfsCommand(action, options, words.subList(options.size(), words.size())))
        : Optional.empty();
  }

  /** The paths that it may create, change or delete. */
  List<String> targets() {
    if (READING.contains(action) || operands.isEmpty()) {
      return List.of();
    }
    return action.equals("-cp") ? operands.subList(operands.size() - 1, operands.size()) : operands;
  }

  /** The command with each word quoted, so that the server finds these words and no comment. */
  String text() {
    List<String> words = new ArrayList<>(options);
    words.addAll(operands);
    return words.stream().map(word -> " '" + word + "'").collect(joining("", "dfs " + action, ""));
  }
}
