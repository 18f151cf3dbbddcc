package dev.skep.coverage.mutation;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.skep.coverage.internal.CountedScripts;
import dev.skep.coverage.internal.UnrunScript;
import dev.skep.coverage.mutation.MutantResult.Status;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.sql.internal.text.TextRange;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The mutants of the scripts that count, and the tests that run each. */
final class FoundMutants {
  private final Map<String, ScriptText> scripts = new HashMap<>();
  private final SortedMap<Mutant, List<RepeatableTest>> tests = new TreeMap<>(Mutant.IN_ORDER);
  private final Map<Mutant, MutantResult> unreached = new HashMap<>();
  private final List<ScriptPart> parts = new ArrayList<>();
  private final CountedScripts counted;

  /**
   * Adds up what the tests have run.
   *
   * @param places the folders and scripts that the user has named. With none, only the scripts that
   *     ran are mutated
   */
  FoundMutants(Map<RepeatableTest, UnchangedRun> runs, List<Path> places) {
    Map<String, Set<String>> importers = new HashMap<>();
    // A test of few statements is quicker, and more likely to be about the changed one.
    runs.entrySet().stream()
        .sorted(comparingInt(entry -> entry.getValue().mutants().size()))
        .forEach(entry -> add(entry.getKey(), entry.getValue(), importers));
    counted = new CountedScripts(importers, scripts.keySet(), places);
    Map<String, List<ScriptPart>> partsByFile =
        ScriptPart.merge(parts).stream().collect(groupingBy(ScriptPart::file));
    for (String file : counted.files()) {
      if (partsByFile.containsKey(file)) {
        addUnreached(file, requireNonNull(partsByFile.get(file)));
      } else if (!places.isEmpty() && !importers.containsKey(file)) {
        addUnrun(file);
      }
    }
    Set<String> chosen = new HashSet<>(counted.files());
    if (!places.isEmpty() && places.stream().noneMatch(Files::isDirectory)) {
      chosen.retainAll(
          places.stream().map(file -> ProjectFiles.real(file).toString()).collect(toSet()));
    }
    tests.keySet().removeIf(mutant -> !chosen.contains(mutant.file()));
  }

  private void add(RepeatableTest test, UnchangedRun run, Map<String, Set<String>> importers) {
    parts.addAll(run.parts());
    run.texts().forEach((file, text) -> scripts.computeIfAbsent(file, any -> new ScriptText(text)));
    run.importers()
        .forEach((file, by) -> importers.computeIfAbsent(file, any -> new HashSet<>()).addAll(by));
    for (Mutant mutant : run.mutants()) {
      tests.computeIfAbsent(mutant, any -> new ArrayList<>()).add(test);
      // A view counts when a test reads it, even if a setup script defines it.
      importers.computeIfAbsent(mutant.file(), any -> new HashSet<>());
    }
  }

  /** Each part that no test comes to has its own mutants, or else one that drops it. */
  private void addUnreached(String file, List<ScriptPart> ofFile) {
    List<ScriptPart> missed = ofFile.stream().filter(part -> !part.isReached()).toList();
    Map<Integer, List<Mutant>> byStart = new HashMap<>();
    if (missed.stream().anyMatch(ScriptPart::isStatement)) {
      UnrunScript.statementsOf(file, script(file).text())
          .forEach(statement -> byStart.put(statement.span().start(), mutantsOf(statement)));
    }
    for (ScriptPart part : missed) {
      List<Mutant> own =
          part.isStatement() ? byStart.getOrDefault(part.span().start(), List.of()) : List.of();
      addMissed(own, part, part.whenMissed());
    }
  }

  /** A command or plain DDL holds no logic, so it has no mutant in a script that no test runs. */
  private void addUnrun(String file) {
    scripts.computeIfAbsent(file, any -> new ScriptText(UnrunScript.textOf(file)));
    for (UnrunScript.Part statement : UnrunScript.statementsOf(file, script(file).text())) {
      ParsedSql sql = statement.sql();
      ScriptPart part = new ScriptPart(file, statement.span(), true, false);
      parts.add(part);
      if (sql == null ? !statement.isCommand() : SqlEdit.logicOf(sql.root()).isPresent()) {
        addMissed(mutantsOf(statement), part, MutantResult.IN_UNRUN_SCRIPT);
      }
    }
  }

  private static List<Mutant> mutantsOf(UnrunScript.Part statement) {
    ParsedSql sql = statement.sql();
    return sql == null ? List.of() : new StatementMutants(sql).all();
  }

  private void addMissed(List<Mutant> mutants, ScriptPart part, MutantResult result) {
    for (Mutant mutant :
        mutants.isEmpty() ? List.of(Mutant.dropping(part.file(), part.span())) : mutants) {
      tests.putIfAbsent(mutant, List.of());
      unreached.put(mutant, result);
    }
  }

  /** Each mutant, with the tests that run its statement. */
  SortedMap<Mutant, List<RepeatableTest>> tests() {
    return tests;
  }

  /** The statements of a script under test, or of one that no test runs. */
  List<TextRange> statementsOf(String file) {
    return parts.stream()
        .filter(part -> part.isStatement() && part.file().equals(file))
        .map(ScriptPart::span)
        .distinct()
        .toList();
  }

  /** The scripts that tests have run, setup scripts too, and those that count. */
  Map<String, ScriptText> scripts() {
    return scripts;
  }

  ScriptText script(String file) {
    return requireNonNull(scripts.get(file));
  }

  /** The result of a mutant that is not to be tried. */
  Optional<MutantResult> resultWithoutTrial(Mutant mutant) {
    String name = mutant.mistake().word();
    if (script(mutant.file()).isMarked(mutant.span().start(), "harmless", name)) {
      return Optional.of(MutantResult.of(Status.HARMLESS, "A comment marks it as harmless."));
    } else if (counted.ignores(mutant.file(), name)) {
      return Optional.of(MutantResult.of(Status.HARMLESS, "skep.yaml ignores it."));
    }
    return requireNonNull(tests.get(mutant)).isEmpty()
        ? Optional.ofNullable(unreached.get(mutant))
        : Optional.empty();
  }
}
