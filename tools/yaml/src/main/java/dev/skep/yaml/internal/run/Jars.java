package dev.skep.yaml.internal.run;

import static java.util.stream.Collectors.joining;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.util.List;

/** Adds a user's jars to a session. */
public final class Jars {
  private Jars() {}

  /** Adds the jars, and lets each stand in for one of its name that a script adds. */
  public static void add(List<Path> jars, HiveShell.Builder shell) {
    if (jars.isEmpty()) {
      return;
    }
    shell.setting(
        "skep.jars",
        jars.stream().map(jar -> jar.getFileName() + "=" + absolute(jar)).collect(joining(",")));
    for (Path jar : jars) {
      shell.setupScript(Script.of(jar.toString(), "ADD JAR " + absolute(jar).toUri()));
    }
  }

  private static Path absolute(Path jar) {
    return jar.toAbsolutePath().normalize();
  }
}
