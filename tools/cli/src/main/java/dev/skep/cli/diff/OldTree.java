package dev.skep.cli.diff;

import dev.skep.cli.git.GitChanges;
import dev.skep.hadoop.internal.Folders;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.sql.internal.query.ScriptFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A temporary likeness of the working tree, in which each changed script has its old text. Imports,
 * templates and the schema then find old scripts without knowing of it. The tests, their data and
 * the project file are today's, so both versions run on the same rows.
 */
final class OldTree implements AutoCloseable {
  private static final Pattern OTHER_CODE = Pattern.compile("(?i).*\\.(j2|jinja2?|py)");
  private static final Pattern YAML = Pattern.compile("(?i).*\\.ya?ml");

  private final Path root;

  /** Takes the changed files whose old text is wanted. */
  OldTree(GitChanges git, Set<Path> reverted) {
    try {
      root = Files.createTempDirectory("skep-old-").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try {
      fill(git, reverted);
    } catch (IOException | RuntimeException e) {
      close();
      throw new IllegalStateException("Cannot copy the old scripts to " + root + ": " + e, e);
    }
  }

  /** Whether a file is SQL, a template, a shell job, or a program that TRANSFORM may run. */
  static boolean isCode(Path file) {
    String name = String.valueOf(file.getFileName());
    return ScriptFiles.isScriptName(name)
        || ProjectFiles.isShellScript(file)
        || OTHER_CODE.matcher(name).matches();
  }

  Path root() {
    return root;
  }

  /** Files that name other files are copied. Through a link, {@code ..} would lead to today's. */
  private void fill(GitChanges git, Set<Path> reverted) throws IOException {
    Set<Path> copied = new HashSet<>(reverted);
    copied.addAll(
        ProjectFiles.below(
            git.root(), file -> isCode(file) || YAML.matcher(file.toString()).matches()));
    // The search for a project file ends at this folder.
    Files.createDirectory(root.resolve(".git"));
    Set<Path> folders = new HashSet<>(Set.of(git.root()));
    for (Path file : copied) {
      Path copy = root.resolve(git.root().relativize(file));
      Files.createDirectories(copy.resolveSibling(""));
      if (Files.isRegularFile(file)) {
        Files.copy(file, copy);
      }
      Optional<String> old =
          reverted.contains(ProjectFiles.real(file)) ? git.textAtBase(file) : Optional.empty();
      if (old.isPresent()) {
        var unused = copy.toFile().setWritable(true);
        Files.writeString(copy, old.get());
      }
      Path folder = file.resolveSibling("");
      while (folders.add(folder)) {
        folder = folder.resolveSibling("");
      }
    }
    for (Path folder : folders) {
      for (Path entry : Files.isDirectory(folder) ? Folders.entries(folder) : List.<Path>of()) {
        Path link = root.resolve(git.root().relativize(entry));
        if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
          Files.createSymbolicLink(
              link, Files.isSymbolicLink(entry) ? targetOf(entry, git) : entry);
        }
      }
    }
  }

  /** A link to a folder of the repository leads to that folder's likeness. */
  private Path targetOf(Path link, GitChanges git) {
    Path target = ProjectFiles.real(link);
    return target.startsWith(git.root()) ? root.resolve(git.root().relativize(target)) : target;
  }

  @Override
  public void close() {
    try {
      Folders.delete(root);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete " + root, e);
    }
  }
}
