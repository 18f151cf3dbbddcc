package dev.skep.benchmarks;

import static java.util.stream.Collectors.averagingDouble;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times the {@code skep} command on projects of a usual size and of a much larger one, and prints
 * two Markdown tables. An argument is a regular expression that selects rows.
 */
public final class CommandTimes {
  private static final Path OUTPUT = Path.of("benchmarks/target/commands").toAbsolutePath();
  private static final String SKEP = Path.of("bin/skep").toAbsolutePath().toString();
  private static final String COVERAGE = "test --coverage report";

  /** A command that is timed from its start to its exit, on a project of each size. */
  private record Row(
      String command, String unit, ObjIntConsumer<SampleProject> project, List<Integer> sizes) {}

  private static final List<Row> ROWS =
      List.of(
          new Row(
              "test", "tables in the schema", SampleProject::schema, List.of(10, 1_000, 10_000)),
          new Row(
              "mutate",
              "tables beside 2 scripts",
              SampleProject::scriptsBesideSchema,
              List.of(10, 1_000)),
          new Row("test", "scripts", SampleProject::warehouse, List.of(4, 40)),
          new Row("test --vary", "scripts", SampleProject::warehouse, List.of(4, 40)),
          new Row(COVERAGE, "scripts", SampleProject::warehouse, List.of(4, 40)),
          new Row("check", "scripts", SampleProject::warehouse, List.of(69, 690)),
          new Row("diff --against HEAD", "scripts", SampleProject::editedWarehouse, List.of(1, 10)),
          new Row("init s.hql", "left joins", SampleProject::leftJoins, List.of(2, 15)),
          new Row("test", "calls in a shell job", SampleProject::shellJob, List.of(5, 50)));

  /**
   * A large script, on which coverage and mutants are compared with plain runs.
   *
   * @param project writes it with a number of like tests
   * @param repeats how many runs of its test it takes to warm the JVM up
   */
  private record LargeScript(
      String name, ObjIntConsumer<SampleProject> project, int statements, int repeats) {}

  private static final List<LargeScript> SCRIPTS =
      List.of(
          new LargeScript("40 chained CTEs", SampleProject::chainedCtes, 1, 8),
          new LargeScript("2,000 lines in one statement", SampleProject::longStatement, 1, 20),
          new LargeScript("2,000 lines in 100 statements", SampleProject::longScript, 100, 2));

  private record Run(Path folder, double seconds) {

    /**
     * The mean of the later half of some times in a report, when the JVM is warm.
     *
     * @param time a regular expression whose group is one of those times
     */
    double warmMean(String report, String time) throws IOException {
      List<Double> all =
          Pattern.compile(time)
              .matcher(Files.readString(folder.resolve(report)))
              .results()
              .map(found -> Double.valueOf(found.group(1)))
              .toList();
      return all.stream().skip(all.size() / 2).collect(averagingDouble(Double::doubleValue));
    }
  }

  private CommandTimes() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Predicate<String> isChosen = Pattern.compile(args.length == 0 ? "" : args[0]).asPredicate();
    // The first run builds the command, and makes its class-data archive.
    Run unused = run("test", SampleProject::warehouse, 1);
    System.out.println("| Command | Project | Seconds |\n|---|---|--:|");
    for (Row row : ROWS) {
      for (int size : row.sizes) {
        String name = String.format(Locale.ROOT, "`skep %s` | %,d %s", row.command, size, row.unit);
        if (isChosen.test(name)) {
          double seconds = run(row.command, row.project, size).seconds;
          System.out.printf(Locale.ROOT, "| %s | %.1f |%n", name, seconds);
        }
      }
    }
    System.out.println(
        "\n| Script | `skep test` | With coverage | Ratio | Warm run of a statement | One mutant | Ratio |"
            + "\n|---|--:|--:|--:|--:|--:|--:|");
    for (LargeScript script : SCRIPTS) {
      if (isChosen.test(script.name)) {
        compare(script);
      }
    }
  }

  private static void compare(LargeScript script) throws IOException, InterruptedException {
    double plain = run("test", script.project, 1).seconds;
    double covered = run(COVERAGE, script.project, 1).seconds;
    double warm =
        run("test --jobs 1 --junit-xml tests.xml", script.project, script.repeats)
                .warmMean("tests.xml", "<testcase [^>]*time=\"([\\d.]+)")
            * 1000
            / script.statements;
    // The mutants that were not tried took no time.
    double mutant =
        run("mutate --jobs 1", script.project, 1)
            .warmMean("skep-report/mutation.json", "\"duration\":([1-9]\\d*)");
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f s | %.1f s | %.1f | %.0f ms | %.0f ms | %.2f |%n",
        script.name,
        plain,
        covered,
        covered / plain,
        warm,
        mutant,
        mutant / warm);
  }

  private static Run run(String command, ObjIntConsumer<SampleProject> project, int size)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Files.createDirectories(OUTPUT), "project-");
    project.accept(new SampleProject(folder), size);
    Path log = Path.of(folder + ".log");
    ProcessBuilder skep =
        new ProcessBuilder(Stream.concat(Stream.of(SKEP), Stream.of(command.split(" "))).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    skep.environment().put("SKEP_OPTS", "-Xmx1g");
    long start = System.nanoTime();
    if (skep.start().waitFor() != 0) {
      throw new IllegalStateException("skep " + command + " failed: see " + log);
    }
    return new Run(folder, (System.nanoTime() - start) / 1e9);
  }
}
