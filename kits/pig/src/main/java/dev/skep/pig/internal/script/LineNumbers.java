package dev.skep.pig.internal.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The lines that Pig has been given, from scripts and overrides. Pig numbers them in one sequence;
 * this class turns its numbers back into places that the user knows.
 */
public final class LineNumbers {
  private static final Pattern PATH = Pattern.compile("(?i)\\b(?:load|import|into)\\s*'([^']+)'");

  private final List<PigLine> lines = new ArrayList<>();
  private final List<String> given = new ArrayList<>();

  /** Adds the text that stands for these lines, and returns the number that it starts at. */
  public int add(String text, List<PigLine> from) {
    int start = given.size();
    given.addAll(text.lines().toList());
    while (lines.size() < given.size()) {
      lines.add(from.get(Math.min(lines.size() - start, from.size() - 1)));
    }
    return start + 1;
  }

  public int size() {
    return lines.size();
  }

  /** The line that has this number for Pig. A number past the end stands for the last line. */
  public Optional<PigLine> line(int number) {
    return number < 1 || lines.isEmpty()
        ? Optional.empty()
        : Optional.of(lines.get(Math.min(number, lines.size()) - 1));
  }

  /** Where one of Pig's columns is in the user's line, or -1 if Pig was given other text. */
  public int column(int number, int column) {
    int indent =
        number > lines.size() ? -1 : lines.get(number - 1).text().indexOf(given.get(number - 1));
    return indent < 0 || column < 0 ? -1 : indent + column;
  }

  /** The first line that loads, imports or stores a path which the message names. */
  public Optional<PigLine> lineWithPathIn(String message) {
    return lines.stream()
        .filter(
            line ->
                PATH.matcher(line.text()).results().anyMatch(path -> names(message, path.group(1))))
        .findFirst();
  }

  private static boolean names(String message, String path) {
    return Pattern.compile("(?:^|[\\s/':])" + Pattern.quote(path) + "(?:$|[\\s'])")
        .matcher(message)
        .find();
  }
}
