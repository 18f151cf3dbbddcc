package dev.skep.coverage.internal.mutate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.coverage.internal.mutate.Fate.Status;
import dev.skep.coverage.internal.report.CoverageText;
import dev.skep.coverage.internal.report.Share;
import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.ScriptFiles;
import dev.skep.coverage.internal.sql.ScriptText;
import dev.skep.coverage.internal.sql.TextRange;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The fate of each mutant.
 *
 * @param scripts by their files
 * @param tests those that run each mutant's statement
 */
public record MutationReport(
    Map<String, ScriptText> scripts,
    SortedMap<Mutant, Fate> fates,
    Map<Mutant, List<RepeatableTest>> tests) {

  private static final String VIEWER = "mutation-test-elements.js";
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <title>Mutation testing</title>
      <script src="%s"></script>
      <mutation-test-report-app title-postfix="Skep"></mutation-test-report-app>
      <script>
      const app = document.querySelector("mutation-test-report-app");
      app.addEventListener("theme-changed", () => document.body.style.background = app.themeBackgroundColor);
      app.report = %s;
      </script>
      </html>
      """;

  /** The share of mutants that a test noticed, of those that count. */
  public Share score() {
    return score(fates.keySet());
  }

  private Share score(Collection<Mutant> mutants) {
    long noticed = count(mutants, Status.KILLED, Status.TIMED_OUT);
    return new Share(
        noticed, noticed + count(mutants, Status.SURVIVED, Status.NOT_RUN, Status.UNDECIDED));
  }

  private long count(Collection<Mutant> mutants, Status... wanted) {
    return mutants.stream().map(this::status).filter(List.of(wanted)::contains).count();
  }

  private Status status(Mutant mutant) {
    return requireNonNull(fates.get(mutant)).status();
  }

  private ScriptText script(Mutant mutant) {
    return requireNonNull(scripts.get(mutant.file()));
  }

  private Map<String, List<Mutant>> byScript() {
    return fates.keySet().stream()
        .collect(
            groupingBy(
                mutant -> ScriptFiles.shortName(mutant.file()), TreeMap::new, Collectors.toList()));
  }

  /** For a terminal: each survivor, and then a table. */
  public String text() {
    List<String> lines = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Script", "Killed", "Missed", "Harmless", "Not compiled", "Score"));
    byScript()
        .forEach(
            (name, mutants) -> {
              if (count(mutants, Status.NOT_RUN) > 0) {
                lines.add(name + ": no test runs this script");
              }
              mutants.stream()
                  .filter(
                      mutant ->
                          status(mutant) == Status.SURVIVED || status(mutant) == Status.UNDECIDED)
                  .forEach(mutant -> lines.addAll(survivor(name, mutant)));
              rows.add(row(name, mutants));
            });
    rows.add(row("Total", fates.keySet()));
    return lines.stream().map(line -> CoverageText.printable(line) + "\n").collect(joining())
        + (lines.isEmpty() ? "" : "\n")
        + CoverageText.table(rows);
  }

  private List<String> row(String name, Collection<Mutant> mutants) {
    Share score = score(mutants);
    return Stream.of(
            name,
            score.covered(),
            score.total() - score.covered(),
            count(mutants, Status.HARMLESS),
            count(mutants, Status.REFUSED),
            score.asPercent())
        .map(String::valueOf)
        .toList();
  }

  /** The lines before and after the change, with a little of what stands around it. */
  private List<String> survivor(String name, Mutant mutant) {
    ScriptText script = script(mutant);
    TextRange span = mutant.span();
    int line = script.line(span.start());
    int from = script.span(line).start();
    int to = Math.max(span.end(), script.span(script.line(span.end() - 1)).end());
    String before =
        span.start() - from > 50
            ? "..." + script.text().substring(span.start() - 47, span.start())
            : script.text().substring(from, span.start());
    String after = script.text().substring(span.end(), to);
    String verdict =
        status(mutant) == Status.SURVIVED
            ? "no test notices this"
            : "undecided: " + ParsedSql.shortened(requireNonNull(fates.get(mutant)).reason(), 200);
    return List.of(
        "%s:%s:%s: %s (%s)"
            .formatted(name, line, script.column(span.start()), verdict, mutant.mistake().word()),
        "  - " + ParsedSql.shortened(before + span.of(script.text()) + after, 140),
        "  + " + ParsedSql.shortened(before + mutant.replacement() + after, 140));
  }

  /** Writes {@code mutation.json}, and {@code mutation.html} with its viewer. Returns the page. */
  public Path write(Path folder) throws IOException {
    String json = new ObjectMapper().writeValueAsString(inSchema());
    Files.createDirectories(folder);
    Files.write(folder.resolve("mutation.json"), json.getBytes(UTF_8));
    try (InputStream viewer = MutationReport.class.getResourceAsStream("/elements/" + VIEWER)) {
      Files.write(folder.resolve(VIEWER), requireNonNull(viewer).readAllBytes());
    }
    // In JSON, this sign can stand only inside a string, where its escape cannot end the script.
    String page = PAGE.formatted(VIEWER, json.replace("<", "\\u003c"));
    return Files.write(folder.resolve("mutation.html"), page.getBytes(UTF_8));
  }

  /** The report in mutation-testing-report-schema. */
  private Map<String, Object> inSchema() {
    Map<RepeatableTest, String> ids = new LinkedHashMap<>();
    tests.values().forEach(some -> some.forEach(test -> ids.putIfAbsent(test, "t" + ids.size())));
    Map<String, Object> files = new TreeMap<>();
    byScript()
        .forEach(
            (name, mutants) ->
                files.put(
                    name,
                    Map.of(
                        "language", "sql",
                        "source", script(mutants.get(0)).text(),
                        "mutants",
                            IntStream.range(0, mutants.size())
                                .mapToObj(
                                    i -> inSchema(files.size() + "." + i, mutants.get(i), ids))
                                .toList())));
    Map<String, Map<String, List<Object>>> testFiles = new TreeMap<>();
    ids.forEach(
        (test, id) ->
            requireNonNull(
                    testFiles
                        .computeIfAbsent(test.source(), any -> Map.of("tests", new ArrayList<>()))
                        .get("tests"))
                .add(Map.of("id", id, "name", test.name())));
    return Map.of(
        "schemaVersion",
        "2",
        "thresholds",
        Map.of("high", 80, "low", 60),
        "framework",
        Map.of("name", "Skep"),
        "files",
        files,
        "testFiles",
        testFiles);
  }

  private Map<String, Object> inSchema(String id, Mutant mutant, Map<RepeatableTest, String> ids) {
    Fate fate = requireNonNull(fates.get(mutant));
    ScriptText script = script(mutant);
    IntFunction<Object> position =
        at -> Map.of("line", script.line(at), "column", script.column(at));
    return Map.of(
        "id", id,
        "mutatorName", mutant.mistake().word(),
        "replacement", mutant.replacement(),
        "location",
            Map.of(
                "start",
                position.apply(mutant.span().start()),
                "end",
                position.apply(mutant.span().end())),
        "status", fate.status().inSchema(),
        "statusReason", fate.reason(),
        "testsCompleted", fate.runs(),
        "coveredBy", tests.getOrDefault(mutant, List.of()).stream().map(ids::get).toList(),
        "killedBy", Stream.ofNullable(fate.killer()).map(ids::get).toList());
  }
}
