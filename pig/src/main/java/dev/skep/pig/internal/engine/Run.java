package dev.skep.pig.internal.engine;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.Lease;
import dev.skep.pig.internal.script.Listing;
import dev.skep.pig.internal.script.Overrides;
import dev.skep.pig.internal.script.Parameters;
import dev.skep.pig.internal.script.Source;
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
public record Run(
    Source script,
    Parameters parameters,
    Map<String, String> properties,
    Overrides overrides,
    boolean changesFiles,
    Sandbox sandbox) {

  /** What a test wants to know, once the script has run. */
  public interface Question<T> {
    T ask(ScriptServer pig) throws IOException;
  }

  /** Runs the script, with its STOREs if they are on, and answers the question. */
  public <T> T answer(Question<T> question) throws IOException {
    Path files = sandbox.open();
    Path work = Files.createDirectories(Sandbox.newFolderName("work"));
    try (Lease lease = Lease.open()) {
      Properties settings = Settings.of(properties, files, work);
      settings.putAll(lease.settings());
      return Isolation.call(() -> answer(question, settings, work), lease::close);
    } finally {
      Folders.delete(work);
      sandbox.deleteIfEmpty();
    }
  }

  private <T> T answer(Question<T> question, Properties settings, Path work) throws IOException {
    Listing listing = new Listing();
    PigContext pig = LocalEngine.context(settings);
    Failures failures = new Failures(script, listing, pig);
    ScriptState.start(pig.getExecutionEngine().instantiateScriptState());
    try {
      ScriptServer server = new ScriptServer(pig, overrides, work, listing, failures);
      Path bootup =
          Path.of(
              settings.getProperty(
                  "pig.load.default.statements", System.getProperty("user.home") + "/.pigbootup"));
      Parameters unread = parameters;
      if (Files.isRegularFile(bootup)) {
        ScriptReader.read(parameters.substitute(Source.read(bootup), pig), server, changesFiles);
        unread = Parameters.NONE;
      }
      ScriptReader.read(unread.substitute(script, pig), server, changesFiles);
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
