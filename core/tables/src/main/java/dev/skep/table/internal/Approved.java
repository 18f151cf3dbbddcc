package dev.skep.table.internal;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.approvaltests.ReporterFactory;
import org.approvaltests.core.ApprovalFailureReporter;
import org.approvaltests.core.Options;
import org.approvaltests.namer.ApprovalNamer;
import org.opentest4j.AssertionFailedError;

/**
 * Verifies text against the running test's approved file. A missing file fails, {@code
 * -Dskep.approve} rewrites the file, and a diff tool opens only for {@code @UseReporter} outside
 * CI.
 *
 * <p>ApprovalTests names the files and opens the tools. Its own {@code FileApprover} is avoided, as
 * that downloads scripts from the internet into a folder that it makes in the user's project.
 */
public final class Approved {

  private static final String SWITCH = "skep.approve";
  private static final int SHOWN_LINES = 10;
  private static final int SHOWN_WIDTH = 200;

  /** The hash of what each file has passed with in this JVM. */
  private static final Map<Path, Integer> VERIFIED = new ConcurrentHashMap<>();

  private final Path approved;
  private final Path received;

  Approved(Path approved, Path received) {
    this.approved = approved.normalize();
    this.received = received.normalize();
  }

  /**
   * Verifies against {@code Class.method.approved.txt}, beside the test's source.
   *
   * @throws AssertionFailedError if the file is missing or holds other text
   */
  public static void verify(String text) {
    verify(text, new Options());
  }

  /** Verifies against {@code Class.method.name.approved.txt}. */
  public static void verify(String text, String name) {
    if (!name.matches("[^\\p{Cntrl}/\\\\:*?\"<>|]+")) {
      throw new IllegalArgumentException("'" + name + "' cannot be part of a file's name");
    }
    verify(text, new Options().forFile().withAdditionalInformation(name));
  }

  private static void verify(String text, Options naming) {
    ApprovalNamer namer = naming.forFile().getNamer();
    new Approved(namer.getApprovedFile(".txt").toPath(), namer.getReceivedFile(".txt").toPath())
        .check(text, isSwitchedOn(System.getProperty(SWITCH, "false")));
  }

  void check(String text, boolean approve) {
    List<String> lines = lines(text);
    if (approve && VERIFIED.getOrDefault(approved, lines.hashCode()) != lines.hashCode()) {
      throw new IllegalStateException(
          "Two different results claim " + approved + "; give each a name of its own");
    }
    try {
      boolean exists = Files.exists(approved);
      String expected = exists ? Files.readString(approved) : "";
      if (!exists || !lines(expected).equals(lines)) {
        write(approve ? approved : received, text);
        if (!approve) {
          openChosenTool(exists);
          throw new AssertionFailedError(
              exists ? describe(lines(expected), lines) : describeMissing(lines), expected, text);
        }
      }
      Files.deleteIfExists(received);
      VERIFIED.put(approved, lines.hashCode());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot verify against " + approved + ": " + e, e);
    }
  }

  static boolean isSwitchedOn(String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "", "true" -> true;
      case "false" -> false;
      default ->
          throw new IllegalArgumentException(
              SWITCH + " must be true or false, not '" + value + "'");
    };
  }

  static boolean isCi(Map<String, String> environment) {
    return Stream.of("CI", "BUILD_NUMBER", "BUILD_ID", "TF_BUILD", "bamboo_buildKey")
        .anyMatch(name -> !environment.getOrDefault(name, "false").equalsIgnoreCase("false"));
  }

  /**
   * Opens the test's diff tool, but not if the approved file is missing: the tool would create an
   * empty one, which would then count as approved.
   */
  private void openChosenTool(boolean approvedExists) {
    if (approvedExists && !isCi(System.getenv())) {
      ApprovalFailureReporter tool =
          ReporterFactory.getFromAnnotation(Thread.currentThread().getStackTrace());
      if (tool != null) {
        tool.report(received.toString(), approved.toString());
      }
    }
  }

  private String describeMissing(List<String> actual) {
    return "There is no approved file " + approved + excerpt('+', actual) + advice();
  }

  private String describe(List<String> expected, List<String> actual) {
    List<String> gone = without(expected, actual);
    List<String> added = without(actual, expected);
    if (gone.isEmpty() && added.isEmpty()) {
      int start = Arrays.mismatch(expected.toArray(), actual.toArray());
      gone = expected.subList(start, expected.size());
      added = actual.subList(start, actual.size());
    }
    return "The result differs from "
        + approved
        + excerpt('-', gone)
        + excerpt('+', added)
        + advice();
  }

  /**
   * The lines that are not among the others. Spaces do not count, because one longer cell changes
   * the padding of every line.
   */
  private static List<String> without(List<String> lines, List<String> others) {
    Set<String> known = others.stream().map(line -> line.replace(" ", "")).collect(toSet());
    return lines.stream().filter(line -> !known.contains(line.replace(" ", ""))).toList();
  }

  private String advice() {
    return "\nThe result is in %s. If it is right, run again with -D%s"
        .formatted(received.getFileName(), SWITCH);
  }

  private static String excerpt(char mark, List<String> lines) {
    StringBuilder excerpt = new StringBuilder();
    for (String line : lines.subList(0, Math.min(lines.size(), SHOWN_LINES))) {
      String shown = line.length() > SHOWN_WIDTH ? line.substring(0, SHOWN_WIDTH) + "..." : line;
      excerpt.append("\n  ").append(mark).append(' ').append(shown);
    }
    int more = lines.size() - SHOWN_LINES;
    return more > 0 ? excerpt + "\n  ... and " + more + " more" : excerpt.toString();
  }

  /** Editors and Git change line ends, byte-order marks and the final line break at will. */
  private static List<String> lines(String text) {
    return (text.startsWith("\ufeff") ? text.substring(1) : text).lines().toList();
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
