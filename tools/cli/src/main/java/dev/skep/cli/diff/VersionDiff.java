package dev.skep.cli.diff;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.diff.Conclusion.Verdict;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.Job;
import dev.skep.coverage.Share;
import dev.skep.coverage.rules.Rule;
import dev.skep.coverage.rules.RuleListener;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Place;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.vary.Variation;
import dev.skep.vary.Variations;
import dev.skep.vary.runs.Observation;
import dev.skep.vary.runs.RunComparison;
import dev.skep.vary.runs.RunComparison.Finding;
import dev.skep.vary.runs.RunComparison.Side;
import dev.skep.vary.runs.RunRecord;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Runs the old and the new version of one script on the same rows, in a worker. */
final class VersionDiff {
  static final String OLD = "the old version";
  private static final String NEW = "the new version";
  private static final int GAPS_SHOWN = 5;

  /**
   * What there is to know of one changed script.
   *
   * @param root the top folder of the working tree
   * @param oldRoot that of its {@link OldTree}
   * @param tests those that may use the script
   * @param limit the time for each run, or zero for any
   */
  record Request(
      Path script,
      BitSet changedLines,
      Path root,
      Path oldRoot,
      List<TestRef> tests,
      ShellOptions options,
      Duration limit)
      implements Job<Conclusion> {

    @Override
    public Conclusion run() {
      Conclusion found;
      try {
        found = new VersionDiff(this).conclude();
      } catch (RuntimeException e) {
        found = Conclusion.bad(FailureText.describe(e));
      }
      return new Conclusion(
          found.verdict(),
          found.details().stream().map(text -> text.replace(oldRoot + "/", "old:")).toList());
    }

    Path old(Path file) {
      return oldRoot.resolve(root.relativize(ProjectFiles.real(file)));
    }
  }

  /** One test, on the old scripts and on the new ones. */
  private record Pair(YamlTest old, YamlTest now) {
    Pair with(GivenTables rows) {
      return new Pair(rows.in(old), rows.in(now));
    }
  }

  private record Compared(Side old, Side now, RunComparison found, Optional<String> changedLimits) {
    boolean differs() {
      return !found.findings().isEmpty();
    }
  }

  /** Notes the scripts of a run's shell jobs, which no builder reports. */
  private final class ScriptsReached implements StatementListener {
    @Override
    public boolean sharesSetUp() {
      return true;
    }

    @Override
    public Statement reached(Statement statement) {
      ScriptFiles.fileOf(statement.script()).map(Path::of).ifPresent(filesRead::add);
      ScriptFiles.importersOf(statement).stream().map(Path::of).forEach(filesRead::add);
      return statement;
    }
  }

  private final Request request;
  private final ShellOptions options;
  private final Map<String, String> clock = RecordedTest.frozenClock();
  private final RuleListener rules;
  private final Set<TableName> changedTables = new HashSet<>();
  private final Set<Path> filesRead = ConcurrentHashMap.newKeySet();
  private final Set<String> notes = new LinkedHashSet<>();

  private VersionDiff(Request request) {
    this.request = request;
    this.options = request.options;
    ScriptText text = new ScriptText(ShellOptions.read(request.script).text());
    this.rules =
        new RuleListener(
            rule ->
                rule.file().equals(request.script.toString())
                    && text.linesOf(rule.span()).intersects(request.changedLines));
  }

  private Conclusion conclude() {
    List<Pair> users = new ArrayList<>();
    boolean cameThrough = false;
    Set<String> changedLimits = new LinkedHashSet<>();
    for (TestRef test : request.tests) {
      Pair pair =
          new Pair(
              new TestRef(request.old(test.file()), test.name(), test.hive(), test.reading())
                  .read(),
              test.read());
      filesRead.clear();
      Compared compared = measure(pair);
      if (!usedScript(pair)) {
        continue;
      }
      if (compared.differs() || compared.found.fault().isPresent()) {
        return report(pair, rowsOf(pair), compared, "the rows of '" + test.name() + "'");
      }
      users.add(pair);
      compared.changedLimits.ifPresent(changedLimits::add);
      cameThrough = cameThrough || cameThrough(compared, pair);
    }
    Optional<Pair> base = baseForMadeUpRows(users);
    List<GivenTables> madeUp = base.map(this::madeUpFor).orElse(List.of());
    for (GivenTables rows : madeUp) {
      Pair pair = base.orElseThrow().with(rows);
      Compared compared = measure(pair);
      if (compared.differs()
          || (rows.size() == 0 && users.isEmpty() && compared.found.fault().isPresent())) {
        return report(pair, Optional.of(rows), compared, "made-up rows");
      }
      compared.changedLimits.ifPresent(changedLimits::add);
      // Empty tables count only for a script that reads none.
      cameThrough =
          cameThrough
              || ((rows.size() > 0 || (madeUp.size() == 1 && notes.isEmpty()))
                  && cameThrough(compared, pair));
    }
    List<String> details = new ArrayList<>();
    if (cameThrough && !changedLimits.isEmpty()) {
      cameThrough = false;
      details.addAll(changedLimits);
    } else if (!cameThrough) {
      details.add("No row that could be compared came through both versions.");
    } else {
      details.add(
          "Both versions agree on %s%d made-up sets of rows. This is no proof."
              .formatted(
                  users.isEmpty()
                      ? ""
                      : "the rows of %d %s and on "
                          .formatted(users.size(), users.size() == 1 ? "test" : "tests"),
                  madeUp.size()));
      details.addAll(describeRules());
    }
    details.addAll(notes);
    return new Conclusion(cameThrough ? Verdict.SAME : Verdict.NOT_COMPARED, details);
  }

