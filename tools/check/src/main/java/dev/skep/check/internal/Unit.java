package dev.skep.check.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.script.Failure;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.run.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What production starts on its own: a Hive script, or a shell job.
 *
 * @param job null for a Hive script
 */
record Unit(Path file, Step.@Nullable Shell job) {

  /** Runs it, and returns the failure that kept it from its start or its end, if there is one. */
  Optional<Failure> run(TestRun run) {
    try {
      if (job != null) {
        return Optional.of(Failure.reading(null, "Skep cannot run shell jobs yet"));
      }
      LocalSandbox sandbox = (LocalSandbox) run.session().sandbox();
      return sandbox.inNewSession(
          () -> {
            run.shell().execute(Script.read(file, UTF_8));
            return Optional.empty();
          });
    } catch (ScriptException e) {
      return Optional.of(e.failure());
    } catch (IllegalArgumentException e) {
      return Optional.of(Failure.reading(null, String.valueOf(e.getMessage())));
    }
  }

  /** The first character of the file, as far as the file can be read. */
  Place start() {
    String text;
    try {
      text = Files.size(file) > Script.MAX_SIZE ? "" : new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      text = "";
    }
    return new Place(
        new Script(ProjectFiles.shorten(file).toString(), text, 1, UTF_8, file, null), 0);
  }
}
