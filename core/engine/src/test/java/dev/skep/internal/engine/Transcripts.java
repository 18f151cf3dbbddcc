package dev.skep.internal.engine;

import com.klarna.hiverunner.HiveShell;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What Hive answers to a script: in this JVM, or in a second one that has no speed-up at all. Some
 * speed-ups hold for a whole JVM, so a setting cannot give that baseline.
 */
final class Transcripts implements AutoCloseable {
  static final String IN_ORDER = " -- in order";

  private final Process baseline;
  private final ObjectOutputStream scripts;
  private ObjectInputStream answers;

  Transcripts() throws IOException {
    baseline =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=240m",
                "-XX:+UseSerialGC",
                "-Dskep.speedupsOff=all",
                "-cp",
                System.getProperty("java.class.path"),
                Transcripts.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    scripts = new ObjectOutputStream(baseline.getOutputStream());
  }

  /** The second JVM, which answers scripts until its input ends. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    ObjectOutputStream out = new ObjectOutputStream(System.out);
    System.setOut(System.err);
    ObjectInputStream in = new ObjectInputStream(System.in);
    while (true) {
      out.writeObject(of(List.of((String[]) in.readObject())).toArray(String[]::new));
      out.flush();
    }
  }

  /** Starts a script in the second JVM, which works on it while this JVM does. */
  void start(List<String> script) throws IOException {
    scripts.writeObject(script.toArray(String[]::new));
    scripts.flush();
  }

  /** Waits for the answers to the script that was started. */
  List<String> withoutSpeedups() throws IOException, ClassNotFoundException {
    if (answers == null) {
      answers = new ObjectInputStream(baseline.getInputStream());
    }
    return List.of((String[]) answers.readObject());
  }

  /**
   * Each statement with each line of its answer or error. The lines are sorted, unless the
   * statement ends in {@link #IN_ORDER}.
   */
  static List<String> of(List<String> script) {
    try (HiveShell shell = HiveShell.builder().start()) {
      List<String> lines = new ArrayList<>();
      for (String statement : script) {
        Stream<String> answer =
            answer(shell, statement).map(line -> statement + " -> " + stable(line));
        lines.addAll((statement.endsWith(IN_ORDER) ? answer : answer.sorted()).toList());
      }
      return lines;
    }
  }

  private static Stream<String> answer(HiveShell shell, String statement) {
    try {
      return shell.executeQuery(statement).stream();
    } catch (IllegalArgumentException refused) {
      return Stream.of(refused.getMessage());
    }
  }

  /** Hides times and ids, and sorts the entries of maps, whose order means nothing. */
  private static String stable(String line) {
    String text =
        line.replaceAll(
            "\\b\\d{10,}\\b|\\bid:\\d+|@\\p{XDigit}+|\\w+_\\d{14}_[\\w-]+|skep-\\d+|_\\d{13}_\\d|\\d\\d:\\d\\d:\\d\\d(?= \\w+ \\d{4})",
            "#");
    return Stream.of(text.split(", |parameters:\\{|(?<=[^{])}+", -1))
        .sorted()
        .collect(Collectors.joining(" | "));
  }

  @Override
  public void close() {
    baseline.destroy();
  }
}
