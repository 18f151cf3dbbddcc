package dev.skep.yaml.internal.format;

import static java.util.stream.Collectors.joining;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import dev.skep.script.internal.Emulators;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.yaml.internal.format.YamlTest.Given;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a project, a test file, a test and a case may each hold. Each of these levels adds
 * to the one above it, or replaces its values.
 */
final class SharedKeys {
  private static final List<String> NAMES =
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
          "cwd",
          "vary",
          "skip");

  static final SharedKeys NONE = new SharedKeys();

  private @Nullable HiveVersion hive;
  private @Nullable CommandShellEmulator emulator;
  private @Nullable Path cwd;
  private @Nullable String skip;
  private List<Step> steps = List.of();
  private final Map<String, String> settings = new HashMap<>();
  private final TestVariables variables = new TestVariables(new HashMap<>(), new HashMap<>());
  private final List<String> mocked = new ArrayList<>();
  private final List<Path> jars = new ArrayList<>();
  private final Map<String, Path> files = new HashMap<>();
  private final List<Script> setup = new ArrayList<>();
  private final List<Given> given = new ArrayList<>();

  private SharedKeys() {}

  /** The keys of one level: its own, and the shared ones. */
  static List<String> namesWith(String... own) {
    return Stream.concat(Stream.of(own), NAMES.stream()).toList();
  }

  /** Reads the next level, whose paths {@code sources} resolves. */
  SharedKeys and(Map<String, Value> keys, FileResolver sources) {
    SharedKeys both = copy();
    // 'clock' and its like win over the same key under 'settings', wherever they stand.
    Optional.ofNullable(keys.get("settings"))
        .ifPresent(map -> both.settings.putAll(map.values(Value::text)));
    keys.forEach((key, value) -> both.read(key, value, sources));
    return both;
  }

  /** Reads the keys of a {@code skep.yaml}, and leaves out those that the command line gives. */
  static SharedKeys ofProject(Map<String, Value> keys, FileResolver sources, Overrides overrides) {
    SharedKeys read = NONE.and(keys, sources);
    if (keys.containsKey("site")) {
      read.settings.putIfAbsent(Setting.SITE.key(), sources.file(keys.get("site")).toString());
    }
    read.hive = overrides.hive() ? null : read.hive;
    read.emulator = overrides.emulator() ? null : read.emulator;
    read.settings.keySet().removeAll(overrides.settings());
    read.variables.texts().keySet().removeAll(overrides.variables());
    read.variables.values().keySet().removeAll(overrides.variables());
    return read;
  }

  /** Whether these keys mock a table, by the name that they give it. */
  boolean mocks(String name) {
    return mocked.contains(name);
  }

  /** The text of the scripts under 'setup' and 'run'. */
  Stream<String> sql() {
    Stream<Script> run =
        steps.stream()
            .flatMap(
                step -> step instanceof Step.Sql sql ? Stream.of(sql.script()) : Stream.empty());
    return Stream.concat(setup.stream(), run).map(Script::text);
  }

  List<Step> steps() {
    return steps;
  }

  Optional<HiveVersion> hive() {
    return Optional.ofNullable(hive);
  }

  /** Makes a test, whose relative imports start in {@code folder} unless a level names another. */
  YamlTest test(
      String name,
      SourceLine place,
      Project project,
      Path folder,
      ExpectReader expected,
      @Nullable String knownFailure,
      Set<Path> sources,
      Predicate<String> isMockedForOthers) {
    Map<String, String> allSettings = new HashMap<>(settings);
    if (!mocked.isEmpty()) {
      Set<String> defined = DefinedTables.in(sql());
      // The shell refuses a mock that nothing defines, unless its name ends in '?'.
      String names =
          mocked.stream()
              .map(
                  table ->
                      !defined.contains(DefinedTables.bare(table))
                              && (isMockedForOthers.test(table) || project.mocksForOthers(table))
                          ? table + "?"
                          : table)
              .collect(joining(","));
      allSettings.merge(Setting.MOCK.key(), names, (set, more) -> set + "," + more);
    }
    return new YamlTest(
        name,
        place,
        project,
        hive,
        emulator,
        cwd == null ? folder : cwd,
        allSettings,
        variables,
        List.copyOf(jars),
        Map.copyOf(files),
        project.schema(),
        List.copyOf(setup),
        List.copyOf(given),
        steps,
        expected.checks(),
        expected.error(),
        expected.output(),
        skip,
        knownFailure,
        Set.copyOf(sources));
  }

  private void read(String key, Value value, FileResolver sources) {
    switch (key) {
      case "hive" -> hive = value.as(HiveVersion::named);
      case "emulator" -> emulator = value.as(Emulators::named);
      case "cwd" -> cwd = sources.folder(value);
      case "skip" -> skip = value.reason();
      case "run" -> steps = value.each(sources::step);
      case "clock" -> settings.put(Setting.CLOCK.key(), value.as(SharedKeys::clock));
      case "template" ->
          settings.put(Setting.TEMPLATE.key(), value.as(name -> Setting.TEMPLATE.in(any -> name)));
      case "vary" -> settings.put(Setting.VARY.key(), String.valueOf(value.flag()));
      case "variables" -> value.entries().forEach(variables::add);
      case "mock" -> mocked.addAll(value.each(Value::filledText));
      case "jars" -> jars.addAll(value.each(sources::file));
      case "files" -> files.putAll(value.values(sources::file));
      case "setup" -> setup.addAll(value.each(sources::script));
      case "given" -> {
        RowsReader reader = new RowsReader(sources);
        value
            .entries()
            .forEach((table, rows) -> given.add(new Given(table, rows.place(), reader.read(rows))));
      }
      default -> {} // It is one of the level's own keys.
    }
  }

  private SharedKeys copy() {
    SharedKeys copy = new SharedKeys();
    copy.hive = hive;
    copy.emulator = emulator;
    copy.cwd = cwd;
    copy.skip = skip;
    copy.steps = steps;
    copy.settings.putAll(settings);
    copy.variables.texts().putAll(variables.texts());
    copy.variables.values().putAll(variables.values());
    copy.mocked.addAll(mocked);
    copy.jars.addAll(jars);
    copy.files.putAll(files);
    copy.setup.addAll(setup);
    copy.given.addAll(given);
    return copy;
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
}
