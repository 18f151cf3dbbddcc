package dev.skep.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A tool that Skep replaces. The same workloads run on it once their imports are swapped. */
enum Peer {
  HIVERUNNER(
      "com.klarna.hiverunner", "com.klarna.hiverunner", Workloads.class, LargeWorkloads.class),
  PIGUNIT("dev.skep.pig", "org.apache.pig.pigunit", PigWorkloads.class),
  MRUNIT("dev.skep.mapreduce", "org.apache.hadoop.mrunit.mapreduce", MapReduceWorkloads.class);

  /** The peers do not run on Java 17 without these. */
  static final List<String> FLAGS =
      Stream.of("lang", "net", "nio", "util", "util.concurrent.atomic", "util.regex")
          .map("--add-opens=java.base/java.%s=ALL-UNNAMED"::formatted)
          .toList();

  static final Path SOURCES = Path.of("benchmarks/src/main/java/dev/skep/benchmarks");

  private final String skepPackage;
  private final String ownPackage;

  @SuppressWarnings("ImmutableEnumChecker") // Stream.toList() cannot be changed.
  private final List<String> sourceFiles;

  Peer(String skepPackage, String ownPackage, Class<?>... workloads) {
    this.skepPackage = skepPackage;
    this.ownPackage = ownPackage;
    this.sourceFiles =
        Stream.concat(Stream.of(Bench.class), Stream.of(workloads))
            .map(type -> type.getSimpleName() + ".java")
            .toList();
  }

  String option() {
    return "--" + name().toLowerCase(Locale.ROOT);
  }

  boolean runs(Class<?> workload) {
    return sourceFiles.contains(workload.getEnclosingClass().getSimpleName() + ".java");
  }

  /** Compiles the workloads against the peer in {@code folder}, and returns their class path. */
  String compile(String classPath, Path folder) throws IOException {
    Files.createDirectories(folder);
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", folder.toString()));
    for (String file : sourceFiles) {
      String source = Files.readString(SOURCES.resolve(file));
      String swapped = source.replace("import " + skepPackage, "import " + ownPackage);
      arguments.add(Files.writeString(folder.resolve(file), swapped).toString());
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalArgumentException(
          "The workloads do not compile on the class path after " + option());
    }
    return folder + File.pathSeparator + classPath;
  }
}
