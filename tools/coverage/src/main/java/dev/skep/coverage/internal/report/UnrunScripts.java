package dev.skep.coverage.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.TextRange;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the scripts that lie among those under test, so that one with no test is not missed. */
public final class UnrunScripts {
  private static final Set<String> OUTPUT_FOLDERS = Set.of("target", "build", "node_modules");

  private UnrunScripts() {}

  /** The scripts in and below the given folders, and the project's folders of those that ran. */
  public static Set<Path> find(Set<String> ran, List<Path> given) {
    Set<Path> folders = new TreeSet<>();
    given.forEach(folder -> folders.add(folder.toAbsolutePath().normalize()));
    Path here = Path.of("").toAbsolutePath();
    for (String file : ran) {
      Path folder = Path.of(file).getParent();
      if (folder != null && folder.startsWith(here)) {
        Path inside = here.relativize(folder);
        // A folder such as src/main/resources is one whole.
        boolean isInSources =
            inside.startsWith("src") && inside.getNameCount() > 3 && given.isEmpty();
        folders.add(isInSources ? here.resolve(inside.subpath(0, 3)) : folder);
      }
    }
    Set<Path> scripts = new TreeSet<>();
    folders.forEach(folder -> collect(folder, scripts));
    return scripts;
  }

  private static void collect(Path folder, Set<Path> scripts) {
    File[] files = folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      String name = file.getName();
      if (name.startsWith(".")) {
        continue;
      }
      if (file.isFile() && ScriptFiles.isScriptName(name) && file.length() <= Script.MAX_SIZE) {
        scripts.add(file.toPath());
      } else if (!OUTPUT_FOLDERS.contains(name) && !Files.isSymbolicLink(file.toPath())) {
        collect(file.toPath(), scripts);
      }
    }
  }

  /** No test has told its encoding. One that cannot be read is still a script that none runs. */
  public static String textOf(Path file) {
    try {
      return Script.read(file, UTF_8).text();
    } catch (IllegalArgumentException e) {
      return "(Skep cannot read this file as UTF-8.)";
    }
  }

  static List<Finding> statementsIn(String text) {
    List<TextRange> spans;
    try {
      spans = ScriptFiles.statements(Script.of("", text), HiveCliEmulator.INSTANCE);
    } catch (ScriptException e) {
      spans = List.of(new TextRange(0, text.length()));
    }
    return spans.stream().map(span -> Finding.ofStatement(span, 0)).toList();
  }
}