  /** Says which of the coverage rules on the changed lines the compared rows have met. */
  private List<String> describeRules() {
    Share share = rules.share();
    List<String> lines = new ArrayList<>();
    lines.add(
        share.total() == 0
            ? "No coverage rule lies on the changed lines."
            : "The rows meet %d of the %d coverage rules on the changed lines."
                .formatted(share.covered(), share.total()));
    for (Rule gap : rules.gaps().stream().limit(GAPS_SHOWN).toList()) {
      int line = new Place(gap.script(), gap.id().span().start()).line();
      lines.add("  %s:%d: no set of rows %s".formatted(gap.script().name(), line, gap.wish()));
    }
    return lines;
  }

  /**
   * Whether each version has read its own text of the script, as it would not by an absolute path.
   */
  private boolean usedScript(Pair pair) {
    Set<Path> read = new HashSet<>();
    filesRead.forEach(file -> read.add(ProjectFiles.real(file)));
    boolean isSchema = pair.now.project().isSchema(request.script);
    if (!isSchema && read.contains(request.script) && !read.contains(request.old(request.script))) {
      notes.add(
          "Left out '%s', which does not reach the script's old text.".formatted(pair.now.name()));
    }
    return isSchema || read.contains(request.old(request.script));
  }

  /**
   * Made-up rows need a set-up and variables: those of the script's simplest test, or the
   * project's.
   */
  private Optional<Pair> baseForMadeUpRows(List<Pair> users) {
    if (!users.isEmpty()) {
      return users.stream()
          .min(
              Comparator.comparing((Pair pair) -> pair.now.error() != null)
                  .thenComparing(
                      pair -> pair.now.steps().stream().anyMatch(Step.Shell.class::isInstance))
                  .thenComparingInt(pair -> pair.now.steps().size()));
    }
    if (!ScriptFiles.isScriptName(request.script.toString())
        || options.projects().of(request.script).isSchema(request.script)) {
      notes.add("No test uses this file, and it cannot run by itself.");
      return Optional.empty();
    }
    return Optional.of(
        new Pair(
            TestSource.ofScript(request.old(request.script), options).read(),
            TestSource.ofScript(request.script, options).read()));
  }

  /** Empty tables come first, as they show a difference best if they show it at all. */
  private List<GivenTables> madeUpFor(Pair base) {
    Set<GivenTables> all = new LinkedHashSet<>(List.of(GivenTables.NONE));
    for (YamlTest version : List.of(base.now, base.old)) {
      try {
        GivenTables.madeUpFor(version, options, clock).stream()
            .filter(rows -> rows.size() > 0)
            .forEach(all::add);
      } catch (RuntimeException e) {
        notes.add(
            "No rows could be made up: " + FailureText.describe(e).lines().findFirst().orElse(""));
      }
    }
    return List.copyOf(all);
  }

  /** An aggregate gives a row even for empty tables, so given rows must have made a difference. */
  private boolean cameThrough(Compared compared, Pair pair) {
    return compared.found.comparedOutput()
        && (pair.now.given().isEmpty()
            || differ(new Side(NEW, run(GivenTables.NONE.in(pair.now), List.of())), compared.now));
  }

  private Optional<GivenTables> rowsOf(Pair pair) {
    try {
      return Optional.of(GivenTables.givenBy(pair.now, options, clock))
          .filter(rows -> compare(pair.with(rows), List.of()).differs());
    } catch (IllegalArgumentException e) {
      // The script itself creates a table that the test fills.
      return Optional.empty();
    }
  }

