package dev.skep.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs each workload on Skep and on its peer, one JVM each, and prints a Markdown table.
 *
 * <p>Arguments: {@code --hiverunner}, {@code --pigunit} and {@code --mrunit}, each with that tool's
 * class path; JVM flags for Skep alone, such as {@code -XX:+UseSerialGC}; and a regular expression
 * that selects rows, such as {@code "Typical.*"}.
 */
public final class SideBySide {
  private static final Path OUTPUT = Path.of("benchmarks/target/runs").toAbsolutePath();
  private static final Pattern RESULT = Pattern.compile("RESULT .* first_ms=(\\S+) warm_ms=(\\S+)");

  private record Row(String name, Class<?> workload, int runs, List<String> flags) {}

  private record Timing(double firstMillis, double warmMillis) {}

  private SideBySide() {}

  private static List<Row> rows() {
    return Stream.of(
            onBothEngines(Workloads.Empty.class, 20),
            onBothEngines(Workloads.Typical.class, 20),
            onBothEngines(Workloads.Pipeline.class, 20),
            onBothEngines(Workloads.SharedSchema.class, 20),
            once(Workloads.Fixture.class, 4),
            onBothEngines(LargeWorkloads.Transactional.class, 6),
            onBothEngines(LargeWorkloads.OnDerby.class, 20),
            onBothEngines(LargeWorkloads.Partitions.class, 2),
            onBothEngines(LargeWorkloads.Wide.class, 6),
            onBothEngines(LargeWorkloads.Script.class, 2),
            onBothEngines(LargeWorkloads.Result.class, 6),
            onBothEngines(LargeWorkloads.Join.class, 2),
            once(PigWorkloads.WordCount.class, 20),
            once(PigWorkloads.PigJoin.class, 20),
            once(MapReduceWorkloads.Mapping.class, 600),
            once(MapReduceWorkloads.Reducing.class, 600),
            once(MapReduceWorkloads.WholeJob.class, 600),
            once(SkepWorkloads.Load100k.class, 6, "-Xmx1g"),
            once(SkepWorkloads.Load1m.class, 4, "-Xmx1g"),
            once(SkepWorkloads.Split1Mb.class, 20),
            once(SkepWorkloads.Split10Mb.class, 20),
            once(SkepWorkloads.OverJdbc.class, 20),
            once(SkepWorkloads.Compare100k.class, 6))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Row> once(Class<?> workload, int runs, String... flags) {
    return List.of(new Row(workload.getSimpleName(), workload, runs, List.of(flags)));
  }

  private static List<Row> onBothEngines(Class<?> workload, int runs) {
    return Stream.of("mr", "tez")
        .map(
            engine ->
                new Row(
                    workload.getSimpleName() + ", " + engine,
                    workload,
                    runs,
                    List.of("-Dhiveconf_hive.execution.engine=" + engine)))
        .toList();
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Map<Peer, String> peers = new EnumMap<>(Peer.class);
    List<String> skepFlags = new ArrayList<>();
    String selection = ".*";
    for (var words = Arrays.asList(args).iterator(); words.hasNext(); ) {
      String word = words.next();
      Peer peer =
          Stream.of(Peer.values()).filter(p -> p.option().equals(word)).findAny().orElse(null);
      if (peer != null) {
        peers.put(peer, peer.compile(words.next(), OUTPUT.resolve(peer.name())));
      } else if (word.startsWith("-")) {
        skepFlags.add(word);
      } else {
        selection = word;
      }
    }
    System.out.println("| Workload | Warm: Skep | Peer | Ratio | First: Skep | Peer | Ratio |");
    System.out.println("|---|--:|--:|--:|--:|--:|--:|");
    for (Row row : rows()) {
      if (row.name().matches(selection)) {
        System.out.println(measure(row, skepFlags, peers));
      }
    }
    if (WholeSuite.NAME.matches(selection)) {
      System.out.println(measureSuite(skepFlags, peers.get(Peer.HIVERUNNER)));
    }
  }

  private static String measure(Row row, List<String> skepFlags, Map<Peer, String> peers)
      throws IOException, InterruptedException {
    Timing skep =
        time(row, "skep", System.getProperty("java.class.path"), skepFlags)
            .orElseThrow(() -> new IllegalStateException(row.name() + " failed: see " + OUTPUT));
    String warm = " | ";
    String first = " | ";
    for (Map.Entry<Peer, String> peer : peers.entrySet()) {
      if (peer.getKey().runs(row.workload())) {
        Optional<Timing> other = time(row, "peer", peer.getValue(), Peer.FLAGS);
        warm = other.map(t -> beside(t.warmMillis(), skep.warmMillis())).orElse("fails | ");
        first = other.map(t -> beside(t.firstMillis(), skep.firstMillis())).orElse("fails | ");
      }
    }
    return "| %s | %s | %s | %s | %s |"
        .formatted(
            row.name(), duration(skep.warmMillis()), warm, duration(skep.firstMillis()), first);
  }

  private static String measureSuite(List<String> skepFlags, @Nullable String hiveRunner)
      throws IOException, InterruptedException {
    double skep =
        WholeSuite.time(
                OUTPUT.resolve("suite-skep"), System.getProperty("java.class.path"), skepFlags)
            .orElseThrow(() -> new IllegalStateException("The suite failed: see " + OUTPUT));
    String peer = " | ";
    if (hiveRunner != null) {
      List<String> flags = new ArrayList<>(Peer.FLAGS);
      flags.add("-Dhiveconf_hive.execution.engine=tez");
      peer =
          WholeSuite.time(OUTPUT.resolve("suite-peer"), hiveRunner, flags)
              .map(millis -> beside(millis, skep))
              .orElse("fails | ");
    }
    return "| %s | %s | %s | | | |".formatted(WholeSuite.NAME, duration(skep), peer);
  }

  private static Optional<Timing> time(Row row, String tool, String classPath, List<String> flags)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(row.flags());
    command.addAll(
        List.of(
            "-cp", classPath, Bench.class.getName(), row.workload().getName(), "" + row.runs()));
    Path log =
        Files.createDirectories(OUTPUT)
            .resolve(row.name().replace(", ", "-") + "-" + tool + ".log");
    new ProcessBuilder(command)
        .directory(OUTPUT.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start()
        .waitFor();
    Matcher result = RESULT.matcher(Files.readString(log));
    return result.find()
        ? Optional.of(
            new Timing(Double.parseDouble(result.group(1)), Double.parseDouble(result.group(2))))
        : Optional.empty();
  }

  private static String beside(double peer, double skep) {
    return String.format(Locale.ROOT, "%s | %.1f", duration(peer), peer / skep);
  }

  private static String duration(double millis) {
    return millis >= 1_000
        ? String.format(Locale.ROOT, "%.2f s", millis / 1_000)
        : String.format(Locale.ROOT, millis >= 10 ? "%.0f ms" : "%.2f ms", millis);
  }
}
