package dev.skep.pig.internal.engine;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.Lease;
import dev.skep.pig.internal.files.ClusterFolder;
import dev.skep.pig.internal.files.TestScope;
import dev.skep.pig.internal.script.LineNumbers;
import dev.skep.pig.internal.script.Overrides;
import dev.skep.pig.internal.script.Parameters;
import dev.skep.pig.internal.script.PigSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.pigstats.ScriptState;

/**
 * One pass of Pig over a script, from a clean start.
 *
 * @param properties the test's own settings for Pig
 * @param changesFiles whether commands such as {@code rm} and {@code sh} run
 */
public record PigRun(
    PigSource script,
    Parameters parameters,
    Map<String, String> properties,
    Overrides overrides,
    boolean changesFiles,
    ClusterFolder folder) {

  /** What a test wants to know, once the script has run. */
  public interface Question<T> {
    T ask(ScriptServer pig) throws IOException;
  }

  /** Runs the script, with its STOREs if they are on, and answers the question. */
  public <T> T answer(Question<T> question) throws IOException {
    Path files = folder.fillFrom(TestScope.current().staged());
    Path work = Files.createDirectories(ClusterFolder.newFolderName("work"));
    try (Lease lease = Lease.open()) {
      Properties settings = PigProperties.of(properties, files, work);
      settings.putAll(lease.settings());
      return PigIsolation.call(() -> answer(question, settings, work), lease::close);
    } finally {
      Folders.delete(work);
      folder.deleteIfEmpty();
    }
  }

  private <T> T answer(Question<T> question, Properties settings, Path work) throws IOException {
    LineNumbers lineNumbers = new LineNumbers();
    PigContext pig = new GuardedContext(settings, overrides);
    PigFailures failures = new PigFailures(script, lineNumbers, pig);
    ScriptState.start(pig.getExecutionEngine().instantiateScriptState());
    try {
      ScriptServer server = new ScriptServer(pig, overrides, work, lineNumbers, failures);
      // Pig's default, ~/.pigbootup, is the developer's own file and no part of the script.
      Path bootup = Path.of(settings.getProperty("pig.load.default.statements", ""));
      Parameters unread = parameters;
      if (Files.isRegularFile(bootup)) {
        GruntReader.read(parameters.substitute(PigSource.read(bootup), pig), server, changesFiles);
        unread = Parameters.NONE;
      }
      GruntReader.read(unread.substitute(script, pig), server, changesFiles);
      server.requireOverriddenAliases();
      server.executeBatch();
      return question.ask(server);
    } catch (ScriptServer.MisuseException e) {
      throw e;
    } catch (IOException | RuntimeException | LinkageError e) {
      throw failures.explain(e);
    }
  }
}
