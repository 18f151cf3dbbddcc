package dev.skep.sql.internal.query;

import static java.util.stream.Collectors.toSet;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.script.Action;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.sql.internal.text.TextRange;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the file in which a user edits a script. A build runs its tests on copies. */
public final class ScriptFiles {
  private static final Pattern SCRIPT_NAME = Pattern.compile("(?i).*\\.(hql|sql|ddl|hive|q)");

  /** Where Maven and Gradle put their copies of a project's resources. */
  private static final List<Path> COPIES =
      Stream.of(
              "target/classes",
              "target/test-classes",
              "build/resources/main",
              "build/resources/test")
          .map(Path::of)
          .toList();

  /** The search for a source reads folders, and is asked for at each statement. */
  private static final Map<Path, String> SOURCES = new ConcurrentHashMap<>();

  private ScriptFiles() {}

  public static boolean isScriptName(String name) {
    return SCRIPT_NAME.matcher(name).matches();
  }

  /**
   * The real path of a script's source, or its name if it is in a jar. SQL that is written inside a
   * test or a shell script has none.
   */
  public static Optional<String> fileOf(Script script) {
    Path file = script.file();
    if (file == null) {
      return Optional.of(script.name()).filter(ScriptFiles::isScriptName);
    }
    boolean isShellScript = script.text().startsWith("#!") || ProjectFiles.isShellScript(file);
    return isShellScript ? Optional.empty() : Optional.of(realSourceOf(file));
  }

  /** What a report calls a file: its path from the working folder if it is inside that. */
  public static String shortName(String path) {
    return ProjectFiles.shorten(Path.of(path)).toString().replace(File.separatorChar, '/');
  }

  /**
   * The real paths of the scripts, templates and shell jobs through which a statement is reached.
   */
  public static Set<String> importersOf(Statement statement) {
    return Stream.iterate(statement, Objects::nonNull, one -> one.script().importedBy())
        .flatMap(one -> Stream.ofNullable(one.script().file()))
        .map(ScriptFiles::realSourceOf)
        .collect(toSet());
  }

  private static String realSourceOf(Path file) {
    return SOURCES.computeIfAbsent(
        file, any -> ProjectFiles.real(sourceOf(file.normalize())).toString());
  }

  /** Where the statements are that run together with this one, and are written in its file. */
  public static List<TextRange> statementsBeside(Statement one, CommandShellEmulator emulator) {
    Path file = one.placeOf(0).script().file();
    // A template may have put several files together, and each has its own statements.
    return emulator.split(one.script()).stream()
        .filter(statement -> Objects.equals(statement.placeOf(0).script().file(), file))
        .filter(statement -> counts(statement, emulator))
        .map(ParsedSql::inScript)
        .toList();
  }

  /** Whether a test can be asked to run a statement. Its shell passes over some. */
  public static boolean counts(Statement statement, CommandShellEmulator emulator) {
    try {
      Action action = emulator.actionOf(statement);
      return action instanceof Action.Send || action instanceof Action.Import;
    } catch (ScriptException e) {
      // No test can run it, but production would.
      return true;
    }
  }

  private static Path sourceOf(Path file) {
    for (Path root = file.getParent(); root != null; root = root.getParent()) {
      for (Path copies : COPIES) {
        if (root.endsWith(copies)) {
          Path project = root.resolve("../".repeat(copies.getNameCount())).normalize();
          return original(file, root.relativize(file), project.resolve("src")).orElse(file);
        }
      }
    }
    return file;
  }

  /** Looks in each folder such as {@code src/main/resources} or {@code src/test/hive}. */
  private static Optional<Path> original(Path copy, Path name, Path sources) {
    try (Stream<Path> roots = Files.walk(sources, 2)) {
      for (Path candidate :
          roots.filter(Files::isDirectory).sorted().map(root -> root.resolve(name)).toList()) {
        if (Files.isRegularFile(candidate) && Files.mismatch(candidate, copy) < 0) {
          return Optional.of(candidate);
        }
      }
      return Optional.empty();
    } catch (IOException | UncheckedIOException e) {
      // With no sources to read, the copy is the best that a report can name.
      return Optional.empty();
    }
  }
}
