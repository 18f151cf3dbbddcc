package dev.skep.yaml.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.script.Hint.Audience;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds the scripts and other files that one YAML file names. */
final class FileResolver {
  static final List<String> JOB_KEYS = List.of("shell", "args", "env", "standIns");

  private final Path folder;
  private final Consumer<Path> onFile;
  private final Map<Path, Script> scripts = new HashMap<>();

  /** Takes a listener, which is told each file before it is looked for. */
  FileResolver(Path folder, Consumer<Path> onFile) {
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

  /** Reads an item of {@code run}. */
  Step step(Value value) {
    return value.isMap() && value.entries().containsKey("shell")
        ? job(value)
        : new Step.Sql(script(value));
  }

  Step.Shell job(Value value) {
    Map<String, Value> keys = value.entries(JOB_KEYS);
    Value script = keys.get("shell");
    if (script == null) {
      throw value.error("a shell job begins with 'shell:' and its file");
    }
    Value args = keys.get("args");
    Value env = keys.get("env");
    Value standIns = keys.get("standIns");
    if (args != null && !args.isList()) {
      throw args.mustBe("a list with one item for each argument, such as [2024-03-01, full]");
    }
    return new Step.Shell(
        file(script).normalize(),
        args == null ? List.of() : args.each(Value::text),
        env == null ? Map.of() : env.values(Value::text),
        standIns == null ? Map.of() : standIns.values(this::standIn),
        value.place());
  }

  /** One word with a dot or a slash in it names a file. Other text is the script itself. */
  private String standIn(Value value) {
    String text = value.text();
    return text.matches("\\S+") && (text.contains("/") || text.contains("."))
        ? script(file(value), value).text()
        : text;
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

  /** Reads a file, and gives a refusal the place of the value that led to it. */
  Script script(Path file, Value named) {
    onFile.accept(file);
    try {
      return scripts.computeIfAbsent(file, path -> Script.read(path, UTF_8));
    } catch (ScriptException e) {
      throw named.error(e.failure().describe(Audience.YAML_OR_COMMAND));
    } catch (IllegalArgumentException e) {
      throw named.error(String.valueOf(e.getMessage()));
    }
  }

  /** Reads a file's name or {@code sql: TEXT}. */
  Script script(Value value) {
    if (value.isText()) {
      Path file = file(value);
      if (ProjectFiles.isShellScript(file)) {
        throw value.error(
            "this is a shell script; write 'run: {shell: %s}'".formatted(value.text()));
      }
      return script(file, value);
    }
    Value sql = value.isMap() ? value.entries(List.of("sql")).get("sql") : null;
    if (sql == null) {
      throw value.mustBe("a script's file name, or 'sql:' and its text");
    }
    return inline(sql);
  }
}
