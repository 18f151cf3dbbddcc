package dev.skep.coverage.report;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.skep.coverage.Share;
import dev.skep.coverage.internal.CountedScripts;
import dev.skep.coverage.internal.UnrunScript;
import dev.skep.coverage.report.CoverageRecorder.Entry;
import dev.skep.coverage.report.Finding.Identity;
import dev.skep.coverage.rules.Goal;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.ScriptText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run found in each script, in the order of their names.
 *
 * @param hives what the tests ran on, as in "Hive 4.0.1"
 * @param root the folder from which CI servers expect paths to start
 */
record CoverageReport(List<CoverageReport.ScriptCoverage> scripts, String hives, Path root) {

  /** How often a line ran, and the rules that begin on it. Other tools call these branches. */
  record Line(int number, long runs, List<Finding> rules) {
    static Share run(List<Line> lines) {
      return new Share(lines.stream().filter(line -> line.runs > 0).count(), lines.size());
    }

    static Share branches(List<Line> lines) {
      return Finding.shareOf(lines.stream().flatMap(line -> line.rules.stream()));
    }
  }

  /**
   * One script.
   *
   * @param findings those that count, in the order of the text
   * @param excused the gaps that a comment calls unreachable, or that {@code skep.yaml} ignores
   */
  record ScriptCoverage(
      String file, ScriptText text, List<Finding> findings, List<Finding> excused) {

    String name() {
      return ScriptFiles.shortName(file);
    }

    Share share() {
      return Finding.shareOf(findings.stream());
    }

    /** The gaps that are worth a line. A statement that no test runs stands for its rules. */
    List<Finding> gaps() {
      List<Finding> all = findings.stream().filter(finding -> finding.hits() == 0).toList();
      BitSet unrun = statementsAmong(all);
      return all.stream()
          .filter(one -> one.isStatement() || !unrun.get(one.span().start()))
          .toList();
    }

    boolean isNeverRun() {
      return findings.stream().anyMatch(Finding::isStatement)
          && share().covered() == 0
          && findings.stream().noneMatch(one -> one.isStatement() && one.obstacle() != null);
    }

    int lineOf(Finding finding) {
      return text.line(finding.span().start());
    }

    /** The lines that hold code under test, as the formats of other tools see them. */
    List<Line> lines() {
      Map<Integer, List<Finding>> rules = rulesByLine();
      List<Line> lines = new ArrayList<>();
      runsByLine()
          .forEach(
              (line, runs) -> lines.add(new Line(line, runs, rules.getOrDefault(line, List.of()))));
      return lines;
    }

    /** All but the statements, by the line on which they begin. */
    private SortedMap<Integer, List<Finding>> rulesByLine() {
      return findings.stream()
          .filter(finding -> !finding.isStatement())
          .collect(groupingBy(this::lineOf, TreeMap::new, Collectors.toList()));
    }

    /** How often each line ran. One in no statement under test counts once if it met a rule. */
    SortedMap<Integer, Long> runsByLine() {
      SortedMap<Integer, Long> runs = new TreeMap<>();
      for (Finding statement : findings) {
        if (statement.isStatement()) {
          text.linesOf(statement.span()).stream()
              .filter(text::hasCode)
              .forEach(line -> runs.merge(line, statement.hits(), Math::min));
        }
      }
      for (Finding gap : gaps()) {
        if (gap.goal() == Goal.TEMPLATE && gap.obstacle() == null) {
          // The statement around a branch has run, but without these lines.
          text.linesOf(gap.span()).stream()
              .filter(line -> text.hasCode(line) && gap.span().contains(text.span(line)))
              .forEach(line -> runs.put(line, 0L));
        }
      }
      rulesByLine()
          .forEach(
              (line, rules) -> {
                boolean isMet = rules.stream().anyMatch(rule -> rule.hits() > 0);
                runs.putIfAbsent(line, isMet ? 1L : 0L);
              });
      return runs;
    }
  }

