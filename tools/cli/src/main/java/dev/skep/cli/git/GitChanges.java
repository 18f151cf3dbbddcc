package dev.skep.cli.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.cli.options.UsageException;
import dev.skep.internal.files.ProjectFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What differs from the commit at which the present branch left a Git reference. Changes that are
 * not committed count too.
 */
public final class GitChanges {
  private static final Pattern HUNK = Pattern.compile("(?m)^@@ -\\S+ \\+(\\d+)(?:,(\\d+))? @@");

  private record Answer(boolean isSuccess, String text, String error) {}

  private final Path root;
  private final String base;
  private final Map<Path, Optional<BitSet>> files = new HashMap<>();

  /**
   * Finds the reference in the repository of {@code folder}.
   *
   * @throws UsageException if Git does not know it
   */
  public GitChanges(String reference, Path folder) {
    Answer common = git(folder, "merge-base", "--end-of-options", reference, "HEAD");
    if (!common.isSuccess) {
      throw new UsageException(
          "Git cannot compare with '%s': %s. In CI, fetch the whole history."
              .formatted(
                  reference,
                  common.error.isBlank() ? "it shares no commit with HEAD" : common.error.strip()));
    }
    base = common.text.strip();
    root = Path.of(require(folder, "rev-parse", "--show-toplevel").replaceFirst("\\R$", ""));
  }

  /** The commit that the files are compared with. */
  public String base() {
    return base;
  }

  /** The repository's top folder. */
  public Path root() {
    return root;
  }

  /**
   * The files that are changed, added, deleted or not yet tracked. A renamed file has both its
   * names, and a changed submodule is its folder.
   */
  public Set<Path> changedFiles() {
    // Unlike --name-only, --numstat leaves out a file whose time has changed, and nothing else.
    String counted =
        require(
            root,
            "diff",
            "--numstat",
            "--no-renames",
            "--ignore-submodules=none",
            "-z",
            base,
            "--");
    String names =
        counted.replaceAll("(^|\0)[-\\d]+\t[-\\d]+\t", "$1")
            + require(root, "ls-files", "--others", "--exclude-standard", "-z");
    return paths(names);
  }

  /** The files and the whole folders that Git ignores, and so cannot compare. */
  public Set<Path> ignoredFiles() {
    return paths(
        require(
            root, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"));
  }

  private Set<Path> paths(String names) {
    Set<Path> paths = new TreeSet<>();
    for (String name : names.split("\0", -1)) {
      if (!name.isEmpty()) {
        paths.add(root.resolve(name));
      }
    }
    return paths;
  }

  /** Whether any line from {@code first} to {@code last} has changed. All of a new file has. */
  public boolean touches(Path file, int first, int last) {
    return files
        .computeIfAbsent(ProjectFiles.real(file), this::lines)
        .map(lines -> !lines.get(first, last + 1).isEmpty())
        .orElse(true);
  }

  /** The text that a file had at the base commit, if it was there. */
  public Optional<String> textAtBase(Path file) {
    Path real = ProjectFiles.real(file);
    if (!real.startsWith(root)) {
      return Optional.empty();
    }
    String name = root.relativize(real).toString().replace(File.separatorChar, '/');
    return Optional.of(git(root, "cat-file", "blob", base + ":" + name))
        .filter(Answer::isSuccess)
        .map(Answer::text);
  }

  /** The numbers of a file's changed lines, or nothing if the base commit lacks the file. */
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
    for (MatchResult hunk : HUNK.matcher(diff.text()).results().toList()) {
      int first = Integer.parseInt(hunk.group(1));
      int count = hunk.group(2) == null ? 1 : Integer.parseInt(hunk.group(2));
      // Where lines were only removed, those on both sides count.
      lines.set(first, first + (count == 0 ? 2 : count));
    }
    return Optional.of(lines);
  }

  private static String require(Path folder, String... arguments) {
    Answer answer = git(folder, arguments);
    if (!answer.isSuccess) {
      throw new UsageException("git %s failed: %s".formatted(arguments[0], answer.error.strip()));
    }
    return answer.text;
  }

  private static Answer git(Path folder, String... arguments) {
    // Git's diff would otherwise write the times of unchanged files to the user's index.
    Stream<String> program = Stream.of("git", "-c", "diff.autoRefreshIndex=false");
    List<String> command = Stream.concat(program, Stream.of(arguments)).toList();
    try {
      Process git = new ProcessBuilder(command).directory(folder.toAbsolutePath().toFile()).start();
      // Git's warnings, such as one for each file with CRLF, would otherwise fill their pipe.
      CompletableFuture<String> error =
          CompletableFuture.supplyAsync(
              () -> read(git.getErrorStream()), job -> new Thread(job).start());
      String text = read(git.getInputStream());
      return new Answer(git.onExit().join().exitValue() == 0, text, error.join());
    } catch (IOException e) {
      throw new UsageException("This needs Git: " + e.getMessage());
    }
  }

  private static String read(InputStream stream) {
    try (stream) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
