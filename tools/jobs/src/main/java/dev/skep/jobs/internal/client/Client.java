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
   * @throws JobRefusedException if Skep does not know one of them
   */
  static Client of(Call call, JobHive hive, PrintStream out, PrintStream err) {
    return switch (call.name()) {
      case "hive" -> new HiveCli(call, hive, out, err);
      case "beeline" -> new Beeline(call, hive, out, err);
      default -> new FsCommands(call, hive.sandbox().conf(), out, err);
    };
  }

  /** The stream that must be copied to {@link Call#input} first, such as {@code /dev/stdin}. */
  Optional<String> input();

  /** Does the call's work, and returns its exit code. */
  int run() throws IOException;
}
