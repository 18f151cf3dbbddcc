package dev.skep.cli.mutate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.cli.options.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines that differ from where the present branch left a Git reference, uncommitted ones too.
 */
final class ChangedLines {
  private static final Pattern HUNK = Pattern.compile("(?m)^@@ -\\S+ \\+(\\d+)(?:,(\\d+))? @@");

  private record Answer(boolean isSuccess, String text) {}

  private final String base;
  private final Map<Path, Optional<BitSet>> files = new HashMap<>();

  /**
   * Finds the reference in the repository of {@code folder}.
   *
   * @throws UsageException if Git does not know it
   */
  ChangedLines(String reference, Path folder) {
    Answer common = git(folder, "merge-base", "--end-of-options", reference, "HEAD");
    if (!common.isSuccess) {
      throw new UsageException(
          "--since cannot compare with '%s': %s"
              .formatted(
                  reference,
                  common.text.isBlank()
                      ? "it shares no commit with HEAD. In CI, fetch the whole history."
                      : common.text.strip()));
    }
    base = common.text.strip();
  }

  /** Whether any line from {@code first} to {@code last} has changed. All of a new file has. */
  boolean touch(Path file, int first, int last) {
    return files
        .computeIfAbsent(file, this::lines)
        .map(lines -> !lines.get(first, last + 1).isEmpty())
        .orElse(true);
  }

  /** Nothing for a file that the commit does not have. */
  private Optional<BitSet> lines(Path file) {
    BitSet lines = new BitSet();
    Path folder = file.toAbsolutePath().resolveSibling("");
    String name = "./" + file.getFileName();
    Answer diff =
        git(
            folder,
            "--literal-pathspecs",
            "diff",
            "-U0",
            "--text",
            "--no-color",
            "--no-ext-diff",
            "--no-textconv",
            "--ignore-cr-at-eol",
            base,
            "--",
            name);
    if (!diff.isSuccess || !git(folder, "cat-file", "-e", base + ":" + name).isSuccess) {
      return Optional.empty();
    }
    for (MatchResult hunk : HUNK.matcher(diff.text).results().toList()) {
      int first = Integer.parseInt(hunk.group(1));
      int count = hunk.group(2) == null ? 1 : Integer.parseInt(hunk.group(2));
      // Where lines were only removed, those on both sides count.
      lines.set(first, first + (count == 0 ? 2 : count));
    }
    return Optional.of(lines);
  }

  private static Answer git(Path folder, String... arguments) {
    List<String> command = Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
    try {
      Process git =
          new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
      String text = new String(git.getInputStream().readAllBytes(), UTF_8);
      return new Answer(git.onExit().join().exitValue() == 0, text);
    } catch (IOException e) {
      throw new UsageException("--since needs Git: " + e.getMessage());
    }
  }
}
