package dev.skep.jobs.internal.client;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;

/** One call of {@code hive}, {@code beeline}, {@code hadoop} or {@code hdfs}. */
public interface Client {
  List<String> NAMES = List.of("hive", "beeline", "hadoop", "hdfs");

  /**
   * Reads a call's options.
   *
   * @throws Refusal if Skep does not know one of them
   */
  static Client of(Call call, JobHive hive) {
    return switch (call.name()) {
      case "hive" -> new HiveCli(call, hive);
      case "beeline" -> new Beeline(call, hive);
      default -> new FsCommands(call, hive.sandbox().conf());
    };
  }

  /** The stream that must be copied to {@link Call#input} first, such as {@code /dev/stdin}. */
  Optional<String> input();

  /** Does the call's work, and returns its exit code. */
  int run(PrintStream out, PrintStream err) throws IOException;
}
