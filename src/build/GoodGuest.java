import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Fails if a consumer's passing tests printed anything, or left a file in its project.
 *
 * <p>Takes the folder of the consumers, and that of their built copies.
 */
final class GoodGuest {
  private static final List<String> MADE_BY_MAVEN = List.of("target", ".mvn", "build.log");

  public static void main(String[] args) throws IOException {
    List<String> faults = new ArrayList<>();
    try (Stream<Path> copies = Files.list(Path.of(args[1]))) {
      for (Path copy : copies.filter(path -> Files.exists(path.resolve("build.log"))).toList()) {
        Path name = copy.getFileName();
        printed(copy).forEach(line -> faults.add(name + " printed: " + line));
        leftBehind(copy, Path.of(args[0]).resolve(name))
            .forEach(file -> faults.add(name + " left behind: " + file));
      }
    }
    faults.forEach(System.err::println);
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  private static List<String> printed(Path copy) throws IOException {
    return Files.readAllLines(copy.resolve("build.log")).stream()
        .dropWhile(line -> !line.contains("T E S T S"))
        .takeWhile(line -> !line.contains("Results:"))
        // Surefire's own count is a warning if a test was skipped.
        .filter(line -> !line.startsWith("[INFO]") && !line.startsWith("[WARNING] Tests run:"))
        .toList();
  }

  private static List<Path> leftBehind(Path copy, Path original) throws IOException {
    try (Stream<Path> files = Files.walk(copy)) {
      return files
          .map(copy::relativize)
          .filter(file -> MADE_BY_MAVEN.stream().noneMatch(file::startsWith))
          .filter(file -> !Files.exists(original.resolve(file)))
          .toList();
    }
  }
}
