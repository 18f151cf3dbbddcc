package dev.skep.cli.init;

import static dev.skep.cli.init.rows.TestText.scalar;
import static java.util.Objects.requireNonNull;

import dev.skep.cli.options.ShellOptions;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import dev.skep.table.internal.value.ValueText;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.File;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The keys at the top of the file that {@code skep init} writes, which all its tests share. */
final class FileHeader {

  /** The frozen time, unless the project has one. */
  static final LocalDateTime NOW = LocalDateTime.of(2024, 2, 1, 10, 0);

  final Script script;
  final ShellOptions options;

  /** Statements that create the databases which no script does. */
  final List<String> databases = new ArrayList<>();

  final List<Script> setup = new ArrayList<>();

  /** Statements that create the tables which no script does. */
  final List<String> guessedTables = new ArrayList<>();

  /** Whether a script imports another, from the working folder. */
  boolean imports;

  private final Path file;
  private final YamlTest defaults;

  /** Takes a test with the project's defaults, which the file does not repeat. */
  FileHeader(Path file, Script script, ShellOptions options, YamlTest defaults) {
    this.file = file;
    this.script = script;
    this.options = options;
    this.defaults = defaults;
  }

  /** A test with these keys, as Skep will read it from the file. Its check means nothing. */
  YamlTest blankTest() {
    return read("  - {name: skep init, expect: {rows: []}}\n");
  }

  /** The setup scripts of the project, which run before those of the file. */
  List<Script> projectSetup() {
    return defaults.setup();
  }

  /** Reads one test as if it stood in the file. */
  YamlTest read(String test) {
    return TestReader.readText(text() + test, file, defaults.project()).get(0);
  }

  String text() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "# Written by 'skep init'. The given rows are made up. The expected rows are what the");
    lines.add("# script gave, right or wrong, so a person must review them.");
    Optional.ofNullable(options.hive)
        .filter(hive -> !hive.equals(String.valueOf(defaults.hive())))
        .ifPresent(hive -> lines.add("hive: " + scalar(hive)));
    Optional.ofNullable(options.emulator).ifPresent(name -> lines.add("emulator: " + scalar(name)));
    Optional.ofNullable(options.template).ifPresent(name -> lines.add("template: " + scalar(name)));
    if (imports && defaults.project().file().isEmpty()) {
      lines.add("cwd: " + path(Path.of("")));
    } else if (imports) {
      lines.add("cwd: " + path(defaults.cwd()));
    }
    addMap(
        "variables", options.variables, defaults.variables().texts(), FileHeader::variable, lines);
    Map<String, String> settings = new LinkedHashMap<>(options.settings);
    String clock = settings.remove(Setting.CLOCK.key());
    if (clock != null || !defaults.settings().containsKey(Setting.CLOCK.key())) {
      lines.add("clock: " + scalar(clock == null ? ValueText.plain(NOW) : clock));
    }
    addMap("settings", settings, defaults.settings(), value -> scalar(value), lines);
    addList("jars", options.jars.stream().map(this::path).toList(), lines);
    List<String> scripts = new ArrayList<>(sql(databases));
    setup.forEach(one -> scripts.add(path(requireNonNull(one.file()))));
    scripts.addAll(sql(guessedTables));
    addList("setup", scripts, lines);
    lines.add("run: " + path(requireNonNull(script.file())));
    return String.join("\n", lines) + "\n\ntests:\n";
  }

  private static void addMap(
      String key,
      Map<String, String> given,
      Map<String, String> known,
      UnaryOperator<String> print,
      List<String> lines) {
    List<String> own =
        given.entrySet().stream()
            .filter(one -> !one.getValue().equals(known.get(one.getKey())))
            .map(one -> "  " + scalar(one.getKey()) + ": " + print.apply(one.getValue()))
            .toList();
    lines.addAll(own.isEmpty() ? List.of() : List.of(key + ":"));
    lines.addAll(own);
  }

  private static void addList(String key, List<String> items, List<String> lines) {
    lines.addAll(items.isEmpty() ? List.of() : List.of(key + ":"));
    items.forEach(item -> lines.add("  - " + item));
  }

  /** One inline script, or none for no statements. */
  private static List<String> sql(List<String> statements) {
    String text = (String.join(";\n", statements) + ";").indent(6).stripTrailing();
    return statements.isEmpty() ? List.of() : List.of("sql: |\n" + text);
  }

  /** Quotes would make a string of what a template has taken for a number or a boolean. */
  private static String variable(String value) {
    return value.matches("[Tt]rue|[Ff]alse|0|-?[1-9]\\d{0,17}") ? value : scalar(value);
  }

  private String path(Path target) {
    Path folder = file.toAbsolutePath().normalize().resolveSibling("");
    String relative = folder.relativize(target.toAbsolutePath().normalize()).toString();
    return scalar(relative.isEmpty() ? "." : relative.replace(File.separatorChar, '/'));
  }
}
