package dev.skep.yaml.internal.format;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.sql.internal.query.ScriptFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file, a folder or a pattern of paths in {@code skep.yaml}.
 *
 * @param start the part before the first name with a wildcard, as an absolute path
 * @param rest matches paths from {@code start}
 * @param depth how many names such a path can have; 0 if there is no wildcard
 * @param scriptsOnly whether it leaves the ending of the names open, and so could match a README
 */
record Glob(Path start, PathMatcher rest, int depth, boolean scriptsOnly) {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  static Glob of(Path root, Value value) {
    String text = value.filledText().strip();
    Matcher wildcard = WILDCARD.matcher(text);
    if (!wildcard.find() || Files.exists(value.as(root::resolve))) {
      return new Glob(value.as(root::resolve).normalize(), path -> false, 0, true);
    }
    int split = text.lastIndexOf('/', wildcard.start()) + 1;
    String pattern = text.substring(split).replaceFirst("/$", "/**");
    // As in Git, '**/' also matches no folder at all. Java's groups do not nest.
    String javaGlob = pattern.replaceAll("\\*\\*/(?![^{]*})", "{**/,}");
    return new Glob(
        root.resolve(text.substring(0, split)).normalize(),
        value.as(any -> root.getFileSystem().getPathMatcher("glob:" + javaGlob)),
        pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length,
        pattern.endsWith("*"));
  }

  /** The files that match, sorted. */
  List<Path> find() {
    if (!Files.isDirectory(start)) {
      return depth == 0 && Files.isRegularFile(start) ? List.of(start) : List.of();
    }
    return ProjectFiles.below(
        start,
        depth == 0 ? Integer.MAX_VALUE : depth,
        file ->
            Files.isRegularFile(file)
                && (depth == 0 || rest.matches(start.relativize(file)))
                && (!scriptsOnly || ScriptFiles.isScriptName(file.toString())));
  }

  /** Whether the file matches, or one of the folders that it is in. */
  boolean covers(Path file) {
    if (!file.startsWith(start)) {
      return false;
    }
    for (Path path = start.relativize(file); path != null; path = path.getParent()) {
      if (depth == 0 || rest.matches(path)) {
        return true;
      }
    }
    return false;
  }
}
