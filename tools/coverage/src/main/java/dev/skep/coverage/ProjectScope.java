package dev.skep.coverage;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/**
 * What a {@code skep.yaml} says about the scripts that count for coverage and mutation.
 *
 * @param listsScripts whether it has the key {@code scripts}
 * @param scripts those under that key, or else all below its folder
 * @param jobs the shell scripts under that key
 * @param ignores whether the gaps or mutants of a name are ignored in a file. With an empty name it
 *     tells whether the whole file is
 */
public record ProjectScope(
    Path file,
    boolean listsScripts,
    Supplier<List<Path>> scripts,
    List<Path> jobs,
    List<Path> schema,
    BiPredicate<Path, String> ignores) {

  /** A service of the module that reads YAML, which depends on this one. */
  public interface Reader {
    /** Reads the nearest {@code skep.yaml} at or above a file or a folder, if there is one. */
    Optional<ProjectScope> nearest(Path place);
  }
}
