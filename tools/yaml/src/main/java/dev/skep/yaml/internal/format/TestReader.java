package dev.skep.yaml.internal.format;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import dev.skep.script.internal.Emulators;
import dev.skep.yaml.internal.format.YamlTest.Given;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a {@code *.skep.yaml} file. */
public final class TestReader {
  /** The keys that the file may hold for all of its tests, and each test for itself. */
  private static final List<String> SHARED_KEYS =
      List.of(
          "setup",
          "mock",
          "given",
          "run",
          "variables",
          "settings",
          "clock",
          "files",
          "jars",
          "hive",
          "emulator",
          "template",
          "cwd");

  static final List<String> FILE_KEYS = sharedAnd("tests");
  static final List<String> TEST_KEYS = sharedAnd("name", "expect");

  private final Sources sources;
  private final RowsReader rows;

  private Map<String, Value> fileKeys = Map.of();
  private Map<String, Value> testKeys = Map.of();

  /** What has been made of the file's own keys. All tests share it, however large it is. */
  private final Map<String, Object> readOnce = new HashMap<>();

  /** The files that the file's keys name, and those that the keys of the test at hand do. */
  private final Set<Path> namedByFile = new HashSet<>();

  private final Set<Path> named = new HashSet<>();

  private TestReader(Path file, Consumer<Path> onFile) {
    sources = new Sources(file.toAbsolutePath().resolveSibling(""), onFile.andThen(named::add));
    rows = new RowsReader(sources);
  }

  /**
   * Returns the file's tests, of which there is at least one.
   *
   * @param onFile is told each file that this one names, before it is read, even a missing one
   * @throws BadFileException with the file and line of the first fault
   */
  public static List<YamlTest> read(Path file, Consumer<Path> onFile) {
    return new TestReader(file, onFile).tests(YamlParser.parse(file, TestFiles.nameOf(file)));
  }

  private List<YamlTest> tests(Value root) {
    fileKeys = root.entries(FILE_KEYS);
    Value list = fileKeys.get("tests");
    if (list == null) {
      throw root.error("the file has no 'tests'");
    }
    if (!list.isList()) {
      throw list.mustBe("a list, in which each test begins with '- name:'");
    }
    Map<String, YamlTest> tests = new LinkedHashMap<>();
    for (Value value : list.oneOrMore()) {
      testKeys = value.entries(TEST_KEYS);
      YamlTest test = test(value);
      YamlTest earlier = tests.put(test.name(), test);
      if (earlier != null) {
        throw value.error(
            "the test on line %s has the same name".formatted(earlier.place().line()));
      }
    }
    if (tests.isEmpty()) {
      throw list.error("'tests' is empty");
    }
    return List.copyOf(tests.values());
  }

  private YamlTest test(Value test) {
    named.clear();
    String name =
        last("name", Value::filledText).orElseThrow(() -> test.error("the test has no 'name'"));
    ExpectReader expected =
        last("expect", expect -> new ExpectReader(rows, expect))
            .orElseThrow(() -> test.error("the test has no 'expect', so it would check nothing"));
    List<Script> run = last("run", sources::scripts).orElse(List.of());
    // With a forgotten script, an empty table would pass for the script's work.
    if (run.isEmpty()
        && (expected.error() != null
            || !expected.checks().stream().allMatch(c -> c.subject() instanceof Check.OfQuery))) {
      throw test.error("the test has nothing to 'run'; only the check of a 'query' can do without");
    }
    return new YamlTest(
        name.strip().replaceAll("\\s*\\R\\s*", " "),
        test.place(),
        last("hive", value -> value.as(HiveVersion::named)).orElse(null),
        last("emulator", value -> value.as(Emulators::named)).orElse(null),
        last("cwd", sources::folder).orElse(sources.folder()),
        settings(),
        TestVariables.merge(all("variables", TestVariables::read)),
        joined("jars", jars -> jars.oneOrMore().stream().map(sources::file).toList()),
        merged("files", sources::file),
        joined("setup", sources::scripts),
        joined("given", this::given),
        run,
        expected.checks(),
        expected.error(),
        Stream.concat(namedByFile.stream(), named.stream()).collect(toUnmodifiableSet()));
  }

  private Map<String, String> settings() {
    Map<String, String> settings = merged("settings", Value::text);
    last("clock", clock -> clock.as(TestReader::clock))
        .ifPresent(now -> settings.put("skep.clock", now));
    last("template", value -> value.as(TestReader::template))
        .ifPresent(name -> settings.put(Setting.TEMPLATE.key(), name));
    List<String> mocked =
        joined("mock", names -> names.oneOrMore().stream().map(Value::filledText).toList());
    if (!mocked.isEmpty()) {
      settings.merge("skep.mock", String.join(",", mocked), (set, more) -> set + "," + more);
    }
    return settings;
  }

  private static String template(String name) {
    return Setting.TEMPLATE.in(key -> name);
  }

  private static String clock(String text) {
    try {
      return text.contains(":")
          ? LocalDateTime.parse(text.replace(' ', 'T')).toString()
          : LocalDate.parse(text).toString();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "it is a date, or a time with no zone, such as 2024-02-29 10:00:00", e);
    }
  }

  private List<Given> given(Value tables) {
    List<Given> given = new ArrayList<>();
    tables
        .entries()
        .forEach((table, value) -> given.add(new Given(table, value.place(), rows.read(value))));
    return given;
  }

  private <T> List<T> joined(String key, Function<Value, List<T>> reader) {
    return all(key, reader).stream().flatMap(List::stream).toList();
  }

  private <T> Map<String, T> merged(String key, Function<Value, T> reader) {
    Map<String, T> merged = new HashMap<>();
    all(key, map -> valuesOf(map, reader)).forEach(merged::putAll);
    return merged;
  }

  private static <T> Map<String, T> valuesOf(Value map, Function<Value, T> reader) {
    Map<String, T> values = new HashMap<>();
    map.entries().forEach((name, value) -> values.put(name, reader.apply(value)));
    return values;
  }

  /** Reads the file's value of a key, if it has one, and then the test's. */
  @SuppressWarnings("unchecked") // Each key has one reader.
  private <T> List<T> all(String key, Function<Value, T> reader) {
    List<T> values = new ArrayList<>();
    Value ofFile = fileKeys.get(key);
    if (ofFile != null) {
      values.add((T) readOnce.computeIfAbsent(key, unread -> readForAll(ofFile, reader)));
    }
    Stream.ofNullable(testKeys.get(key)).map(reader).forEach(values::add);
    return values;
  }

  private <T> T readForAll(Value ofFile, Function<Value, T> reader) {
    Set<Path> namedByTest = Set.copyOf(named);
    named.clear();
    T value = reader.apply(ofFile);
    namedByFile.addAll(named);
    named.addAll(namedByTest);
    return value;
  }

  /** Reads the file's value even where the test's replaces it, so that a fault in it is told. */
  private <T> Optional<T> last(String key, Function<Value, T> reader) {
    return all(key, reader).stream().reduce((earlier, later) -> later);
  }

  private static List<String> sharedAnd(String... keys) {
    return Stream.concat(Stream.of(keys), SHARED_KEYS.stream()).toList();
  }
}
