package dev.skep.yaml.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.script.Hint.Audience;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds the scripts and other files that one test file names. */
final class Sources {
  private final Path folder;
  private final Consumer<Path> onFile;
  private final Map<Path, Script> scripts = new HashMap<>();

  /** Takes a listener, which is told each file before it is looked for. */
  Sources(Path folder, Consumer<Path> onFile) {
    this.folder = folder;
    this.onFile = onFile;
  }

  Path folder() {
    return folder;
  }

  Path folder(Value name) {
    Path path = name.as(folder::resolve);
    if (!Files.isDirectory(path)) {
      throw name.error("there is no folder " + TestFiles.nameOf(path));
    }
    return path;
  }

  Path file(Value name) {
    Path file = name.as(folder::resolve);
    onFile.accept(file);
    if (!Files.isRegularFile(file)) {
      boolean looksLikeSql = name.text().strip().matches("(?s)[^.]*\\s.*");
      throw name.error(
          "there is no file '%s' in %s%s"
              .formatted(
                  name.text().strip(),
                  folder.normalize(),
                  looksLikeSql ? "; SQL goes under 'sql:', and an inline table under '|'" : ""));
    }
    return file;
  }

  /** Reads a file's name or {@code sql: TEXT}, or a list of these. */
  List<Script> scripts(Value value) {
    return value.oneOrMore().stream().map(this::script).toList();
  }

  /** SQL that stands in the test file, and whose errors point there. */
  static Script inline(Value sql) {
    if (sql.joinsLines() && sql.text().contains("--")) {
      throw sql.error(
          "YAML joins these lines, so '--' would swallow the rest; put the SQL under '|'");
    }
    return Script.of(sql.place().source(), sql.filledText())
        .as(Script.Kind.YAML)
        .startingAt((int) sql.textPlace().line());
  }

  private Script script(Value value) {
    if (value.isText()) {
      Path file = file(value);
      try {
        return scripts.computeIfAbsent(file, path -> Script.read(path, UTF_8));
      } catch (ScriptException e) {
        throw value.error(e.failure().describe(Audience.YAML_OR_COMMAND));
      } catch (IllegalArgumentException e) {
        throw value.error(String.valueOf(e.getMessage()));
      }
    }
    Value sql = value.isMap() ? value.entries(List.of("sql")).get("sql") : null;
    if (sql == null) {
      throw value.mustBe("a script's file name, or 'sql:' and its text");
    }
    return inline(sql);
  }
}
