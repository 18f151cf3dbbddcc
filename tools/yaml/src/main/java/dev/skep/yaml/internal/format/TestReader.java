package dev.skep.yaml.internal.format;

import dev.skep.table.internal.read.SourceLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a {@code *.skep.yaml} file. */
public final class TestReader {
  static final List<String> FILE_KEYS = SharedKeys.namesWith("tests");
  static final List<String> TEST_KEYS =
      SharedKeys.namesWith("name", "expect", "knownFailure", "cases");
  static final List<String> CASE_KEYS = SharedKeys.namesWith("name", "expect", "knownFailure");

  /**
   * A test that has been read. It is completed at the end of the file, because a mock of the file
   * may be meant for a table that only a later test defines.
   */
  private record Draft(
      SourceLine place,
      SharedKeys shared,
      ExpectReader expected,
      @Nullable String knownFailure,
      Set<Path> named) {}

  private final Project project;
  private final FileResolver sources;
  private final Map<String, Draft> tests = new LinkedHashMap<>();

  /** The files that have been named by the level that is being read, and by those above it. */
  private Set<Path> named = new HashSet<>();

  private TestReader(Path file, Project project, Consumer<Path> onFile) {
    this.project = project;
    this.sources =
        new FileResolver(
            file.toAbsolutePath().resolveSibling(""), onFile.andThen(path -> named.add(path)));
  }

  /** As {@link #read(Path, Project, Consumer)}, for a caller that reads one file only. */
  public static List<YamlTest> read(Path file, Consumer<Path> onFile) {
    return read(file, new Projects(Overrides.NONE, onFile).of(file), onFile);
  }

  /** Reads text as if it were in a file, which need not exist. */
  public static List<YamlTest> readText(String text, Path file, Project project) {
    return read(YamlParser.parse(text, TestFiles.nameOf(file)), file, project);
  }

  static List<YamlTest> read(Value root, Path file, Project project) {
    return new TestReader(file, project, named -> {}).tests(root);
  }

  /**
   * Returns the file's tests, of which there is at least one. Each case counts as a test.
   *
   * @param onFile is told each file that this one names, before it is read, even a missing one
   * @throws BadFileException with the file and line of the first fault
   */
  public static List<YamlTest> read(Path file, Project project, Consumer<Path> onFile) {
    return new TestReader(file, project, onFile)
        .tests(YamlParser.parse(file, TestFiles.nameOf(file)));
  }

  private List<YamlTest> tests(Value root) {
    if (root.isNull()) {
      throw root.error("the file is empty; it needs a list of 'tests'");
    }
    Map<String, Value> keys = root.entries(FILE_KEYS);
    Value list = keys.get("tests");
    if (list == null) {
      throw root.error("the file has no 'tests'");
    }
    SharedKeys ofFile = project.defaults().and(keys, sources);
    addEach(list, "test", ofFile, List.of());
    Set<String> defined =
        keys.containsKey("mock")
            ? DefinedTables.in(
                tests.values().stream().flatMap(test -> test.shared.sql()).distinct())
            : Set.of();
    Predicate<String> forOthers =
        table -> ofFile.mocks(table) && defined.contains(DefinedTables.bare(table));
    List<YamlTest> all = new ArrayList<>();
    tests.forEach(
        (name, test) ->
            all.add(
                test.shared.test(
                    name,
                    test.place,
                    project,
                    sources.folder(),
                    test.expected,
                    test.knownFailure,
                    test.named,
                    forOthers)));
    return List.copyOf(all);
  }

  /**
   * Adds the tests of a file, or the cases of a test.
   *
   * @param above the keys of the test, if the list holds its cases
   */
  private void addEach(Value list, String kind, SharedKeys shared, List<Map<String, Value>> above) {
    if (!list.isList()) {
      throw list.mustBe("a list, in which each %s begins with '- name:'".formatted(kind));
    }
    if (list.oneOrMore().isEmpty()) {
      throw list.error("'%ss' is empty".formatted(kind));
    }
    Set<Path> namedAbove = named;
    for (Value item : list.oneOrMore()) {
      named = new HashSet<>(namedAbove);
      Map<String, Value> keys = item.entries(above.isEmpty() ? TEST_KEYS : CASE_KEYS);
      if (!keys.containsKey("name")) {
        throw item.error("the %s has no 'name'".formatted(kind));
      }
      List<Map<String, Value>> levels = new ArrayList<>(above);
      levels.add(keys);
      Value cases = keys.get("cases");
      if (cases == null) {
        add(item, kind, shared.and(keys, sources), levels);
      } else {
        addEach(cases, "case", shared.and(keys, sources), levels);
      }
    }
  }

  private void add(Value item, String kind, SharedKeys shared, List<Map<String, Value>> levels) {
    List<Value> expectations = values(levels, "expect");
    if (expectations.isEmpty()) {
      throw item.error("the %s has no 'expect', so it would check nothing".formatted(kind));
    }
    ExpectReader expected =
        new ExpectReader(
            new RowsReader(sources),
            shared.steps().stream().anyMatch(Step.Shell.class::isInstance));
    Value ofAllCases = levels.size() > 1 ? levels.get(0).get("expect") : null;
    expectations.forEach(
        expect -> expected.read(expect.equals(ofAllCases) ? expect.shared() : expect));
    // If 'run' were forgotten, a check that expects an empty table would pass.
    if (shared.steps().isEmpty()
        && (expected.error() != null
            || !expected.checks().stream().allMatch(c -> c.subject() instanceof Check.OfQuery))) {
      throw item.error("the test has nothing to 'run'; only the check of a 'query' can do without");
    }
    String name = String.join(": ", values(levels, "name").stream().map(Value::line).toList());
    String knownFailure =
        values(levels, "knownFailure").stream()
            .map(Value::reason)
            .reduce((ofTest, ofCase) -> ofCase)
            .orElse(null);
    Draft earlier = tests.put(name, new Draft(item.place(), shared, expected, knownFailure, named));
    if (earlier != null) {
      throw item.error(
          "the %s on line %s has the same name".formatted(kind, earlier.place().line()));
    }
  }

  private static List<Value> values(List<Map<String, Value>> levels, String key) {
    return levels.stream().map(keys -> keys.get(key)).filter(Objects::nonNull).toList();
  }
}
