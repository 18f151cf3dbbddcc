package dev.skep.jobs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.script.Place;
import dev.skep.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Turns the positions that Bash reports into places in the job's shell scripts. */
final class ScriptLines {
  private final Map<String, Script> scripts = new HashMap<>();
  private final Path testFolder;
  private final Consumer<Path> onRead;
  private final Script main;

  /** Takes a listener that is told each of the user's scripts that the job runs or sources. */
  ScriptLines(Path main, Path testFolder, Consumer<Path> onRead) throws IOException {
    this.testFolder = testFolder;
    this.onRead = onRead;
    this.main = read(main);
  }

  /** Notes a script by the name that Bash has for it. The job may change its folder later. */
  void add(String name, Path file) throws IOException {
    if (Files.isRegularFile(file) && !file.startsWith("/dev") && !file.startsWith("/proc")) {
      scripts.put(name, read(file));
    }
  }

  /** The first word of the line at {@code LINE:NAME}, or else the start of the job's script. */
  Place place(String position) {
    String[] parts = position.split(":", 2);
    Script script =
        parts.length == 2 && parts[0].matches("\\d{1,9}") ? scripts.get(parts[1]) : null;
    if (script == null) {
      return new Place(main, 0);
    }
    String text = script.text();
    int offset = 0;
    for (int line = Integer.parseInt(parts[0]);
        line > 1 && text.indexOf('\n', offset) >= 0;
        line--) {
      offset = text.indexOf('\n', offset) + 1;
    }
    while (text.startsWith(" ", offset) || text.startsWith("\t", offset)) {
      offset++;
    }
    return new Place(script, offset);
  }

  /** Bash takes any bytes, so a comment in another encoding must not stop the job. */
  private Script read(Path file) throws IOException {
    if (!file.startsWith(testFolder)) {
      onRead.accept(file);
    }
    String text = new String(Files.readAllBytes(file), UTF_8);
    return new Script(ProjectFiles.shorten(file).toString(), text, 1, UTF_8, file, null);
  }
}