  static CoverageReport of(List<Entry> entries, List<Path> folders) {
    Map<String, String> texts = new HashMap<>();
    Map<String, Set<String>> importers = new HashMap<>();
    Map<String, Map<Identity, Finding>> findings = new HashMap<>();
    Set<String> setups = new HashSet<>();
    Set<String> hives = new TreeSet<>();
    for (Entry entry : entries) {
      String file = entry.file();
      switch (entry.fact()) {
        case TEXT -> texts.put(file, entry.value());
        case SETUP -> setups.add(file);
        case TESTED, IMPORTED ->
            importers.computeIfAbsent(file, any -> new HashSet<>()).add(entry.value());
        case HIVE -> hives.add(entry.value());
        case FINDING -> {
          Finding finding = requireNonNull(entry.finding());
          findings
              .computeIfAbsent(file, any -> new HashMap<>())
              .merge(finding.identity(), finding, Finding::plus);
        }
      }
    }
    // Of a setup script that defines a view, and of a part of a template, only the rules count.
    texts.keySet().forEach(file -> importers.putIfAbsent(file, new HashSet<>()));
    CountedScripts counted = new CountedScripts(importers, setups, folders);
    List<ScriptCoverage> scripts = new ArrayList<>();
    for (String file : counted.files()) {
      ScriptText text = new ScriptText(texts.computeIfAbsent(file, UnrunScript::textOf));
      Map<Identity, Finding> all = new TreeMap<>(Identity.ORDER);
      all.putAll(findings.getOrDefault(file, Map.of()));
      if (!importers.containsKey(file)
          || (setups.contains(file) && counted.isListed(file))
          || all.values().stream().anyMatch(Finding::isStatement)) {
        UnrunRules.besides(all.values(), file, text)
            .forEach(gap -> all.putIfAbsent(gap.identity(), gap));
      }
      if (!all.isEmpty()) {
        scripts.add(script(file, text, all.values(), counted));
      }
    }
    scripts.sort(comparing(ScriptCoverage::name));
    return new CoverageReport(
        scripts, hives.isEmpty() ? "no Hive" : String.join(" and ", hives), rootOf(scripts));
  }

  private static ScriptCoverage script(
      String file, ScriptText text, Collection<Finding> findings, CountedScripts counted) {
    Predicate<Finding> isNamed =
        one ->
            one.hits() == 0
                && (text.isMarked(one.span().start(), "unreachable", one.goal().word())
                    || counted.ignores(file, one.goal().word()));
    BitSet unreachable = statementsAmong(findings.stream().filter(isNamed).toList());
    Predicate<Finding> isExcused =
        isNamed.or(one -> one.hits() == 0 && unreachable.get(one.span().start()));
    return new ScriptCoverage(
        file,
        text,
        findings.stream().filter(isExcused.negate()).toList(),
        findings.stream().filter(isExcused).toList());
  }

  /** The characters of the statements among some findings. */
  private static BitSet statementsAmong(List<Finding> findings) {
    BitSet characters = new BitSet();
    findings.stream()
        .filter(Finding::isStatement)
        .forEach(statement -> characters.set(statement.span().start(), statement.span().end()));
    return characters;
  }

  /** The root of the scripts' repository, or else the nearest folder that holds them all. */
  private static Path rootOf(List<ScriptCoverage> scripts) {
    List<Path> files =
        scripts.stream().map(script -> Path.of(script.file)).filter(Path::isAbsolute).toList();
    Path root = ProjectFiles.real(Path.of(""));
    if (!files.isEmpty() && !files.get(0).startsWith(root)) {
      root = files.get(0).resolveSibling("");
    }
    for (Path file : files) {
      while (!file.startsWith(root) && root.getParent() != null) {
        root = root.getParent();
      }
    }
    return ProjectFiles.repositoryOf(root).orElse(root);
  }

  /** A script's path from the {@link #root}. GitLab passes over a file with an absolute path. */
  String fromRoot(ScriptCoverage script) {
    Path file = Path.of(script.file);
    return (file.startsWith(root) ? root.relativize(file) : file)
        .toString()
        .replace(File.separatorChar, '/');
  }

  Share total() {
    return Finding.shareOf(scripts.stream().flatMap(script -> script.findings.stream()));
  }

  /** The headings of the table that the terminal and the page show. */
  static List<String> headings() {
    return Stream.of(List.of("Script"), Goal.headings(), List.of("Covered"))
        .flatMap(List::stream)
        .toList();
  }

  /** A row of that table for some scripts: a share for each kind of rule, and one for all. */
  static List<Share> sharesOf(List<ScriptCoverage> scripts) {
    List<Finding> all = scripts.stream().flatMap(script -> script.findings.stream()).toList();
    List<Share> shares = new ArrayList<>();
    for (String heading : Goal.headings()) {
      shares.add(Finding.shareOf(all.stream().filter(one -> one.goal().heading().equals(heading))));
    }
    shares.add(Finding.shareOf(all.stream()));
    return shares;
  }
}
