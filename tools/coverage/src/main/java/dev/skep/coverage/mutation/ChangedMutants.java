package dev.skep.coverage.mutation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.skep.coverage.internal.UnrunScript;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.sql.internal.text.TextRange;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The mutants whose result a change of the project's files may have changed: those on the changed
 * lines of a script, and all that a changed test reaches.
 */
final class ChangedMutants {

  /** The files that may hold a test, and so the name of a script that it runs. */
  private static final Pattern TEST_SOURCE =
      Pattern.compile(".*\\.(ya?ml|java|kt|scala|groovy|sh)");

  private final FoundMutants found;
  private final MutationRun.Changes changes;
  private final Map<String, List<Mutant>> byFile;
  private final Set<Mutant> chosen = new HashSet<>();

  private ChangedMutants(FoundMutants found, MutationRun.Changes changes) {
    this.found = found;
    this.changes = changes;
    this.byFile = found.tests().keySet().stream().collect(groupingBy(Mutant::file));
  }

  static Set<Mutant> among(
      FoundMutants found, Map<RepeatableTest, UnchangedRun> runs, MutationRun.Changes changes) {
    ChangedMutants changed = new ChangedMutants(found, changes);
    Set<Path> paths = new HashSet<>(changes.files());
    // Git does not list a file that it ignores, such as a generated script. All of that is new.
    found.tests().entrySet().stream()
        .filter(mutant -> !mutant.getValue().isEmpty())
        .map(mutant -> Path.of(mutant.getKey().file()))
        .distinct()
        .filter(script -> script.isAbsolute() && changes.textBefore().apply(script).isEmpty())
        .forEach(paths::add);
    Set<String> files = new HashSet<>();
    Set<String> confined = new HashSet<>();
    for (Path path : paths) {
      String file = ProjectFiles.real(path).toString();
      files.add(file);
      if (found.scripts().containsKey(file) && changed.addLinesOf(file)) {
        confined.add(file);
      }
      if (TEST_SOURCE.matcher(file).matches()) {
        changed.addScriptsThatLostATest(path);
      }
    }
    runs.forEach(
        (test, run) -> {
          // The changed lines of a script under test have brought their own mutants.
          Set<String> others = new HashSet<>(files);
          others.removeIf(file -> confined.contains(file) && run.importers().containsKey(file));
          if (others.stream().anyMatch(run.texts()::containsKey)
              || test.dependsOn(others.stream().map(Path::of).collect(toSet()))) {
            changed.chosen.addAll(run.mutants());
            changed.addUnreachedIn(run.importers().keySet());
          }
        });
    return changed.chosen;
  }

  /**
   * Chooses the mutants on a script's changed lines. For a line that has none, it chooses those of
   * the line's statement.
   *
   * @return false if the change may reach other statements, as that of a {@code SET} does
   */
  private boolean addLinesOf(String file) {
    ScriptText script = found.script(file);
    Path path = Path.of(file);
    List<Mutant> mutants = byFile.getOrDefault(file, List.of());
    BitSet changed = new BitSet();
    IntStream.rangeClosed(1, script.lineCount())
        .filter(line -> changes.isChanged().test(path, line))
        .forEach(changed::set);
    Predicate<TextRange> isChanged = span -> script.linesOf(span).intersects(changed);
    mutants.stream().filter(mutant -> isChanged.test(mutant.span())).forEach(chosen::add);

    String before = changes.textBefore().apply(path).orElse("");
    if (code(before).equals(code(script.text()))) {
      return true;
    }
    BitSet explained = new BitSet();
    for (TextRange statement : found.statementsOf(file).stream().filter(isChanged).toList()) {
      List<Mutant> own = mutants.stream().filter(one -> statement.contains(one.span())).toList();
      BitSet bare = script.linesOf(statement);
      own.forEach(mutant -> bare.andNot(script.linesOf(mutant.span())));
      if (bare.stream().anyMatch(line -> changed.get(line) && script.hasCode(line))) {
        chosen.addAll(own);
      }
      if (own.isEmpty()) {
        return false;
      }
      explained.or(script.linesOf(statement));
    }
    boolean hasLostStatement = count(code(before), ";") > count(code(script.text()), ";");
    return !hasLostStatement
        && changed.stream().noneMatch(line -> !explained.get(line) && script.hasCode(line));
  }

  /** A changed test may have stopped coming to a statement. */
  private void addUnreachedIn(Set<String> files) {
    files.stream()
        .flatMap(file -> byFile.getOrDefault(file, List.of()).stream())
        .filter(mutant -> requireNonNull(found.tests().get(mutant)).isEmpty())
        .forEach(chosen::add);
  }

  /** A test that is gone cannot say what it reached, so the script's name in its text must. */
  private void addScriptsThatLostATest(Path testFile) {
    String before = changes.textBefore().apply(testFile).orElse("");
    String now = Files.isRegularFile(testFile) ? UnrunScript.textOf(testFile.toString()) : "";
    byFile.forEach(
        (file, mutants) -> {
          String name = String.valueOf(Path.of(file).getFileName());
          if (count(before, name) > count(now, name)) {
            chosen.addAll(mutants);
          }
        });
  }

  private static String code(String text) {
    return new ScriptText(text).withoutComments().strip().replaceAll("\\s+", " ");
  }

  private static long count(String text, String part) {
    return Pattern.compile(part, Pattern.LITERAL).matcher(text).results().count();
  }
}
