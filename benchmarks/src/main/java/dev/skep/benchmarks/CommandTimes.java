package dev.skep.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times the whole {@code skep} command on projects of a usual size and of a much larger one, and
 * prints a Markdown table. An argument is a regular expression that selects rows.
 */
public final class CommandTimes {
  private static final Path OUTPUT = Path.of("benchmarks/target/commands").toAbsolutePath();
  private static final String SKEP = Path.of("bin/skep").toAbsolutePath().toString();

  private record Row(
      String command, String unit, ObjIntConsumer<SampleProject> project, List<Integer> sizes) {}

  private static final List<Row> ROWS =
      List.of(
          new Row(
              "test", "tables in the schema", SampleProject::schema, List.of(10, 1_000, 10_000)),
          new Row("test", "scripts", SampleProject::warehouse, List.of(2, 20)),
          new Row("test --vary", "scripts", SampleProject::warehouse, List.of(2, 20)),
          new Row("test --coverage report", "scripts", SampleProject::warehouse, List.of(2, 20)),
          new Row("check", "scripts", SampleProject::warehouse, List.of(69, 690)),
          new Row("diff --against HEAD", "scripts", SampleProject::editedWarehouse, List.of(1, 10)),
          new Row("test", "chained CTEs", SampleProject::chainedCtes, List.of(10, 40)),
          new Row(
              "test --coverage report",
              "chained CTEs",
              SampleProject::chainedCtes,
              List.of(10, 40)),
          new Row("mutate", "chained CTEs", SampleProject::chainedCtes, List.of(10, 40)),
          new Row("test", "lines", SampleProject::longScript, List.of(200, 2_000)),
          new Row(
              "test --coverage report", "lines", SampleProject::longScript, List.of(200, 2_000)),
          new Row("mutate", "lines", SampleProject::longScript, List.of(200, 2_000)),
          new Row("init s.hql", "left joins", SampleProject::leftJoins, List.of(2, 15)),
          new Row("test", "calls in a shell job", SampleProject::shellJob, List.of(5, 50)));

  private CommandTimes() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    // The first run builds the command, and makes its class-data archive.
    double unused = seconds(ROWS.get(0), 10);
    System.out.println("| Command | Project | Seconds |\n|---|---|--:|");
    for (Row row : ROWS) {
      for (int size : row.sizes) {
        String name = "`skep %s` | %d %s".formatted(row.command, size, row.unit);
        if (args.length == 0 || Pattern.compile(args[0]).matcher(name).find()) {
          System.out.printf(Locale.ROOT, "| %s | %.1f |%n", name, seconds(row, size));
        }
      }
    }
  }

  private static double seconds(Row row, int size) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Files.createDirectories(OUTPUT), "project-");
    row.project.accept(new SampleProject(folder), size);
    Path log = Path.of(folder + ".log");
    ProcessBuilder skep =
        new ProcessBuilder(
                Stream.concat(Stream.of(SKEP), Stream.of(row.command.split(" "))).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    skep.environment().put("SKEP_OPTS", "-Xmx1g");
    long start = System.nanoTime();
    if (skep.start().waitFor() != 0) {
      throw new IllegalStateException("skep " + row.command + " failed: see " + log);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
