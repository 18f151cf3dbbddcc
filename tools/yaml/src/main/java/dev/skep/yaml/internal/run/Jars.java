package dev.skep.yaml.internal.run;

import static java.util.stream.Collectors.joining;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestSession;
import dev.skep.script.Script;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Adds a user's jars to a session. */
public final class Jars {
  private Jars() {}

  /** Adds the jars, and lets each stand in for one of its name that a script adds. */
  public static void add(List<Path> jars, HiveShell.Builder shell) {
    if (jars.isEmpty()) {
      return;
    }
    String entries = jars.stream().map(jar -> jar.getFileName() + "=" + jar).collect(joining(","));
    shell.listener(
        new StatementListener() {
          @Override
          public boolean sharesSetUp() {
            return true;
          }

          @Override
          public void started(TestSession session) {
            // Only the session knows all that the setting holds: a site file can give it too.
            String given = session.setting(Setting.JARS.key());
            String set =
                "SET %s=%s"
                    .formatted(
                        Setting.JARS,
                        given.isEmpty()
                            ? entries
                            : given.replace("," + entries, "") + "," + entries);
            var unused = session.sandbox().execute(session.sandbox().classify(set));
          }
        });
    for (Path jar : jars) {
      shell.schemaScript(Script.of(jar.toString(), "ADD JAR " + jar.toUri()));
    }
  }

  /** The absolute paths of the command's jars and of the test's own. */
  static List<Path> of(YamlTest test, List<Path> ofCommand) {
    return Stream.concat(ofCommand.stream(), test.jars().stream())
        .map(jar -> jar.toAbsolutePath().normalize())
        .toList();
  }
}