  private Conclusion report(Pair pair, Optional<GivenTables> given, Compared first, String source) {
    if (first.found.fault().isPresent()) {
      return Conclusion.bad(
          "Both versions fail on %s. The new one says:\n%s"
              .formatted(source, first.found.fault().get().indent(2).stripTrailing()));
    }
    boolean isRefusal = !first.found.rowsDiffer();
    Optional<GivenTables> fewest =
        given.map(
            rows ->
                rows.shrunk(
                    fewer -> {
                      Compared trial = compareOnce(pair.with(fewer), first.found.notes().isEmpty());
                      return trial.differs() && trial.found.rowsDiffer() != isRefusal;
                    }));
    Compared shown =
        fewest
            .map(rows -> compare(pair.with(rows), List.of()))
            .filter(Compared::differs)
            .orElse(first);
    List<String> details = new ArrayList<>();
    details.add(
        "The versions differ on "
            + source
            + fewest
                .map(
                    rows ->
                        ", cut down to %d %s:"
                            .formatted(rows.size(), rows.size() == 1 ? "row" : "rows"))
                .orElse(":"));
    shown.found.findings().stream().map(VersionDiff::withoutPlaceOfTest).forEach(details::add);
    details.addAll(shown.found.notes());
    fewest.ifPresent(rows -> details.add(PastedTest.of(pair.now, rows, shown.old, shown.found)));
    return new Conclusion(Verdict.DIFFERENT, details);
  }

  private static String withoutPlaceOfTest(Finding finding) {
    Observation about = finding.about();
    return about != null && about.isTable()
        ? finding.text().substring(about.place().length() + 2)
        : finding.text();
  }

  private Compared measure(Pair pair) {
    Compared compared = compare(pair, List.of(rules));
    notes.addAll(compared.found.notes());
    if (compared.found.rowsDiffer() && differsOnlyByLuck(pair)) {
      notes.add(
          "Some rows differ only as their order is left to luck. 'skep test --vary' says where.");
      return new Compared(
          compared.old,
          compared.now,
          RunComparison.exact(compared.old, compared.old),
          compared.changedLimits);
    }
    return compared;
  }

  /** Each version then gives the same two answers for the two opposite orders of its input. */
  private boolean differsOnlyByLuck(Pair pair) {
    List<Side> old = new ArrayList<>();
    List<Side> now = new ArrayList<>();
    for (Variation order : List.of(Variation.ORDER, Variation.OPPOSITE_ORDER)) {
      old.add(new Side(OLD, run(pair.old, List.of(Variations.of(order).listener(0)))));
      now.add(new Side(NEW, run(pair.now, List.of(Variations.of(order).listener(0)))));
    }
    return differ(old.get(0), old.get(1))
        && List.of(0, 1).stream()
            .anyMatch(i -> !differ(old.get(0), now.get(i)) && !differ(old.get(1), now.get(1 - i)));
  }

  private Compared compareOnce(Pair pair, boolean isSteady) {
    return isSteady ? runBoth(pair, List.of()) : compare(pair, List.of());
  }

  /** Repeats both runs if they differ, to see whether that is only by chance. */
  private Compared compare(Pair pair, List<StatementListener> ofNew) {
    Compared once = runBoth(pair, ofNew);
    return once.found.rowsDiffer()
        ? of(
            once.old.repeatedAs(run(pair.old, List.of())),
            once.now.repeatedAs(run(pair.now, List.of())),
            once.changedLimits)
        : once;
  }

  private Compared runBoth(Pair pair, List<StatementListener> ofNew) {
    Limits oldLimits = new Limits();
    Limits newLimits = new Limits();
    RunRecord old = run(pair.old, List.of(oldLimits));
    int known = changedTables.size();
    RunRecord now = run(pair.now, Stream.concat(ofNew.stream(), Stream.of(newLimits)).toList());
    return of(
        new Side(OLD, changedTables.size() == known ? old : run(pair.old, List.of())),
        new Side(NEW, now),
        newLimits.changeFrom(oldLimits));
  }

  private static boolean differ(Side old, Side now) {
    return of(old, now, Optional.empty()).differs();
  }

  /** A table that only the new version makes, for its own use, changes nobody's rows. */
  private static Compared of(Side old, Side now, Optional<String> changedLimits) {
    RunRecord before = old.run().outcome();
    return new Compared(
        old,
        now,
        RunComparison.apartFromRounding(
            new Side(old.name(), before, old.again().outcome()),
            new Side(
                now.name(),
                now.run().outcome().withoutTablesMissingIn(before),
                now.again().outcome())),
        changedLimits);
  }

  private RunRecord run(YamlTest test, List<StatementListener> listeners) {
    HiveShell.Builder shell = RecordedTest.builder(options, clock).onFileRead(filesRead::add);
    listeners.forEach(shell::listener);
    shell.listener(new ScriptsReached());
    for (Step step : test.steps()) {
      if (step instanceof Step.Shell job) {
        filesRead.add(job.script());
      }
    }
    if (!request.limit.isZero()) {
      shell.timeout(request.limit);
    }
    return RecordedTest.outputs(test, shell, options.jars, changedTables);
  }
}
